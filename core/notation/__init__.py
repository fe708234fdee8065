"""Text to values: numbers, weapon lines, card lines and effects, as players write them."""
