"""The command language, and the judge that turns a command into events."""
