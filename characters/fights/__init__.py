"""Running a fight from one page."""
