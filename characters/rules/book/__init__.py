"""The Rulebook: the rule tables as values, the words that they use, and their checks."""
