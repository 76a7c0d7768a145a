"""Briefs in words, both ways: "an evil cleric 7 with 6 dwarf or human fighters, levels 2 to 3"."""

from dataclasses import replace
from itertools import groupby

from characters.generator.creatures import why_no_levels
from characters.generator.request import clean_level, clean_wealth, shown, whole_number
from characters.generator.steering import clean_rating, find_classes
from characters.npcs.drawing import MAX_COUNT, Brief, Pool, check_effort, checked, draw_group, make_npc
from characters.npcs.monsters import with_creatures, with_monsters
from characters.npcs.occupations import LEADERS_LEAD, combined, in_order
from characters.npcs.phrases import Phrase, split_phrases
from characters.npcs.terms import plural, read_terms
from characters.rules.book.creature_races import race_of
from characters.rules.book.names import plain
from characters.rules.book.preferences import STYLES
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_LEVEL, OPPOSED
from characters.rules.build import CharacterData
from inventory.goods.money import format_cp, parse_amount
from inventory.goods.phrases import listed

MAX_LENGTH = 600
MAX_GROUPS = 20
_USUAL = Brief()
_HIT_POINTS = ("rolled", "average")  # said of every monster, wherever it stands
_LENIENT = tuple(f"non{side}" for side in OPPOSED)


def foes_of_sentence(
    book: Rulebook, sentence: str, seed: int, rolled_hp: bool = False
) -> list[CharacterData]:
    """Everyone in it, in order. Raises ValueError, with a message to show."""
    return [make_npc(book, each) for each in draw_group(book, read_briefs(book, sentence, rolled_hp), seed)]


def read_briefs(book: Rulebook, sentence: str, rolled_hp: bool = False) -> list[Brief]:
    """One for each group. Raises ValueError, with a message to show, unless all of it can be obeyed."""
    if len(sentence) > MAX_LENGTH:
        raise ValueError(f"A description can have at most {MAX_LENGTH} characters.")
    terms = list(read_terms(book, sentence))
    said = [term.kind for term in terms if term.kind in _HIT_POINTS]
    rolled_hp = said[-1] == "rolled" if said else rolled_hp
    phrases = split_phrases(term for term in terms if term.kind not in _HIT_POINTS)
    if len(phrases) > MAX_GROUPS:
        raise ValueError(f"A description can have at most {MAX_GROUPS} groups.")
    counts = _counts(phrases)
    if sum(counts) > MAX_COUNT:
        raise ValueError(f"That is {sum(counts)} NPCs, and {MAX_COUNT} is the most at once.")
    briefs: list[Brief] = []
    for phrase, count in zip(phrases, counts, strict=True):
        before = briefs[-1] if briefs else None
        brief = with_monsters(book, phrase, _who(book, phrase, count), before)
        if brief.monsters:
            briefs.append(replace(brief, rolled_hp=rolled_hp))
        else:
            briefs.append(_belonging(book, phrase, brief, before) if before else brief)
    check_effort(book, briefs)
    leaders = {at for at, brief in enumerate(briefs) if combined(book, brief.occupations).leads}
    led = {at: _leveled(book, phrases[at], brief, 1) for at, brief in enumerate(briefs) if at not in leaders}
    least = max((brief.highest + LEADERS_LEAD for brief in led.values()), default=1)
    return [led.get(at) or _leveled(book, phrases[at], brief, least) for at, brief in enumerate(briefs)]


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


def _who(book: Rulebook, phrase: Phrase, count: int) -> Brief:
    genders = {*phrase.values("gender"), *(term.gender for term in phrase.terms if term.gender)}
    occupations, typed = in_order(book, phrase.values("occupation")), phrase.value("wealth")
    usual_wealth = "" if occupations else _USUAL.wealth
    return Brief(
        count=count,
        races=tuple(sorted(set(phrase.values("race")))),
        classes=tuple(sorted(set(phrase.values("class")))),
        gender=genders.pop() if len(genders) == 1 else "",
        wealth=clean_wealth(parse_amount(typed) if " " in typed else typed) if typed else usual_wealth,
        alignment=phrase.value("alignment"),
        plan=phrase.value("plan"),
        domains=tuple(sorted(set(phrase.values("domain")))),
        school=phrase.value("school"),
        occupations=occupations,
    )


