"""The rules as pure functions, shared by play and by the odds."""
