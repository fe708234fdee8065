"""What leaves the program to be read elsewhere: the report, the army sheet and the league."""
