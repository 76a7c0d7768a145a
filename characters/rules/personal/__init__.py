"""Rules that one character has and the site lacks, laid over the Rulebook for that character alone."""
