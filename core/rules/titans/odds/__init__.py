"""Where to aim: the chance, on each square, that a volley destroys a model with a template."""
