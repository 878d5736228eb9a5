"""The Score pad page."""
