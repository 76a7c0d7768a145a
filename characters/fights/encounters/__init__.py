"""Preparing a fight: foes that are saved by name, or drawn for a difficulty and a place."""
