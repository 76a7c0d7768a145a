"""Pages and actions of an inventory. Start with `replies.py`."""
