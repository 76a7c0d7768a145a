"""Released names of the rules that today's code does without."""

from characters.rules.book.names import plain
from characters.rules.effects.modifiers import Modifiers

TWO_WEAPONS = "Two weapons"
SPACE_AND_REACH = {
    "fine": ("1/2", 0), "diminutive": ("1", 0), "tiny": ("2-1/2", 0), "small": ("5", 5),
    "medium": ("5", 5), "large": ("10", 10), "huge": ("15", 15), "gargantuan": ("20", 20),
    "colossal": ("30", 30),
}  # fmt: skip
LONG_BODY_REACH = {"large": 5, "huge": 10, "gargantuan": 15, "colossal": 20}


def other_speeds(modifiers: Modifiers) -> list[str]:
    feet = {key: modifiers.best(f"movement:{key}") for key in modifiers.qualifiers("movement")}
    return [f"{plain(key)} {each} ft." for key, each in feet.items() if each > 0]
