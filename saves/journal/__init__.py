"""The save file, and a player's seat at it."""
