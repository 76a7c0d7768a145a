"""Changing a saved character: what the pickers offer, levels, rerolls, and what a change would do."""
