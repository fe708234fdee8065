"""The screens that look back over a game: mending its log, and stepping through it."""
