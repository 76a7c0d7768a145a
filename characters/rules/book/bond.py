"""What serving a master makes of a creature."""

from dataclasses import dataclass, field, replace

from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Layer
from characters.rules.book.creature_races import grant
from characters.rules.book.layering import with_layer
from characters.rules.book.progressions import base_save
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.tables import CompanionLevel, Effect, Race
from characters.rules.book.words import SAVES
from inventory.goods.lookup import folded

FAMILIAR, SUMMONED = "familiar", "summoned"
SHARE_SAVES = (FAMILIAR, "mount", "servant", "undead")
BY_LEVEL = "Its master's level"
_ATTACKS_FOR_MULTIATTACK = 3
_RESISTANCE_OVER_LEVEL = 5


@dataclass(slots=True, kw_only=True)
class Training:
    """What a player has chosen for a companion. The site chooses whatever is left open."""

    creature: str = ""  # that it was chosen for
    name: str = ""
    feats: list[str] = field(default_factory=list)  # key or key:choice
    increases: list[str] = field(default_factory=list)
    skill_points: dict[str, int] = field(default_factory=dict)
    tricks: list[str] = field(default_factory=list)


@dataclass(slots=True, kw_only=True)
class Bond:
    """All that a companion takes from its master. It is worked out again whenever the master changes."""

    kind: str  # one of COMPANION_KINDS, or SUMMONED
    creature: str = ""  # as `summoning.breed_of` reads it
    level: int = 0  # that its table goes by
    alignment: str = ""
    bases: dict[str, int] = field(default_factory=dict)  # base saves and base attack that it may use
    hit_dice: int = 0  # this and the next two are a familiar's master's
    hp: int = 0
    ranks: dict[str, int] = field(default_factory=dict)
    older_skills: dict[str, int] = field(default_factory=dict)  # what only an older row's totals explain
    training: Training = field(default_factory=Training)


@per_rulebook
def _tables(book: Rulebook) -> dict[str, list[CompanionLevel]]:
    """By the kind of companion, lowest level first."""
    tables: dict[str, list[CompanionLevel]] = {}
    for row in sorted(book.companion_levels.values(), key=lambda row: row.level):
        tables.setdefault(row.kind, []).append(row)
    return tables


def rows_reached(book: Rulebook, bond: Bond) -> list[CompanionLevel]:
    return [row for row in _tables(book).get(bond.kind, ()) if row.level <= bond.level]


def _effects(race: Race, bond: Bond, gains: CompanionLevel) -> list[Effect]:
    effects = [
        Effect(target="ac", amount=gains.natural_armor, bonus_type="natural-increase"),
        Effect(target="speed", amount=gains.speed),
        Effect(
            target="spell-resistance",
            amount=gains.spell_resistance * (bond.level + _RESISTANCE_OVER_LEVEL),
        ),
    ]
    effects = [effect for effect in effects if effect.amount]
    if gains.multiattack:
        together = sum(attack.count for attack in race.nature.attacks if attack.made_in)
        effects.append(
            grant("flag:multiattack" if together >= _ATTACKS_FOR_MULTIATTACK else "flag:strikes-again")
        )
    return effects


def _own_bases(book: Rulebook, race: Race, hit_dice: int) -> dict[str, int]:
    """An older row may give totals that its type would not, and they hold until it outgrows them."""
    nature, creature = race.nature, race.nature.creature
    table = book.classes[nature.racial_class].at(hit_dice)
    bases = {column: getattr(table, column) for column in ("base_attack", *SAVES)}
    if creature is None or nature.remade_by:
        return bases
    entry = {"base_attack": creature.base_attack} | {
        save: getattr(creature, f"base_{save}") for save in SAVES
    }
    if hit_dice == creature.hit_dice:
        return entry
    bases |= {save: base_save("good", hit_dice) for save in SAVES if save in nature.good_saves}
    return {column: max(entry[column], value) for column, value in bases.items()}


def class_skills(race: Race, rows: list[CompanionLevel]) -> tuple[str, ...]:
    return (*race.nature.class_skills, *(key for row in rows for key in row.skills))


def bonded(book: Rulebook, race: Race, bond: Bond, hit_dice: int) -> Race:
    if bond.kind == SUMMONED:
        gone = Layer(name="Summoned", effects=(grant("flag:destroyed-at-zero"),))
        return with_layer(replace(race, nature=replace(race.nature, bond=bond)), gone)
    if not race.nature.racial_class:
        return race
    rows, own = rows_reached(book, bond), _own_bases(book, race, hit_dice)
    # A familiar fights with its master's base attack even if its own is better.
    lent = {key: n for key, n in bond.bases.items() if key == "base_attack" or n > own.get(key, n)}
    nature = replace(
        race.nature,
        bond=bond,
        bases=own | lent,
        lent_bases=frozenset(lent),
        class_skills=class_skills(race, rows),
    )
    race = replace(race, nature=nature)
    if older := tuple(Effect(target=f"skill:{key}", amount=n) for key, n in bond.older_skills.items()):
        race = with_layer(race, Layer(name="Its ranks and other modifiers", effects=older))
    if bond.kind == FAMILIAR:
        race = with_layer(race, Layer(name="Familiar", effects=(grant("flag:finesse"),)))
    if not rows:
        return race
    gains, powers = rows[-1], (folded(name) for row in rows for name in row.specials)
    layer = Layer(
        name=BY_LEVEL,
        scores={"str": gains.strength, "dex": gains.dexterity},
        least_scores={"int": gains.intelligence} if gains.intelligence else {},
        effects=tuple(_effects(race, bond, gains)),
        traits=tuple(key for key in powers if key in book.features),
    )
    return with_layer(race, layer)


def listed_skills(race: Race) -> list[str]:
    """The keys of those that its entry names."""
    creature = race.nature.creature
    return [*notation.skill_totals(creature.skills), *notation.amounts(creature.ranks)] if creature else []
