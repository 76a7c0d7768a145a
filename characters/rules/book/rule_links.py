"""Where effects and prerequisites name other rules by key, and the loops that prerequisites can make."""

from typing import NamedTuple

from characters.rules.book import vocabulary
from characters.rules.book.rulebook import Rulebook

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


def prerequisite_loop(book: Rulebook, owner: RuleLink, needed: RuleLink) -> list[str]:
    """The keys from `owner` round to itself if it were to need `needed`. Empty if there is no such way."""
    paths = [(needed, [owner.key, needed.key])]
    seen = {needed}
    for at, path in paths:
        if at == owner:
            return path
        row = book.feats.get(at.key) if at.table == "feat" else book.features.get(at.key)
        for need in row.prerequisites if row else ():
            step = RuleLink(need.kind, need.subject.partition(":")[0])
            if need.kind in ("feat", "feature") and step not in seen:
                seen.add(step)
                paths.append((step, [*path, step.key]))
    return []
