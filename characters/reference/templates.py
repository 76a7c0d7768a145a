"""Templates: who may take one, what it changes, and an example with the numbers worked out."""

from collections.abc import Iterable
from functools import partial

from characters.formats.stat_block import StatBlock, stat_block
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.reference.entry import FEATURE_KINDS, Entry, Section, Trait, facts, links, rows_of, trait
from characters.rules.book import template_notation as notation
from characters.rules.book.describe import describe_effects
from characters.rules.book.names import by_name, plain
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.specials import SpecialAbility, filled
from characters.rules.book.templates import ARMOR_RULES, Template
from characters.rules.book.words import ALIGNMENTS
from characters.rules.compute import compute_sheet
from characters.rules.levels.prerequisites import describe_prerequisite

EXAMPLE_LEVEL = 11  # high enough for every shipped template


def _words(entries: Iterable[str]) -> str:
    return ", ".join(plain(each).replace(":", " ") for each in entries)


def _steps(entries: Iterable[str], unit: str = "", sign: str = "") -> str:
    """Such as "+1 from 4 Hit Dice"."""
    steps = (each.rpartition(":") for each in entries)
    return ", ".join(
        f"{sign}{amount}" + f" from {start.capitalize()}{unit}" * bool(start) for start, _, amount in steps
    )


def _scores(row: Template) -> str:
    changed = (f"{key.title()} {n:+}" for key, n in notation.scores(row.score_changes).items())
    fixed = (
        f"{key.title()} {n}" if n else f"no {key.title()}"
        for key, n in notation.scores(row.fixed_scores).items()
    )
    least = (f"{key.title()} at least {n}" for key, n in notation.scores(row.least_scores).items())
    return ", ".join([*changed, *fixed, *least])


def _hit_dice(row: Template) -> str:
    said = [
        "Class levels, skills, feats and special abilities are lost." * row.remakes,
        f"Its own are multiplied by {row.hit_dice_times}." * (row.hit_dice_times > 1),
        f"All become d{row.hit_die}." * bool(row.hit_die),
        "Its own become larger, up to d12." * bool(row.racial_die_steps),
        "It adds those of its animal." * bool(row.animal_type),
    ]
    return " ".join(filter(None, said))


def _flight(row: Template) -> str:
    speed = f"{row.fly} ft." if row.fly else f"{row.fly_percent}% of its land speed" * bool(row.fly_percent)
    when = f", if {row.fly_from_size.capitalize()} or larger" * bool(row.fly_from_size)
    return speed and f"{speed} ({row.maneuverability or 'average'}){when}"


def _ability(row: SpecialAbility) -> Trait:
    chips = [
        FEATURE_KINDS.get(row.nature, ""),
        f"From {row.from_hit_dice} Hit Dice" * bool(row.from_hit_dice),
    ]
    often = f"{row.uses}/{row.period}" * bool(row.uses)
    return Trait(
        key=row.name,
        name=row.name,
        summary=row.text,
        chips=list(filter(None, [*chips, often])),
        effects=[],
        facts=facts(("Spells", _words([row.spells])), ("Area", row.area), ("Inflicts", _words(row.inflicts))),
    )


@per_rulebook
def _example(book: Rulebook, key: str) -> StatBlock | None:
    """None if no ordinary race can take it."""
    try:
        data = generate(book, Request(level=EXAMPLE_LEVEL, seed=0, wealth="npc", templates=[key]))
    except ValueError:
        return None
    return stat_block(book, data, compute_sheet(book, data))


def _adjustment(row: Template) -> str:
    return "" if row.level_adjustment is None else f"{row.level_adjustment:+}"


def _cells(book: Rulebook, row: Template) -> list[str]:
    return [
        "Acquired" if row.acquired else "Inherited",
        _adjustment(row) and f"Level adjustment {_adjustment(row)}",
    ]


def _entry(book: Rulebook, row: Template) -> Entry:
    samples = (
        each for each in book.creatures.values() if row.key in (t.partition(":")[0] for t in each.templates)
    )
    armor = _steps(row.natural_armor, sign="+")
    reductions = (each.rpartition(":") for each in row.damage_reduction)
    return Entry(
        facts=facts(
            ("Kind", _cells(book, row)[0]),
            ("For", _words(row.for_types) or "Any type"),
            ("Not for", _words((*row.barred_types, *row.barred_classes))),
            ("Needs", ", ".join(describe_prerequisite(book, need) for need in row.prerequisites)),
            ("Needs an alignment of", ", ".join(ALIGNMENTS[key] for key in row.for_alignments)),
            ("Most Hit Dice", str(row.most_hit_dice or "")),
            (
                "Type",
                plain(row.creature_type)
                + f", if it was {_words(row.changes_types)}" * bool(row.changes_types),
            ),
            ("Subtypes", _words(row.subtypes)),
            ("Hit Dice", _hit_dice(row)),
            ("Ability scores", _scores(row)),
            ("Natural armor", armor and f"{armor}. {ARMOR_RULES[row.armor_rule]}"),
            ("Flight", _flight(row)),
            ("Attacks", ", ".join(each.name for each in row.attacks)),
            ("Senses", row.senses),
            ("Immunities", _words(row.immunities)),
            ("Vulnerabilities", _words(row.vulnerabilities)),
            ("Resistances", _words(row.resistances)),
            ("Damage reduction", ", ".join(f"{amount}/{plain(by)}" for by, _, amount in reductions)),
            ("Skill bonuses", _words(row.skill_bonuses)),
            ("Bonus feats", links("feats", rows_of(book.feats, row.bonus_feats))),
            (f"Up to {row.most_optional} of", _words(row.optional_abilities)),
            ("Alignment", ", ".join(ALIGNMENTS[key] for key in row.alignments)),
            ("Challenge rating", _steps(row.challenge, " Hit Dice", "" if row.remakes else "+")),
            ("Level adjustment", _adjustment(row)),
            ("In the bestiary", links("monsters", by_name(samples))),
        ),
        effects=describe_effects(book, row.effects),
        traits=[
            *(_ability(filled(each)) for each in book.specials.get("template", {}).get(row.key, ())),
            *(trait(book, feature) for feature in rows_of(book.features, row.traits)),
        ],
        extra={"example": partial(_example, book, row.key)},
    )


TEMPLATES = Section(
    key="templates",
    blurb="What can be laid over a monster or a character, and what it changes.",
    table=lambda book: book.templates,
    cells=_cells,
    entry=_entry,
    more_words=lambda book, row: " ".join((*row.aliases, *row.named_animals)),
    template="reference/template.html",
)
