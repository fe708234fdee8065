"""Every screen but the dashboard."""
