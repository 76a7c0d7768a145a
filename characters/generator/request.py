"""What the user asks for. Each cleaner takes typed text, and raises ValueError with a message to show."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from characters.rules.book.rulebook import Rulebook, playable_classes
from characters.rules.book.tables import CharacterClass, Race
from characters.rules.book.variants import USUAL, Variants
from characters.rules.book.words import GENDERS, MAX_LEVEL
from inventory.goods.catalogue import Row
from inventory.goods.money import parse_amount

RowT = TypeVar("RowT", bound=Row)

MAX_NAME_LENGTH = 25
MAX_SEED = 2**63 - 1
MAX_BUDGET_GP = 20_000_000
WEALTH_TABLES = {"class": "By class", "npc": "NPC table", "pc": "Player-character table"}
SCORE_METHODS = {"4d6": "Roll 4d6, drop the lowest", "elite": "Elite array", "points": "25 points"}

_PLAIN_NAME = re.compile(r"[A-Za-z]+(?:[ '-][A-Za-z]+)*")  # which needs no cleaning
PLAIN_SEPARATORS = str.maketrans(dict.fromkeys("‘’‚‛ʼ′＇", "'") | dict.fromkeys("‐‑‒–—―−﹘﹣－", "-"))


@dataclass(frozen=True, slots=True)
class Request:
    """An input that is left out is drawn at random."""

    name: str | None = None
    gender: str | None = None
    race: str | None = None  # a key or a name, like the class
    character_class: str | None = None  # or a mix: "fighter 2/rogue 3"
    level: int | None = None
    seed: int | None = None
    wealth: str | int = "class"  # one of WEALTH_TABLES, or an amount in copper
    scores: str = "4d6"
    # These steer the generator; `steering` reads them.
    alignment: str | None = None  # "le", "lawful evil", or a word such as "evil"
    plan: str | None = None  # a key or a name, a trade's included, or a fighting style
    domains: str | Sequence[str] = ()
    school: str | None = None  # of a specialist
    challenge_rating: str | float | None = None  # in place of a level: 5, 0.5 or "1/2"
    variants: Variants = USUAL  # with a point-buy total, the scores are bought whatever `scores` says
    templates: Sequence[str] = ()  # keys or names, as `templating.find_template` reads them


def clean_name(text: str) -> str:
    if len(text) <= MAX_NAME_LENGTH and _PLAIN_NAME.fullmatch(text):
        return text
    name = unicodedata.normalize("NFC", text).strip().translate(PLAIN_SEPARATORS)
    name = "".join(" " if unicodedata.category(sign) == "Zs" else sign for sign in name)
    name = re.sub(r"([ '-])[ '-]+", r"\1", name).strip(" ")
    if any(sign not in " '-" and unicodedata.category(sign)[0] not in "LM" for sign in name):
        raise ValueError("A name can hold only letters, spaces, apostrophes and hyphens.")
    if not any(sign.isalpha() for sign in name):
        raise ValueError("A name needs at least one letter.")
    if len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"A name can have at most {MAX_NAME_LENGTH} characters; this one has {len(name)}.")
    return name


def clean_gender(text: str) -> str:
    gender = text.strip().lower()
    if gender not in GENDERS:
        raise ValueError("Gender must be Male or Female.")
    return gender


def shown(text: str) -> str:
    """What was typed, fit to quote in a message."""
    return "".join(sign for sign in text.strip()[:40] if sign.isprintable())


def folded(text: str) -> str:
    """As a key would spell it."""
    if text.isascii() and text.isalpha():  # as most keys are
        return text.lower()
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_SEPARATORS).casefold()
    return re.sub(r"[\s_-]+", "-", plain.replace("'", "").strip())


def any_order(text: str) -> tuple[str, ...]:
    """Its words in order of the alphabet, so that "black bear" is "Bear, black"."""
    return tuple(sorted(filter(None, folded(text.translate(dict.fromkeys(map(ord, ",()"), " "))).split("-"))))


def _find(rows: Mapping[str, RowT], text: str, noun: str) -> RowT:
    wanted = folded(text)
    named = (row for row in rows.values() if not row.retired and folded(row.name) == wanted)
    row = rows.get(wanted) or next(named, None)
    if row and not row.retired:
        return row
    offered = ", ".join(sorted(row.name for row in rows.values() if not row.retired))
    if row:
        raise ValueError(f"The {noun} {row.name} is retired. Choose one of: {offered}.")
    raise ValueError(f"There is no {noun} called “{shown(text)}”. Choose one of: {offered}.")


def find_race(book: Rulebook, text: str) -> Race:
    return _find(book.races, text, "race")


def find_class(book: Rulebook, text: str) -> CharacterClass:
    return _find(playable_classes(book), text, "class")


def whole_number(text: str | int, noun: str, least: int, most: int) -> int:
    digits = str(text).strip()
    if not (digits.isdecimal() and len(digits) <= 20 and least <= int(digits) <= most):
        raise ValueError(f"{noun} must be a whole number from {least} to {most:,}.")
    return int(digits)


def clean_level(text: str | int) -> int:
    return whole_number(text, "Level", 1, MAX_LEVEL)


def clean_seed(text: str | int) -> int:
    return whole_number(text, "The seed", 0, MAX_SEED)


def clean_gold(text: str | int, advice: str = "Type the amount in gold pieces, such as 2,500.") -> int:
    """In copper. Text is in gold pieces unless it names its coins; a number is in copper already."""
    try:
        amount_cp = parse_amount(text if isinstance(text, str) else f"{text} cp")
    except ValueError:
        raise ValueError(advice) from None
    if amount_cp > MAX_BUDGET_GP * 100:
        raise ValueError(f"Wealth can be at most {MAX_BUDGET_GP:,} gp.")
    return amount_cp


def clean_wealth(text: str | int) -> str | int:
    """The name of a wealth table, or an amount as `clean_gold` reads it."""
    if isinstance(text, str) and (table := text.strip().lower()) in WEALTH_TABLES:
        return table
    return clean_gold(text, "Wealth must be class, npc, pc or an amount in gold pieces, such as 2,500.")


def clean_scores(text: str) -> str:
    method = text.strip().lower()
    if method not in SCORE_METHODS:
        raise ValueError(f"The method for ability scores must be one of: {', '.join(SCORE_METHODS)}.")
    return method
