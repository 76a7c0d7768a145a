"""The game rules as plain functions of a Rulebook. Nothing here imports Django."""
