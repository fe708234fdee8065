"""Pages to read: help, the log, the odds, the report and a unit's card."""
