"""What race, levels and choices give, without items, and what is legal to choose."""
