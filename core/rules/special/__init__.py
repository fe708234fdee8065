"""The engine that reads the rows of `core/factions`."""
