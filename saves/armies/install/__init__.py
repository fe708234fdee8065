"""Installing catalogues: fetching them, reading them, and only then putting them in place."""
