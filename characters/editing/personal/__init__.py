"""The pages on which a character gets rules of its own."""
