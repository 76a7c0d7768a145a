"""Briefs in words, both ways: "an evil cleric 7 with 6 dwarf or human fighters, levels 2 to 3"."""

from dataclasses import replace
from itertools import groupby

from characters.generator.request import clean_level, clean_wealth, shown, whole_number
from characters.generator.steering import clean_rating, find_classes
from characters.npcs.drawing import MAX_COUNT, Brief, Pool
from characters.npcs.phrases import Phrase, split_phrases
from characters.npcs.terms import plural, read_terms
from characters.rules.book.names import plain
from characters.rules.book.preferences import STYLES
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_LEVEL
from inventory.goods.money import format_cp, parse_amount
from inventory.goods.phrases import listed

MAX_LENGTH = 600
MAX_GROUPS = 20
_USUAL = Brief()


def read_briefs(book: Rulebook, sentence: str) -> list[Brief]:
    """One for each group. Raises ValueError, with a message to show, unless all of it can be obeyed."""
    if len(sentence) > MAX_LENGTH:
        raise ValueError(f"A description can have at most {MAX_LENGTH} characters.")
    phrases = split_phrases(read_terms(book, sentence))
    if len(phrases) > MAX_GROUPS:
        raise ValueError(f"A description can have at most {MAX_GROUPS} groups.")
    counts = _counts(phrases)
    if sum(counts) > MAX_COUNT:
        raise ValueError(f"That is {sum(counts)} NPCs, and {MAX_COUNT} is the most at once.")
    return [_brief(book, phrase, count) for phrase, count in zip(phrases, counts, strict=True)]


def _counts(phrases: list[Phrase]) -> list[int]:
    """In "6 dwarf fighters and elf clerics", the two groups share the 6."""
    runs: list[list[Phrase]] = []
    for phrase in phrases:
        uncounted = not (phrase.is_one or phrase.has("count", "several", "their"))
        if uncounted and runs and not runs[-1][0].is_one:
            runs[-1].append(phrase)
        else:
            runs.append([phrase])
    counts = []
    for run in runs:
        typed = run[0].value("count") or (1 if run[0].is_one else max(_USUAL.count, len(run)))
        try:
            each, over = divmod(whole_number(typed, "The count", len(run), MAX_COUNT), len(run))
        except ValueError as refusal:
            raise ValueError(f"“{shown(str(typed))}” will not do. {refusal}") from None
        counts += [each + (at < over) for at in range(len(run))]
    return counts


def _brief(book: Rulebook, phrase: Phrase, count: int) -> Brief:
    genders, wealth = set(phrase.values("gender")), phrase.value("wealth")
    brief = Brief(
        count=count,
        races=tuple(sorted(set(phrase.values("race")))),
        classes=tuple(sorted(set(phrase.values("class")))),
        gender=genders.pop() if len(genders) == 1 else "",
        wealth=clean_wealth(parse_amount(wealth) if " " in wealth else wealth or _USUAL.wealth),
        alignment=phrase.value("alignment"),
        plan=phrase.value("plan"),
        domains=tuple(sorted(set(phrase.values("domain")))),
        school=phrase.value("school"),
    )
    if phrase.has("rating"):
        brief = replace(brief, ratings=_ratings(phrase.value("rating").split()))
    elif phrase.has("level"):
        ends = sorted(map(clean_level, phrase.value("level").split()))
        brief = replace(brief, lowest=ends[0], highest=ends[-1])
    else:
        return _at_lowest_level(book, brief)
    Pool(book, brief)  # refuses what cannot be made
    return brief


def _ratings(typed: list[str]) -> tuple[str, ...]:
    ends = sorted(map(clean_rating, typed))
    between = range(int(ends[0]) + 1, int(ends[-1]) + 1)
    return tuple(str(rating) for rating, _ in groupby([ends[0], *between, ends[-1]]))


def _at_lowest_level(book: Rulebook, brief: Brief) -> Brief:
    """A mix or a prestige class has no 1st level."""
    least = max((sum(n or 1 for _, n in find_classes(book, each)) for each in brief.classes), default=1)
    refusals = []
    for level in range(min(least, MAX_LEVEL), MAX_LEVEL + 1):
        try:
            return Pool(book, replace(brief, lowest=level, highest=level)).brief
        except ValueError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _class_name(book: Rulebook, text: str, several: bool) -> str:
    mix = find_classes(book, text)
    name = "/".join(f"{row.name.lower()} {levels or ''}".strip() for row, levels in mix)
    return plural(name) if several and not mix[-1][1] else name


def _span(word: str, lowest: object, highest: object) -> str:
    several = f"{word}s" if word == "level" else word
    return f"{word} {lowest}" if lowest == highest else f"{several} {lowest} to {highest}"


def write_sentence(book: Rulebook, brief: Brief) -> str:
    """What `read_briefs` reads back as the same brief. Semicolons join several."""
    several = brief.count > 1
    races = listed([book.races[key].name.lower() for key in brief.races], "or")
    noun = "" if brief.plan in STYLES else brief.plan
    names = [_class_name(book, each, several and not noun) for each in brief.classes]
    if not (names or noun):
        noun = "character"
    who = [
        str(brief.count),
        brief.alignment,
        brief.gender,
        races,
        brief.plan if brief.plan in STYLES else "",
        listed(names, "and" if several and not brief.plan else "or"),
        plural(noun) if several and noun else noun,
    ]
    wealth = format_cp(brief.wealth) if isinstance(brief.wealth, int) else f"{brief.wealth} wealth"
    ratings = brief.ratings
    clauses = [
        " ".join(filter(None, who)),
        _span("CR", ratings[0], ratings[-1]) if ratings else _span("level", brief.lowest, brief.highest),
        *(f"{plain(key)} domain" for key in brief.domains),
        plain(brief.school),
        "" if brief.wealth == _USUAL.wealth else f"with {wealth}",
    ]
    return ", ".join(filter(None, clauses))
