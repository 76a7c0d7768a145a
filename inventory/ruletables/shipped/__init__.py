"""Keeps the rule tables in step with `fixtures/` without undoing what an admin changed."""
