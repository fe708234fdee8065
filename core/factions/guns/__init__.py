"""The rows of weapons that fire or fight by a rule of their own, in a file for each faction."""
