"""What more Hit Dice do to a creature's body."""

from dataclasses import replace

from characters.rules.book import creature_notation as notation
from characters.rules.book.bestiary import Creature, Layer
from characters.rules.book.tables import Effect, Race
from characters.rules.book.words import CREATURE_SIZES, MAX_HIT_DICE
from inventory.goods.qualities import step_dice

# What a creature gains on reaching each size: Strength, Dexterity, Constitution and natural armor.
_GAINS = {
    "diminutive": (0, -2, 0, 0),
    "tiny": (2, -2, 0, 0),
    "small": (4, -2, 0, 0),
    "medium": (4, -2, 2, 0),
    "large": (8, -2, 4, 2),
    "huge": (8, -2, 4, 3),
    "gargantuan": (8, 0, 4, 4),
    "colossal": (8, 0, 4, 5),
}


def most_hit_dice(creature: Creature) -> int:
    ends = (each.most or MAX_HIT_DICE for each in notation.growth(creature.advancement))
    return min(max([creature.hit_dice, *ends]), MAX_HIT_DICE)


def why_not_hit_dice(creature: Creature, hit_dice: int, times: int = 1) -> str:
    """A whole sentence, or "" if its entry allows so many. Its own template may multiply them `times`."""
    own, most = creature.hit_dice * times, most_hit_dice(creature) * times
    if own <= hit_dice <= most and not hit_dice % times:
        return ""
    if own < most:
        steps = f" in steps of {times}" * (times > 1)
        return f"{creature.name} has from {own} to {most} Hit Dice{steps}, not {hit_dice}."
    by_class = notation.BY_CLASS in map(str.lower, creature.advancement)
    way = "advances by class levels, not" if by_class else "does not advance"
    return f"{creature.name} {way} by Hit Dice. It has {own}."


def grown(race: Race, positions: list[int]) -> Race:
    """`positions` says which of a build's levels, counting from 1, each racial Hit Die is."""
    nature, size = race.nature, CREATURE_SIZES.index(race.size)
    assert nature.creature
    layers: list[Layer] = []
    for step in sorted(notation.growth(nature.creature.advancement), key=lambda each: each.least):
        at = max(step.least, nature.hit_dice + 1)
        while at <= len(positions) and size < CREATURE_SIZES.index(step.size):
            size += 1
            *scores, armor = _GAINS[CREATURE_SIZES[size]]
            hide = Effect(target="ac", amount=armor, bonus_type="natural-increase")
            layers.append(
                Layer(
                    name=f"Grown to {CREATURE_SIZES[size].capitalize()}",
                    after=positions[at - 1],
                    scores=dict(zip(("str", "dex", "con"), scores, strict=True)),
                    effects=(hide,) if armor and "incorporeal" not in nature.subtypes else (),
                )
            )
    if not layers:
        return race
    attacks = tuple(
        replace(each, damage=each.damage and step_dice(each.damage, len(layers))) for each in nature.attacks
    )
    changed = replace(nature, attacks=attacks, layers=(*nature.layers, *layers))
    return replace(race, size=CREATURE_SIZES[size], nature=changed)
