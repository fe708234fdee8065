"""An army as one HTML page to print, fresh or as it stands in a game."""
