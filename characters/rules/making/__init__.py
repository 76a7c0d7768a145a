"""What a character can make between adventures, and what that takes."""