def _belonging(book: Rulebook, phrase: Phrase, brief: Brief, before: Brief) -> Brief:
    """In "6 dwarf guards and their captain", the captain is a dwarf and a guard."""
    said = combined(book, brief.occupations)
    has_class = bool(brief.classes or said.character_class)
    if brief.occupations and not said.plans and (not has_class or (said.leads and phrase.has("their"))):
        trade = [key for key in before.occupations if not book.people.occupations[key].leads]
        brief = replace(
            brief,
            occupations=in_order(book, (*trade, *brief.occupations)),
            classes=brief.classes if has_class else before.classes,
            alignment=brief.alignment or before.alignment,
        )
    if not phrase.has("their"):
        return brief
    # A class or an everyday word may demand an alignment, which a master's must not overrule.
    follows = brief.occupations and not has_class and said.alignment in ("", *_LENIENT)
    alignment = brief.alignment or (before.alignment if follows else "")
    brief = replace(brief, races=brief.races or before.races, alignment=alignment)
    kin = [book.creatures[key] for key in before.monsters if not brief.races]
    return with_creatures(book, brief, [row for row in kin if not why_no_levels(book, row)])


def _leveled(book: Rulebook, phrase: Phrase, brief: Brief, least: int) -> Brief:
    if brief.monsters:
        return checked(book, brief)
    if phrase.has("rating"):
        return Pool(book, replace(brief, ratings=_ratings(phrase.value("rating").split()))).brief
    if phrase.has("level"):
        ends = sorted(map(clean_level, phrase.value("level").split()))
        return Pool(book, replace(brief, lowest=ends[0], highest=ends[-1])).brief
    return _at_lowest_level(book, brief, max(least, combined(book, brief.occupations).level))


def _ratings(typed: list[str]) -> tuple[str, ...]:
    ends = sorted(map(clean_rating, typed))
    between = range(int(ends[0]) + 1, int(ends[-1]) + 1)
    return tuple(str(rating) for rating, _ in groupby([ends[0], *between, ends[-1]]))


def _at_lowest_level(book: Rulebook, brief: Brief, usual: int) -> Brief:
    """A mix or a prestige class has no 1st level."""
    mixes = [[levels for _, levels in find_classes(book, each)] for each in brief.classes]
    least = max((sum(filter(None, mix)) if all(mix) else usual for mix in mixes), default=usual)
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


def _write_monsters(book: Rulebook, brief: Brief) -> str:
    names = [book.creatures[key].name.lower().replace(",", "") for key in brief.monsters]
    names = [plural(name) if brief.count > 1 else name for name in names]
    who = [str(brief.count), brief.alignment, brief.gender, *brief.templates, " or ".join(names)]
    extras = [
        f"{brief.hit_dice} HD" if brief.hit_dice else "",
        "rolled hit points" if brief.rolled_hp else "",
        format_cp(brief.wealth) if isinstance(brief.wealth, int) else "",
    ]
    return " with ".join(filter(None, (" ".join(filter(None, who)), listed(filter(None, extras)))))


def write_sentence(book: Rulebook, brief: Brief) -> str:
    """What `read_briefs` reads back as the same brief. Semicolons join several."""
    if brief.monsters:
        return _write_monsters(book, brief)
    several = brief.count > 1
    races = listed([race_of(book, key).name.lower() for key in brief.races], "or")
    nouns = [book.people.occupations[key].name.lower() for key in brief.occupations]
    noun = " ".join([*nouns, "" if brief.plan in STYLES else brief.plan]).strip()
    names = [_class_name(book, each, several and not noun) for each in brief.classes]
    if not (names or noun):
        noun = "character"
    who = [
        str(brief.count),
        brief.alignment,
        brief.gender,
        *brief.templates,
        races,
        brief.plan if brief.plan in STYLES else "",
        listed(names, "and" if several and not (brief.plan or noun) else "or"),
        plural(noun) if several and noun else noun,
    ]
    wealth = format_cp(brief.wealth) if isinstance(brief.wealth, int) else f"{brief.wealth} wealth"
    ratings = brief.ratings
    clauses = [
        " ".join(filter(None, who)),
        _span("CR", ratings[0], ratings[-1]) if ratings else _span("level", brief.lowest, brief.highest),
        *(f"{plain(key)} domain" for key in brief.domains),
        plain(brief.school),
        "" if brief.wealth == ("" if nouns else _USUAL.wealth) else f"with {wealth}",
    ]
    return ", ".join(filter(None, clauses))
