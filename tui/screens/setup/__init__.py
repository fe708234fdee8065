"""Setting up a game: its armies, its players and its terms."""
