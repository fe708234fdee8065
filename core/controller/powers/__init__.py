"""Psychic powers and the cards of the decks: `cast`, `draw` and `play`."""
