"""The generator's tables as immutable values."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Preferences:
    pass
