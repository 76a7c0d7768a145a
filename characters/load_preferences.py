"""Reads the generator's tables."""

from characters.generator.preferences import Preferences


def load_preferences() -> Preferences:
    return Preferences()
