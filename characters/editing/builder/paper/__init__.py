"""A character copied from paper. Only `page` needs Django."""
