"""An army list as players type it, read against catalogues."""
