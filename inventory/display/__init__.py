"""What the panels show."""
