"""A brief in words, both ways: "6 dwarf or human fighters and clerics, levels 3 to 5"."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from characters.generator.request import (
    PLAIN_SEPARATORS,
    WEALTH_TABLES,
    clean_level,
    clean_wealth,
    whole_number,
)
from characters.npcs.drawing import MAX_COUNT, Brief
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import GENDERS
from inventory.goods.money import format_cp
from inventory.goods.phrases import listed

EXAMPLE = "6 dwarf or human fighters and clerics, levels 3 to 5"
MAX_LENGTH = 600
WORD = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]+|[^\s0-9,.;:/&()'_-]+")
NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
COUNTS = {word: str(at) for at, word in enumerate(NUMBERS.split(), 1)} | {"dozen": "12", "twenty": "20"}
FILLER = frozenset({"a", "an", "and", "any", "at", "characters", "character", "each", "npc", "npcs"})
FILLER |= {"of", "or", "with", "from", "between", "random"}
GENDER_WORDS = {"men": "male", "man": "male", "women": "female", "woman": "female"}

RANGE = r"(\d+)(?: (?:to |through |and |or )?(\d+))?"
LEVELS = (
    re.compile(r"\b(\d+) (?:(?:st|nd|rd|th) (?:to |or )?(\d+) )?(?:st|nd|rd|th) levels?\b"),
    re.compile(rf"\b(?:levels?|lvl) {RANGE}\b"),
)
# Each name leaves one of these behind, which keeps the numbers on either side of it apart.
MARKS = {"class": ";", "race": ":", "gender": ":"}
CLASS_AND_LEVEL = re.compile(rf"^([^;]*(?:; \D*?)?; )({RANGE}[^;:\d]*)$")  # "cleric 14"
PLURAL = re.compile(r"(?:s|men)\b")
WEALTH = re.compile(rf"\b({'|'.join(WEALTH_TABLES)}) wealth\b|\b((?:[\d,]+ (?:gp|sp|cp)\b ?)+)")


def _words(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text).translate(PLAIN_SEPARATORS).casefold()
    return " ".join(WORD.findall(plain.replace("'", "")))


def plural(name: str) -> str:
    for ending, several in (("(?<=[lr])f", "ves"), ("(?<=[^aeiou])y", "ies"), ("(s|x|z|ch|sh)", r"\1es")):
        changed, found = re.subn(f"{ending}$", several, name)
        if found:
            return changed
    return f"{name}s"


def _forms(name: str) -> list[str]:
    """Such as "elf", "elves" and "elven". "Knight of the Rose" makes its first word plural."""
    head, of, rest = name.partition(" of ")
    stem = re.sub("fe?$", "v", name)
    return [name, plural(name), f"{name}s", f"{stem}es", f"{stem}en", f"{stem.rstrip('e')}ish",
            plural(head) + of + rest, re.sub("man$", "men", name)]  # fmt: skip


@per_rulebook
def _vocabulary(book: Rulebook) -> dict[str, tuple[str, str]]:
    """What each phrase means: its kind and key. A row's own name beats another's plural."""
    names = [(gender, ("gender", gender)) for gender in GENDERS]
    for kind, rows in (("race", book.races.values()), ("class", book.classes.values())):
        for row in rows:
            if not row.retired:
                names += [(_words(row.key), (kind, row.key)), (_words(row.name), (kind, row.key))]
    guessed = {form: meaning for name, meaning in names for form in _forms(name)}
    return guessed | {word: ("gender", gender) for word, gender in GENDER_WORDS.items()} | dict(names)


def _unknown(book: Rulebook, word: str) -> ValueError:
    shown = "".join(sign for sign in word[:40] if sign.isprintable())
    close = get_close_matches(word, _vocabulary(book), n=1, cutoff=0.75)
    advice = f"Did you mean “{close[0]}”?" if close else f"Write it like “{EXAMPLE}”."
    return ValueError(f"“{shown}” is not a race, a class, a gender or a level. {advice}")


def _take_names(book: Rulebook, text: str) -> tuple[dict[str, list[str]], str]:
    """The keys named, by kind, and the other words. The longest name wins, so a half-elf is no elf."""
    vocabulary, words = _vocabulary(book), text.split()
    named: dict[str, list[str]] = defaultdict(list)
    others = []
    while words:
        length = next((n for n in range(len(words), 0, -1) if " ".join(words[:n]) in vocabulary), 0)
        if length:
            kind, key = vocabulary[" ".join(words[:length])]
            named[kind].append(key)
        others.append(MARKS[kind] if length else words[0])
        words = words[length or 1 :]
    return named, " ".join(others)


def _take(patterns: Iterable[re.Pattern[str]], text: str) -> tuple[re.Match[str] | None, str]:
    for pattern in patterns:
        if found := pattern.search(text):
            return found, pattern.sub(" , ", text, count=1)
    return None, text


def read_sentence(book: Rulebook, sentence: str) -> Brief:
    """Raises ValueError with a message to show. What is not said is as in an empty Brief."""
    if len(sentence) > MAX_LENGTH:
        raise ValueError(f"A description can have at most {MAX_LENGTH} characters.")
    named, text = _take_names(book, _words(sentence))
    money, text = _take([WEALTH], text)
    levels, text = _take(LEVELS, text)
    if not levels:
        levels, text = _take(LEVELS, CLASS_AND_LEVEL.sub(r"\1level \2", text))
    words = [COUNTS.get(word, word) for word in text.split() if word not in (",", *MARKS.values())]
    counts = [word for word in words if word.replace(",", "").isdecimal()]
    for word in words:
        if word in ("level", "levels") and not levels:
            raise ValueError("Give the levels in figures, such as “level 4” or “levels 3 to 5”.")
        if word not in FILLER and word not in counts and len(counts) < 2:
            raise _unknown(book, word)
    if len(counts) > 1:
        raise ValueError(f"Give one count and one range of levels for the whole cast, like “{EXAMPLE}”.")
    usual = Brief()
    just_one = words[:1] in (["a"], ["an"]) or (named and not PLURAL.search(_words(sentence)))
    number = counts[0] if counts else 1 if just_one else usual.count
    ends = sorted(clean_level(end) for end in levels.groups() if end) if levels else [usual.lowest]
    genders = set(named["gender"])
    return Brief(
        count=whole_number(number, "The count", 1, MAX_COUNT),
        races=tuple(sorted(set(named["race"]))),
        classes=tuple(sorted(set(named["class"]))),
        lowest=ends[0],
        highest=ends[-1],
        gender=genders.pop() if len(genders) == 1 else "",
        wealth=clean_wealth(money[1] or money[2]) if money else usual.wealth,
    )


def write_sentence(book: Rulebook, brief: Brief) -> str:
    """What `read_sentence` reads back as the same brief."""
    races = listed([book.races[key].name.lower() for key in brief.races], "or")
    names = [book.classes[key].name.lower() for key in brief.classes] or ["character"]
    classes = listed(names, "or") if brief.count == 1 else listed([plural(name) for name in names])
    who = " ".join(filter(None, [str(brief.count), brief.gender, races, classes]))
    levels = (
        f"levels {brief.lowest} to {brief.highest}"
        if brief.lowest < brief.highest
        else f"level {brief.lowest}"
    )
    wealth = format_cp(brief.wealth) if isinstance(brief.wealth, int) else f"{brief.wealth} wealth"
    return f"{who}, {levels}" + ("" if brief.wealth == Brief().wealth else f", with {wealth}")
