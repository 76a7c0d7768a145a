"""What the generator prefers: plans, and wealth by level."""
