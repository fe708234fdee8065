"""Army files of every kind. Each reader is imported only when its kind of file turns up."""
