"""An army that is being built: its cards in order, their choices, and its file on disk."""
