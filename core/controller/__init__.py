"""The phase controller, with the commands that it takes and what each of them does."""
