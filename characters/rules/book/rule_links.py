"""Where effects and prerequisites name other rules by key, and the loops that prerequisites can make."""

from typing import NamedTuple

from characters.rules.book import vocabulary
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import Feat, Feature

# The tables, by model name, whose keys can stand in each kind of qualifier, tag and subject.
QUALIFIERS = {
    "skill": ("skill",),
    "skill-or-ability": ("skill",),
    "action": ("combataction",),
    "attack": ("itemtype",),
    "power": ("feature", "feat"),
    "feat": ("feat",),
    "feature": ("feature",),
    "proficiency": ("itemtype",),
    "weapon": ("itemtype",),
    "language": ("language",),
    "condition": ("condition",),
    "built-in": ("itemtype",),
}
TAGS = {"active": "condition", "race": "race", "class": "characterclass"}
SUBJECTS = {
    "class-level": "characterclass",
    "skill-ranks": "skill",
    "feat": "feat",
    "feature": "feature",
    "proficiency": "itemtype",
    "power": "feature",
    "race": "race",
    "language": "language",
    "spell": "spell",
}


class RuleLink(NamedTuple):
    table: str
    key: str


def _with_choice(tables: tuple[str, ...], text: str) -> set[RuleLink]:
    key, _, choice = text.partition(":")
    chosen = {RuleLink(table, choice) for table in ("itemtype", "skill") if choice}
    return {RuleLink(table, key) for table in tables} | chosen


def in_target(target: str) -> set[RuleLink]:
    name, _, qualifier = target.partition(":")
    known = vocabulary.TARGETS.get(name)
    return _with_choice(QUALIFIERS.get(known.qualifier, ()), qualifier) if known else set()


def in_tag(tag: str) -> set[RuleLink]:
    family, _, key = tag.removeprefix("!").partition(":")
    return {RuleLink(TAGS[family], key)} if family in TAGS else set()


def in_subject(kind: str, subject: str) -> set[RuleLink]:
    named = subject.split("|") if kind in SUBJECTS else ()
    return {link for each in named for link in _with_choice((SUBJECTS[kind],), each)}


def renamed(text: str, old: str, new: str) -> str:
    """A target or a tag, with another key after its name."""
    name, *keys = text.split(":")
    return ":".join([name, *(new if key == old else key for key in keys)])


def _row(book: Rulebook, link: RuleLink) -> Feat | Feature | None:
    return book.feats.get(link.key) if link.table == "feat" else book.features.get(link.key)


@per_rulebook
def _needs(book: Rulebook, link: RuleLink) -> list[RuleLink]:
    needs = row.prerequisites if (row := _row(book, link)) else ()
    return [RuleLink(n.kind, n.subject.partition(":")[0]) for n in needs if n.kind in ("feat", "feature")]


@per_rulebook
def _all_needed(book: Rulebook, start: RuleLink) -> dict[RuleLink, RuleLink]:
    """All that it rests on, each with the rule before it on the shortest way there."""
    before, queue = {start: start}, [start]
    for at in queue:
        for step in _needs(book, at):
            if step not in before:
                before[step] = at
                queue.append(step)
    return before


def prerequisite_loop(book: Rulebook, owner: RuleLink, needed: RuleLink) -> list[str]:
    """The keys from `owner` round to itself if it were to need `needed`. Empty if there is no such way."""
    before = _all_needed(book, needed) if _row(book, needed) else {needed: needed}
    if owner not in before:
        return []
    way = [owner]
    while way[-1] != needed:
        way.append(before[way[-1]])
    return [link.key for link in (owner, *reversed(way))]
