"""The full-screen pages round the dashboard: start, set-up, builder, lobby and help."""
