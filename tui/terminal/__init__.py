"""Everything that touches Textual: the app, its driver, its input and its one widget."""
