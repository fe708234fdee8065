"""What each command does: it asks for dice, applies the rules and records events."""
