"""Makes characters from a Rulebook and a seed. Nothing here imports Django."""
