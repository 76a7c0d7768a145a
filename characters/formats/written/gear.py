"""Reads one item as people write it: "+1 flaming longsword", "2 potions of cure light wounds"."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from characters.formats.items_json import items_from_json
from characters.formats.written.lists import Entry, count_in, entries
from characters.formats.written.names import MOST_WORDS, Match, Names, names_of, words_of
from characters.rules.book.rulebook import Rulebook, per_rulebook
from inventory.goods import words
from inventory.goods.catalogue import ItemType
from inventory.goods.crafting import takes_ability
from inventory.goods.gear import Coins, Gear
from inventory.goods.money import parse_coins
from inventory.goods.naming import LONGEST_NAME

MOST_PIECES = 10**6
_MASTERWORK = ("masterwork", "mw", "mwk", "mstwk", "mwork")
_BRACKET = re.compile(r"\s*[(\[]([^()\[\]]*)[)\]]")
_PLUS = re.compile(r"\+ ?(\d{1,2})(?: ?/ ?\+ ?(\d{1,2}))?(?!\d)")
_MEASURE = re.compile(r"\b\d+ ?-?(?:(?:ft|feet|foot|lbs?)\b\.?|['’])", re.IGNORECASE)
_PORTION = re.compile(
    r"^(?:days?['’]?(?: worth)?|(?:pair|set|flask|vial|pint|piece|sheet|dose|stick)s? of) ", re.IGNORECASE
)
_SPELL_ITEM = r"(potion|oil|scroll|wand)s?"
_SPELL_AFTER = re.compile(rf"(?:arcane |divine )?{_SPELL_ITEM}\b[ ,:]*(?:of )?(.+)", re.IGNORECASE)
_SPELL_BEFORE = re.compile(rf"(.+) {_SPELL_ITEM}", re.IGNORECASE)
# What a bracket can say, by the field that takes its number.
_NUMBERS = {
    "charges": re.compile(r"(\d{1,4})(?: ?/ ?\d+)? ?(?:charges?|chg?s?)\.?(?: left)?|(\d{1,4}) ?/ ?\d+"),
    "caster_level": re.compile(r"(?:cl|caster level) ?(\d{1,2})(?:st|nd|rd|th)?|(\d{1,2})(?:st|nd|rd|th)"),
    "strength_rating": re.compile(r"\+ ?(\d{1,2}) str\w*(?: bonus)?|str\w* ?\+ ?(\d{1,2})"),
    "quantity": re.compile(r"[x×]? ?(\d{1,6})|(\d{1,6}) days?"),
}
_PLACES = {
    **dict.fromkeys(("worn", "equipped", "wielded", "in use", "in hand", "main hand"), "in use"),
    **dict.fromkeys(("off hand", "offhand"), "off hand"),
    **dict.fromkeys(("two hands", "two handed", "both hands"), "two hands"),
    **dict.fromkeys(("carried", "spare", "stowed", "packed", "in pack", "not worn"), "pack"),
}


@dataclass(slots=True)
class Reading:
    """An entry of a gear list. One that is not understood is a created item under its written name."""

    typed: str
    gear: Gear | None = None  # None for coins
    coins: Coins = field(default_factory=Coins)
    found: bool = True
    sure: bool = True
    place: str = ""  # "in use", "off hand", "two hands" or "pack", if it says so
    container: str = ""  # as written


@per_rulebook
def item_names(book: Rulebook) -> Names:
    """The cheapest first, since "rope" is most likely the plain one."""
    unnamed = words.CREATED_TYPES | words.SPELL_ITEMS
    rows = [row for row in book.catalogue.types.values() if not row.retired and row.key not in unnamed]
    rows.sort(key=lambda row: (row.magic, row.price_cp))
    # A key of one word can be short for several things.
    aliases = [(row.key, key) for row in rows for key in (row.key, *row.other_keys) if "-" in key]
    return Names({row.key: row.name for row in rows}, aliases)


@per_rulebook
def _qualities(book: Rulebook) -> dict[tuple[str, ...], list[tuple[str, str]]]:
    """By their words in any order: the field of Gear, and the value, of all that an item can be made with."""
    named = [(word, "masterwork", "") for word in _MASTERWORK] + [
        (size, "size", size) for size in words.SIZES
    ]
    for row in book.catalogue.materials.values():
        last = row.name.split()[-1]
        spellings = (row.name, row.key, last, f"{last}ed", re.sub("al$", "il", row.name))
        named += [(name, "material", row.key) for name in spellings if not row.retired]
    named += [
        (row.name, "abilities", key) for key, row in book.catalogue.abilities.items() if not row.retired
    ]
    found: dict[tuple[str, ...], list[tuple[str, str]]] = {}
    for name, kind, key in named:
        found.setdefault(tuple(sorted(words_of(name))), []).append((kind, key))
    return found


@per_rulebook
def _quality_words(book: Rulebook) -> frozenset[str]:
    return frozenset(word for name in _qualities(book) for word in name)


def _split_qualities(book: Rulebook, rest: tuple[str, ...]) -> list[list[tuple[str, str]]] | None:
    """What each run of words can mean, or None if some word is no quality."""
    if not rest:
        return []
    for end in range(len(rest), 0, -1) if _quality_words(book).issuperset(rest) else ():
        meanings = _qualities(book).get(tuple(sorted(rest[:end])))
        if meanings and (others := _split_qualities(book, rest[end:])) is not None:
            return [meanings, *others]
    return None


def _made_with(book: Rulebook, item: ItemType, qualities: list[list[tuple[str, str]]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for meanings in qualities:
        # A weapon's ability and an armor's can share a name.
        fitting = (
            (kind, key)
            for kind, key in meanings
            if kind != "abilities" or takes_ability(item, book.catalogue.abilities[key])
        )
        kind, key = next(fitting, meanings[0])
        fields[kind] = [*fields.get(kind, ()), key] if kind == "abilities" else key or True
    return fields


def _type_for(book: Rulebook, text: str) -> Match:
    """Of several plain things that fit, the cheapest. Magic is never chosen so."""
    names, types = item_names(book), book.catalogue.types
    found = names.match(text, partly=True)
    plain = [key for key in found.others if not types[key].magic]
    ending = [key for key in plain if words_of(types[key].name)[-1:] == words_of(text)[-1:]]
    worn = [key for key in plain if types[key].kind == "armor"]
    keys = sorted(worn or ending or plain, key=lambda key: (types[key].price_cp, len(types[key].name)))
    return Match(keys[0]) if keys else found


def _improved(book: Rulebook, text: str, guessing: bool) -> dict[str, Any] | None:
    """A weapon or armor, with its bonus and qualities before or after it."""
    plus, parts = _PLUS.search(text), words_of(_PLUS.sub(" ", text, count=1))
    for length in range(len(parts), 0, -1) if len(parts) <= MOST_WORDS else ():
        for start in range(len(parts) - length, -1, -1):
            qualities = _split_qualities(book, parts[:start] + parts[start + length :])
            if qualities is None or not (qualities or plus):
                continue
            name = " ".join(parts[start : start + length])
            item = book.catalogue.types.get(
                _type_for(book, name).key if guessing else item_names(book).exact(name)
            )
            if item and (item.kind in words.ARMS or item.is_weapon):
                fields = {"type": item.key} | _made_with(book, item, qualities)
                if plus:
                    fields |= {"masterwork": True, "enhancement": int(plus[1])}
                if plus and plus[2]:
                    fields["other_end"] = {"masterwork": True, "enhancement": int(plus[2])}
                return fields
    return None


def _spell_for(book: Rulebook, text: str) -> str:
    """Of several that fit, the one whose item is cheapest, if only one is."""
    found = names_of(book, "spells").match(text, partly=True)
    levels = {key: max(book.spells[key].levels.values(), default=9) for key in found.others}
    lowest = [key for key, level in levels.items() if level == min(levels.values())]
    return lowest[0] if len(lowest) == 1 else found.key


def _with_spell(book: Rulebook, text: str, guessing: bool) -> dict[str, Any] | None:
    if after := _SPELL_AFTER.fullmatch(text):
        kind, name = after[1], after[2]
    elif before := _SPELL_BEFORE.fullmatch(text):
        kind, name = before[2], before[1]
    else:
        return None
    spell = _spell_for(book, name) if guessing else names_of(book, "spells").exact(name)
    return {"type": kind.lower().replace("oil", "potion"), "spell": spell} if spell else None


def _fields(book: Rulebook, text: str, guessing: bool) -> dict[str, Any] | None:
    """Those of an item in a character file."""
    if key := item_names(book).exact(text):
        return {"type": key}
    if found := _with_spell(book, text, guessing) or _improved(book, text, guessing):
        return found
    spelled_out = re.sub(rf"\b({'|'.join(_MASTERWORK)})\b", _MASTERWORK[0], text, flags=re.IGNORECASE)
    return {"type": key} if guessing and (key := _type_for(book, spelled_out).key) else None


def _take_remarks(reading: Reading, text: str, fields: dict[str, Any]) -> str:
    """Moves what the brackets say into `reading` and `fields`, and leaves what is not understood."""

    def understood(remark: str) -> bool:
        said = remark.strip().lower()
        for name, pattern in _NUMBERS.items():
            if number := pattern.fullmatch(said):
                fields[name] = int(number[1] or number[2])
                return True
        if place := _PLACES.get(said.replace("-", " ")):
            reading.place = place
        elif said.startswith("in "):
            reading.place, reading.container = "pack", remark.strip()[3:]
        return bool(place) or said.startswith("in ")

    def rest_of(bracket: re.Match[str]) -> str:
        left = [remark.strip() for remark in re.split(r";|,(?!\d{3})", bracket[1]) if not understood(remark)]
        return f" ({', '.join(left)})" if left else ""

    loose = r",? (?:with )?(\d{1,4} charges?(?: left)?|cl ?\d{1,2})$"
    return _BRACKET.sub(rest_of, re.sub(loose, r" (\1)", text, flags=re.IGNORECASE)).strip()


def _wordings(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The text with less and less in it, each with the fields that what was taken out gives."""
    yield text, {}
    unmeasured = " ".join(_MEASURE.sub(" ", text).replace("( )", "").split())
    count, rest = count_in(unmeasured)
    counted: dict[str, Any] = {} if count is None else {"quantity": count}
    rest = _PORTION.sub("", rest)
    yield count_in(text)[1] if count else rest, counted
    yield rest, counted
    if bare := re.fullmatch(r"(.*[^\W\d]\)?):? (\d{1,6})", rest):
        yield bare[1], {"quantity": int(bare[2])}
    if remarks := _BRACKET.findall(rest):
        yield _BRACKET.sub("", rest), counted | {"notes": ", ".join(remarks)}


