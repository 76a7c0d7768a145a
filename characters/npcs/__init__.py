"""Many characters at once, drawn from ranges, and the NPCs of a party."""
