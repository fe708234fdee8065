"""What a club's member sees: the lobby, the league and the hall's screen."""
