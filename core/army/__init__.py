"""An army as it is written down, and the notation that players write it in."""
