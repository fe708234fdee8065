"""The army builder: a catalogue's cards, the draft, its limits and the unit card."""
