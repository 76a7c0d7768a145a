"""Reads each list of a paper sheet into keys. Each raises ValueError, with a message for the player."""

import re
from collections.abc import Collection, Iterator, Sequence
from copy import copy
from dataclasses import replace

from characters.editing.builder.paper.doubts import NOTE, OWN, Doubts
from characters.editing.builder.races import creature_races
from characters.formats.written.gear import Reading, gear_entries, item_names, nearest_items, read_item
from characters.formats.written.lists import count_in, entries
from characters.formats.written.names import Match, Names, choice_names, match_feat, names_of, option_names
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook
from characters.rules.book.words import MAX_LEVEL
from characters.rules.build import FeatPick
from characters.rules.levels.advancing import advancing_group
from characters.rules.levels.standing import LANGUAGES, Standing
from inventory.goods.lookup import shown

MOST_FEATS, MOST_PICKS, MOST_RANKS = 60, 100, 100
_RANKS = r"\+? ?(\d{1,4}(?:[.,][05]0?| ?½| 1/2)?|½|\.5)(?: ?ranks?)?"
_RANKS_LAST = re.compile(rf"(\D+?)[ :=–—-]*[(\[]?{_RANKS}[)\]]?", re.IGNORECASE)
_RANKS_FIRST = re.compile(rf"{_RANKS} (?:in |of )?(\D+)", re.IGNORECASE)
_LEVEL_WORDS = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b-?|\b(?:level|lvl|lv)s?\b\.?|[():]", re.IGNORECASE)


@per_rulebook
def race_names(book: Rulebook) -> Names:
    return Names({row.key: row.name for row in by_name(book.races.values())} | creature_races(book))


@per_rulebook
def class_names(book: Rulebook) -> Names:
    return Names({row.key: row.name for row in by_name(book.classes.values()) if row.kind != "racial"})


def read_race(book: Rulebook, doubts: Doubts, text: str) -> str:
    names = race_names(book)
    key = doubts.settle("race", text, names.match(text, among=book.races), names)
    if key != OWN:
        return key
    shared = [key for key in book.languages if all(key in row.languages for row in book.races.values())]
    return doubts.own_rule("race", text, languages=shared, any_bonus_language=True).key


def _shares(text: str) -> Iterator[tuple[str, int]]:
    """Of "Fighter 2/Rogue 3", "Ftr2 Rog3" or "9th-level wizard"."""
    for part in filter(str.strip, re.split(r"[/,;+&\n]", _LEVEL_WORDS.sub(" ", text))):
        if first := re.fullmatch(r"\s*(\d{1,3})(\D*[^\W\d]\D*)", part):
            yield first[2].strip(" -"), int(first[1])
        elif re.fullmatch(r"(?:[^\w]*[^\W\d]\D*\d{1,3})+[\s.]*", part):
            yield from ((name.strip(" -"), int(count)) for name, count in re.findall(r"(\D+)(\d+)", part))
        else:
            raise ValueError(f"{shown(part.strip())} needs a class and a level, such as “Fighter 2/Rogue 3”.")


def read_classes(book: Rulebook, doubts: Doubts, text: str, skills: Collection[str]) -> tuple[str, ...]:
    """A class for each level. One that the site lacks has the sheet's `skills` as its class skills."""
    shares, names = list(_shares(text)), class_names(book)
    if not 1 <= (total := sum(count for _, count in shares)) <= MAX_LEVEL:
        raise ValueError(f"Those classes add up to {total} levels. A character has from 1 to {MAX_LEVEL}.")
    classes: list[str] = []
    for name, count in shares:
        key = doubts.settle("class", name, names.match(name), names)
        classes += [
            doubts.own_rule("class", name, class_skills=list(skills)).key if key == OWN else key
        ] * count
    return tuple(classes)


def read_ranks(book: Rulebook, doubts: Doubts, text: str) -> dict[str, float]:
    names, ranks = names_of(book, "skills"), dict[str, float]()
    # The comma of "Hide 2,5" is a decimal one.
    for entry in entries(re.sub(r"(?<=\d),5\b(?! *[^\W\d])", ".5", text), is_heading=lambda heading: False):
        if last := _RANKS_LAST.fullmatch(entry.text):
            name, number = last[1], last[2]
        elif first := _RANKS_FIRST.fullmatch(entry.text):
            name, number = first[2], first[1]
        else:
            raise ValueError(
                f"{shown(entry.text)} needs a skill and its ranks, such as “Spot 4” or “Hide 2.5”."
            )
        amount = float(re.sub(r" ?½| 1/2", ".5", number).replace(",", "."))
        if amount > MOST_RANKS:
            raise ValueError(f"{shown(entry.text)} is over {MOST_RANKS} ranks.")
        name = re.sub(r"(?i)^skills?:", "", name)
        key = doubts.settle(
            "skill", name, names.match(name, partly=True), names, fallback=NOTE, entry=entry.text
        )
        if key in ranks:
            raise ValueError(f"{names.names[key]} is on the list twice.")
        if key:
            ranks[key] = amount
    return {key: amount for key, amount in ranks.items() if amount}


