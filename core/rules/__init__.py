"""The core book, subject by subject, as pure functions: no game, and no dice rolled."""
