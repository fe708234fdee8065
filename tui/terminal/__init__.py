"""Everything that touches Textual: the app, its driver and its one widget."""
