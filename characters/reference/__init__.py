"""The public pages that show the rule tables, homebrew included."""
