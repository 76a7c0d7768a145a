"""Characters as files and as text. Nothing here needs Django."""
