"""Reading a pasted list into an army, with the player's help."""