def read_item(
    book: Rulebook, text: str, size: str = "medium", type_key: str = "", *, guess: bool = True
) -> Reading:
    """`type_key` says what it is, where the name alone was not understood."""
    reading = Reading(text)
    if re.search(r"\d ?[^\W\d]", text):
        with suppress(ValueError):
            reading.coins = parse_coins(re.sub(r"(?i) (pieces?|coins?)\b", "", text))
            return reading
    remarked: dict[str, Any] = {}
    name = text if item_names(book).exact(text) else _take_remarks(reading, text, remarked)
    wordings = dict(_wordings(name))
    tries = ((guessing, *each) for guessing in sorted({False, guess}) for each in wordings.items())
    for guessing, wording, taken in () if type_key else tries:
        if fields := _fields(book, wording, guessing):
            reading.sure, fields = not guessing, fields | taken
            break
    else:
        count, rest = count_in(name)
        fields = {"type": type_key or "custom", **({"quantity": count} if count else {})}
        item, plus = book.catalogue.type_of(type_key), _PLUS.search(rest)
        if plus and item.kind in words.ARMS:
            fields |= {"masterwork": True, "enhancement": int(plus[1])}
        fields["name"] = "" if type_key else (rest[:1].upper() + rest[1:] or text)[:LONGEST_NAME]
        reading.found = reading.sure = bool(type_key)
    fields = {"quantity": book.catalogue.type_of(fields["type"]).bundle} | fields | remarked
    fields["quantity"] = min(max(1, fields["quantity"]), MOST_PIECES)
    (gear,) = items_from_json(book, [fields], size)
    reading.gear = replace(gear, name=gear.name[:LONGEST_NAME])
    return reading


def gear_entries(book: Rulebook, text: str) -> list[Entry]:
    """Raises ValueError past the limits of a list."""

    def is_item(name: str) -> bool:
        return any(_fields(book, each, False) for each, _ in _wordings(_take_remarks(Reading(""), name, {})))

    def belong_together(first: str, second: str) -> bool:
        remark = not _take_remarks(Reading(""), f"({second})", {})
        return remark or (is_item(f"{first}, {second}") and not (is_item(first) and is_item(second)))

    return entries(text, belong_together, lambda heading: not re.search(rf"(?i){_SPELL_ITEM}$", heading))


def nearest_items(book: Rulebook, text: str) -> list[str]:
    """Types to offer for an entry that was not understood."""
    return item_names(book).nearest(count_in(_BRACKET.sub("", text))[1])
