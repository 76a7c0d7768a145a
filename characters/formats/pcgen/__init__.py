"""Reads the `.pcg` files of PCGen. Start at `reader.py`."""
