"""A saved character."""
