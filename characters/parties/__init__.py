"""Parties: who is at the table, their stash, awards and hoards."""
