"""The parts of the dashboard that only show things."""
