"""The game master's real dice for an attack, typed before its target is pressed."""

import re

from django.http import QueryDict

from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller

# By field: what it is called, and how the keys of its throws end.
_FIELDS = {"d20": ("d20 for each attack", ""), "sums": ("sum of the damage dice for each attack", " damage")}
MOST_NUMBERS = 40  # in a field
_BETWEEN = re.compile(r"[\s,;/]+")
_NUMBERS = re.compile(rf"[0-9]{{1,4}}(?:{_BETWEEN.pattern}[0-9]{{1,4}})*")


def _typed(sent: QueryDict, field: str) -> list[int]:
    text = sent.get(field, "").strip(" ,;")
    if len(_BETWEEN.split(text, MOST_NUMBERS)) > MOST_NUMBERS:
        raise PlayRefused(f"Type at most {MOST_NUMBERS} numbers.")
    if text and not _NUMBERS.fullmatch(text):
        raise PlayRefused(f"Type the {_FIELDS[field][0]} without the bonus, such as 17 4 12.")
    return [int(each) for each in re.findall(r"[0-9]+", text)]


def roller_for(sent: QueryDict) -> Roller:
    typed = {}
    for field, (_, ending) in _FIELDS.items():
        for at, number in enumerate(_typed(sent, field), 1):
            typed[f"Attack {at}{ending}"] = number
            typed.setdefault(f"Attack{ending}", number)  # a lone attack has no number
    return Roller(typed=typed)


def check_all_used(sent: QueryDict, roller: Roller) -> None:
    made = sum(bool(re.fullmatch(r"Attack( \d+)?", each.key)) for each in roller.throws)
    for field, (name, _) in _FIELDS.items():
        if (count := len(_typed(sent, field))) > max(made, field == "sums"):
            raise PlayRefused(f"Type one {name}: it rolls {made}, and you typed {count}.")
