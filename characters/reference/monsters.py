"""The bestiary. A list reads only the rows, and a page works out one sheet."""

from collections.abc import Mapping
from functools import cache, partial

from characters.formats.stat_block import StatBlock, stat_block
from characters.generator.creatures import why_no_levels
from characters.generator.monsters import make_monster
from characters.generator.templating import template_choices
from characters.reference.entry import Entry, Filter, Section, facts, links
from characters.rules.book.bestiary import Creature
from characters.rules.book.challenge import printed_rating
from characters.rules.book.encounters import in_words
from characters.rules.book.growth import most_hit_dice
from characters.rules.book.names import by_name, name_in
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.words import CREATURE_SIZES
from characters.rules.compute import compute_sheet


def _rating(row: Creature) -> str:
    return in_words(printed_rating(row))


def _cells(book: Rulebook, row: Creature) -> list[str]:
    kind = name_in(book.creature_types, row.creature_type).lower()
    return [f"CR {_rating(row)}", f"{row.size.capitalize()} {kind}", row.environment]


def _more_words(book: Rulebook, row: Creature) -> str:
    kinds = (name_in(book.creature_types, key) for key in (row.creature_type, *row.subtypes))
    return " ".join([*row.aliases, row.family, *kinds, row.environment])


@per_rulebook
def _filters(book: Rulebook) -> list[Filter]:
    rows = by_name(book.creatures.values())
    types = sorted({row.creature_type for row in rows})
    places = sorted({row.environment for row in rows} - {""})
    return [
        Filter(
            "cr", "Challenge rating", {_rating(row): _rating(row) for row in sorted(rows, key=printed_rating)}
        ),
        Filter("type", "Type", {key: name_in(book.creature_types, key) for key in types}),
        Filter("size", "Size", {size: size.capitalize() for size in CREATURE_SIZES}),
        Filter("environment", "Environment", {place: place for place in places}),
        Filter("order", "Order", {"cr": "By CR"}),
    ]


def _narrow(book: Rulebook, rows: list[Creature], chosen: Mapping[str, str]) -> list[Creature]:
    def suits(row: Creature) -> bool:
        own = {
            "cr": _rating(row),
            "type": row.creature_type,
            "size": row.size,
            "environment": row.environment,
        }
        return all(own.get(parameter, value) == value for parameter, value in chosen.items())

    rows = list(filter(suits, rows)) if chosen else rows
    return sorted(rows, key=printed_rating) if "order" in chosen else rows


def _block(book: Rulebook, row: Creature) -> StatBlock | None:
    """None if it is retired, or is built on something that is gone."""
    try:
        data = make_monster(book, row.key, seed=0)
    except ValueError:
        return None
    return stat_block(book, data, compute_sheet(book, data))


def _entry(book: Rulebook, row: Creature) -> Entry:
    family = by_name(each for each in book.creatures.values() if row.family and each.family == row.family)
    others = [each for each in sorted(family, key=printed_rating) if each is not row]
    return Entry(
        facts=facts(
            ("Also called", ", ".join(row.aliases)),
            ("Built on", links("monsters", [book.creatures[row.base]] if row.base in book.creatures else [])),
            ("Class levels", why_no_levels(book, row) or "It can take them."),
            ("Of the same family", links("monsters", others)),
        ),
        extra={
            "block": cache(partial(_block, book, row)),
            "most_hit_dice": most_hit_dice(row) if most_hit_dice(row) > row.hit_dice else 0,
            "templates": template_choices(book),
        },
    )


MONSTERS = Section(
    key="monsters",
    blurb="Stat blocks, by challenge rating, type, size and environment.",
    table=lambda book: book.creatures,
    cells=_cells,
    entry=_entry,
    filters=_filters,
    narrow=_narrow,
    more_words=_more_words,
    template="reference/monster.html",
)