def _feat_picks(book: Rulebook, doubts: Doubts, text: str, born: Standing) -> list[FeatPick]:
    found = match_feat(book, text)
    key = doubts.settle("feat", text, found.feat, names_of(book, "feats"))
    if key == OWN:
        return [FeatPick(doubts.own_rule("feat", text).key)]
    typed = found.typed_choice or text.partition("(")[2].rstrip(")")
    if not key or not book.feats[key].choice or not typed:
        return [FeatPick(key)] if key else []
    names, noun = choice_names(book, book.feats[key].choice), f"choice for {book.feats[key].name}"
    if born.nature.creature:  # it can name its natural attacks too
        names = Names(born.choices_for(book.feats[key]))
    each_typed = [typed] if names.exact(typed) else [each.strip() for each in typed.split(",")]
    choices = (
        doubts.settle(noun, each, names.match(each, partly=True), names, fallback=NOTE) for each in each_typed
    )
    return [FeatPick(key, choice or None) for choice in choices]


def read_feats(book: Rulebook, doubts: Doubts, text: str, born: Standing) -> list[FeatPick]:
    """`born` is the character before any level."""
    names = names_of(book, "feats")

    def belong_together(first: str, second: str) -> bool:
        if names.exact(second):
            return False
        kind = book.feats[key].choice if (key := names.exact(first)) else ""
        return bool(names.exact(f"{first} {second}") or (kind and choice_names(book, kind).exact(second)))

    found = entries(text, belong_together, lambda heading: not names.match(heading).key)
    counted = [count_in(entry.text) for entry in found]
    _check_feats(sum(count or 1 for count, _ in counted))
    picks: list[FeatPick] = []
    for count, name in counted:
        picks += _feat_picks(book, doubts, name, born) * (count or 1)
        _check_feats(len(picks))  # one entry can name several choices
    return picks


def _check_feats(count: int) -> None:
    if count > MOST_FEATS:
        raise ValueError(f"A character from paper can have {MOST_FEATS} feats.")


def read_languages(book: Rulebook, doubts: Doubts, text: str) -> list[str]:
    names = names_of(book, "languages")
    typed = [entry.text for entry in entries(re.sub(r"\band\b|/", ",", text))]
    keys = (doubts.settle("language", each, names.match(each), names, fallback=NOTE) for each in typed)
    return [key for key in keys if key]


def groups_offered(book: Rulebook, features: Sequence[str]) -> list[str]:
    """The groups that these features let a character pick from, and those that such a pick can open."""
    groups = dict.fromkeys(book.features[key].pick_from for key in features)
    for group in list(groups):
        groups |= dict.fromkeys(row.pick_from for row in group_options(book, group).values())
    return [key for key in groups if key in book.groups and key != LANGUAGES]


def read_picks(book: Rulebook, doubts: Doubts, text: str, offered: Sequence[str]) -> list[tuple[str, str]]:
    """Lines such as "Domains: war, good". An entry with no heading goes to the first group that has it."""
    headings, picks = names_of(book, "groups"), list[tuple[str, str]]()
    among = [*offered, advancing_group(book)]

    def belong_together(first: str, second: str) -> bool:
        return any(option_names(book, group).exact(f"{first} {second}") for group in offered)

    lines = re.sub(r"[;,.](?=[^,;:.\n]+:)", "\n", text)  # several headings can share one
    for entry in entries(re.sub(r" (and|&) ", ", ", lines), belong_together):
        named = headings.match(entry.heading, among=among, partly=True) if entry.heading else Match()
        groups = [named.key] if named.key else list(named.others) or list(offered)
        options = [(group, option_names(book, group)) for group in groups]
        found = [(group, names, names.match(entry.text, partly=True)) for group, names in options]
        found.sort(key=lambda each: (not each[2].sure, not each[2].key, (each[0], each[2].key) in picks))
        written = f"{entry.heading}: {entry.text}" if entry.heading else entry.text
        group, names, match = found[0] if found else ("", Names({}), Match())
        noun = book.groups[group].name.lower() if match.key or named.key else "choice"
        if key := doubts.settle(noun, entry.text, match, names, fallback=NOTE, entry=written):
            picks.append((group, key))
    if len(picks) > MOST_PICKS:
        raise ValueError(f"A character from paper can have {MOST_PICKS} such choices.")
    return picks


def read_gear(book: Rulebook, doubts: Doubts, text: str, size: str) -> list[Reading]:
    names, readings = item_names(book), []
    for entry in gear_entries(book, text):
        reading = read_item(book, entry.text, size)
        if not (gear := reading.gear) or reading.sure:
            readings.append(reading)
            continue
        # A guess is offered whole, with its magic, under the key of its type.
        shown_names = copy(names)
        shown_names.names = {**names.names, gear.type: gear.name} if reading.found else names.names
        match = Match(gear.type if reading.found else "")
        key = doubts.settle(
            "item", entry.text, match, shown_names, nearest=lambda typed: nearest_items(book, typed)
        )
        if key and key != match.key:
            reading = read_item(book, entry.text, size, "custom" if key == OWN else key)
        if key == OWN and reading.gear:
            rule = doubts.own_rule("item", count_in(entry.text)[1])
            reading.gear = replace(reading.gear, type=rule.key, name=rule.values["name"], rule=rule.text)
        readings += [reading] if key else []
    return readings
