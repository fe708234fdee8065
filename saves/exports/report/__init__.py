"""The battle report, in three formats."""

FORMATS = ("md", "html", "csv")
