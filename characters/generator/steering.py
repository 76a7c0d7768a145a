"""Reading the inputs that steer the generator. Like the cleaners of `request`, each raises ValueError."""

import re
from collections.abc import Sequence
from fractions import Fraction

from characters.generator.plans import fitted_plan, plans_for
from characters.generator.request import find_class, folded, shown
from characters.rules.book.names import by_name
from characters.rules.book.preferences import STYLES, Plan
from characters.rules.book.rulebook import Rulebook, group_options, per_rulebook
from characters.rules.book.tables import CharacterClass, Feature
from characters.rules.book.words import ALIGNMENTS, MAX_LEVEL, OPPOSED, alignment_tags

DOMAINS, SPECIALTY = "domains", "specialty"
Mix = list[tuple[CharacterClass, int | None]]  # in the order taken, each with its levels if they are given
_SHARE = re.compile(r"(.*\D)\s*(\d{1,4})", re.DOTALL)
_RATING = re.compile(r"\d{1,2}|1/[2-9]|0?\.\d{1,17}|\d{1,2}\.0")


def find_classes(book: Rulebook, text: str) -> Mix:
    """One class, or a mix such as "fighter 2/rogue 3"."""
    wanted = folded(text)
    if wanted in book.classes or any(wanted == folded(row.name) for row in book.classes.values()):
        return [(find_class(book, text), None)]
    parts = text.split("/")
    if len(parts) > MAX_LEVEL:
        raise ValueError(f"A character has at most {MAX_LEVEL} levels.")
    return [_share(book, part.strip()) for part in parts]


def _share(book: Rulebook, text: str) -> tuple[CharacterClass, int | None]:
    if not text:
        raise ValueError("Name a class on both sides of each slash, such as “fighter 2/rogue 3”.")
    if not (match := _SHARE.fullmatch(text)):
        return find_class(book, text), None
    row, levels = find_class(book, match[1].strip()), int(match[2])
    if not levels:
        raise ValueError(f"Give {row.name} at least 1 level, or leave it out.")
    return row, levels


def _alignment_words() -> dict[str, tuple[str, ...]]:
    words: dict[str, tuple[str, ...]] = {"any": tuple(ALIGNMENTS), "trueneutral": ("n",), "tn": ("n",)}
    for key, name in ALIGNMENTS.items():
        words[key] = words[name.lower().replace(" ", "")] = (key,)
    for side in OPPOSED:
        words[side] = tuple(key for key in ALIGNMENTS if side in alignment_tags(key))
        words[f"non{side}"] = tuple(key for key in ALIGNMENTS if key not in words[side])
    return words


_ALIGNMENT_WORDS = _alignment_words()


def clean_alignment(text: str) -> tuple[str, ...]:
    """The alignments that "le", "lawful evil", "evil" or "nongood" allows."""
    if found := _ALIGNMENT_WORDS.get(folded(text).replace("-", "")):
        return found
    raise ValueError(
        f"“{shown(text)}” is not an alignment. Type one such as le or lawful evil, "
        "or a word: good, evil, lawful or chaotic."
    )


def clean_rating(text: str | float) -> Fraction:
    """A challenge rating: "5", "1/2" or 0.5."""
    typed = str(text).strip().replace("½", "1/2")
    rating = Fraction(typed).limit_denominator(10) if _RATING.fullmatch(typed) else Fraction(0)
    if not 0 < rating <= MAX_LEVEL:
        raise ValueError(f"A challenge rating must be 1/2, or a whole number from 1 to {MAX_LEVEL}.")
    return rating


def _find_option(book: Rulebook, group: str, text: str, noun: str) -> Feature:
    options = {key: row for key, row in group_options(book, group).items() if not row.retired}
    for key, row in options.items():
        if folded(text) in (key, row.key, folded(row.name)):
            return row
    raise ValueError(f"There is no {noun} called “{shown(text)}”. Choose one of: {', '.join(options)}.")


def find_domains(book: Rulebook, domains: str | Sequence[str]) -> list[Feature]:
    """Each text may hold several, as in "war, evil" or "war and evil"."""
    typed = domains if isinstance(domains, str) else ",".join(domains)
    words = dict.fromkeys(filter(str.strip, re.split(r"[,/]|\band\b", typed, flags=re.IGNORECASE)))
    return list({row.key: row for row in (_find_option(book, DOMAINS, w, "domain") for w in words)}.values())


def find_school(book: Rulebook, text: str) -> Feature:
    return _find_option(book, SPECIALTY, text, "school")


def find_plans(book: Rulebook, class_key: str, text: str) -> tuple[Plan, ...]:
    """Those of a class that a key, a name or a fighting style means; a trade is open to any class."""
    wanted, own = folded(text), plans_for(book, class_key)
    if named := tuple(plan for plan in own if wanted in (plan.key, folded(plan.name))):
        return named
    if style := _styles(book).get(wanted):
        return tuple(plan for plan in own if plan.style == style and plan.weight)
    trades = (plan for plan in book.preferences.plans.values() if plan.trade and not plan.retired)
    return tuple(
        fitted_plan(book, class_key, plan) for plan in trades if wanted in (plan.key, folded(plan.name))
    )


def is_style(book: Rulebook, text: str) -> bool:
    return folded(text) in _styles(book)


@per_rulebook
def _styles(book: Rulebook) -> dict[str, str]:
    """By the words for them. A name that several classes give to one style, such as archer, is one."""
    by_plan_name: dict[str, list[Plan]] = {}
    for plan in book.preferences.plans.values():
        by_plan_name.setdefault(folded(plan.name), []).append(plan)
    shared = {
        name: plans[0].style
        for name, plans in by_plan_name.items()
        if len(plans) > 1 and all(p.style == plans[0].style and not (p.spellcaster or p.trade) for p in plans)
    }
    return shared | {word: style for style, label in STYLES.items() for word in (style, folded(label))}


def plan_names(book: Rulebook, class_keys: Sequence[str]) -> list[str]:
    """What to offer in place of a plan that was not found."""
    plans = [plan for key in class_keys for plan in plans_for(book, key)]
    written = by_name(plan for plan in plans if plan.key in book.preferences.plans)
    return list(dict.fromkeys([plan.name for plan in written] or [plan.style for plan in plans]))
