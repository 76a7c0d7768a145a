"""Released names of the rules that today's code does without."""

from characters.rules.book.names import plain
from characters.rules.effects.modifiers import Modifiers

TWO_WEAPONS = "Two weapons"


def other_speeds(modifiers: Modifiers) -> list[str]:
    feet = {key: modifiers.best(f"movement:{key}") for key in modifiers.qualifiers("movement")}
    return [f"{plain(key)} {each} ft." for key, each in feet.items() if each > 0]
