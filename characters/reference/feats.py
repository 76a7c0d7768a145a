from collections.abc import Mapping

from characters.reference.entry import Entry, Filter, Link, Section, facts, links
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name, plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Feat, Prerequisite
from characters.rules.book.words import FEAT_CATEGORIES
from characters.rules.levels.prerequisites import describe_prerequisite

CATEGORIES = {category: plain(category).capitalize() for category in FEAT_CATEGORIES}


def _feat_needed(need: Prerequisite) -> str:
    return need.subject.partition(":")[0] if need.kind == "feat" else ""


def _prerequisite(book: Rulebook, need: Prerequisite) -> Link:
    feat = book.feats.get(_feat_needed(need))
    return Link(describe_prerequisite(book, need), links("feats", [feat])[0].url if feat else "")


def _categories(feat: Feat) -> list[str]:
    return [CATEGORIES.get(category, category) for category in feat.categories]


def _cells(book: Rulebook, feat: Feat) -> list[str]:
    needs = ", ".join(describe_prerequisite(book, need) for need in feat.prerequisites)
    return [*_categories(feat), needs and f"Needs {needs}"]


def _entry(book: Rulebook, feat: Feat) -> Entry:
    later = (other for other in book.feats.values() if feat.key in map(_feat_needed, other.prerequisites))
    again = f"Once for each {plain(feat.choice)}" if feat.choice else "Yes, and it adds up" * feat.stacks
    return Entry(
        facts=facts(
            ("Prerequisites", [_prerequisite(book, need) for need in feat.prerequisites] or "None"),
            ("Bonus feat lists", ", ".join(_categories(feat))),
            ("Can be taken again", again),
            ("Spell slot", f"{feat.slot_increase:+} to the spell's level" if feat.slot_increase else ""),
            ("Leads to", links("feats", by_name(later))),
        ),
        effects=describe_effects(book, feat.effects),
    )


def _narrow(book: Rulebook, feats: list[Feat], chosen: Mapping[str, str]) -> list[Feat]:
    return [feat for feat in feats if "category" not in chosen or chosen["category"] in feat.categories]


FEATS = Section(
    key="feats",
    blurb="What each feat does, what it needs and what it leads to.",
    table=lambda book: book.feats,
    cells=_cells,
    entry=_entry,
    filters=lambda book: [Filter("category", "Kind", CATEGORIES)],
    narrow=_narrow,
)
