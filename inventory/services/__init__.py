"""Every change to an inventory. Start with `action.py`."""
