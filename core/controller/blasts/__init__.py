"""Explosions, falling titans and flying wreckage: setting one off, and who is caught in it."""
