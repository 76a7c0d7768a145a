"""Making, importing and listing characters."""
