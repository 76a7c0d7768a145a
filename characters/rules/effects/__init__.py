"""Finding what is in effect, and which bonuses add up."""
