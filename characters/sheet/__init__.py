"""The sheet: reading it, playing from it, printing it and sharing it."""
