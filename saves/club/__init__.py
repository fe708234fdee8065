"""Club night: one folder that holds the members, their armies and their games."""
