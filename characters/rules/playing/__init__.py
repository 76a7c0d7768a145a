"""What happens to a character at the table."""
