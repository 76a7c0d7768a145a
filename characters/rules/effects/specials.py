"""Which special abilities a character has."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.rules.book.bestiary import Creature
from characters.rules.book.special_features import Special, specials_of
from characters.rules.book.specials import MECHANISMS
from characters.rules.levels.standing import Standing

_OTHER_FORM = "not in this form"


@dataclass(frozen=True, slots=True)
class HeldSpecial:
    special: Special
    owner: str  # the name of the creature that it comes with
    size: str  # at which its dice and victims are given; empty if they suit any
    hit_dice: int  # racial
    origin: str = "race"
    blocked: str = ""


def _is_bodily(special: Special) -> bool:
    """An extraordinary attack belongs to the body, so it comes and goes with a shape."""
    row = special.row
    return row.nature == "ex" and bool(MECHANISMS[row.kind].is_attack or row.attacks or row.inflicts)


def _own(standing: Standing) -> Iterator[HeldSpecial]:
    book, nature, dice = standing.book, standing.nature, standing.racial_hit_dice
    if creature := nature.creature:
        for special in specials_of(book, "creature", creature.key):
            if nature.remade_by and special.row.kind != "rock-throwing":  # which is only a way to attack
                continue
            blocked = _OTHER_FORM if nature.form == "animal" and _is_bodily(special) else ""
            yield HeldSpecial(special, creature.name, creature.size, dice, blocked=blocked)
    for layer in nature.layers:
        for special in specials_of(book, *layer.specials) if layer.specials else ():
            blocked = _OTHER_FORM if layer.animal and nature.form != "animal" and _is_bodily(special) else ""
            if special.slug not in layer.left_out:
                yield HeldSpecial(special, layer.name, "", dice, blocked=blocked)


def _is_lent(special: Special, gains: str) -> bool:
    if gains == "attacks":
        return _is_bodily(special)
    return gains == "all" or (gains == "powers" and special.row.nature != "sp")


def _is_lost(special: Special, gains: str) -> bool:
    """A shape takes its own extraordinary abilities, and one that gives supernatural ones takes those too."""
    return special.row.nature == "ex" or (gains == "powers" and special.row.nature == "su")


def held_specials(
    standing: Standing, shape: Creature | None, gains: str = "attacks"
) -> dict[str, HeldSpecial]:
    """By feature key. Of two with one name, the later holds. `gains` is one of `shaping.GAINS`."""
    if not (shape or standing.nature.creature or standing.nature.layers):
        return {}
    held = [each for each in _own(standing) if each.special.row.from_hit_dice <= standing.hit_dice]
    if shape:
        held = [
            replace(each, blocked="not in this shape") if _is_lost(each.special, gains) else each
            for each in held
        ]
        lent = (each for each in specials_of(standing.book, "creature", shape.key) if _is_lent(each, gains))
        held += [HeldSpecial(each, shape.name, shape.size, shape.hit_dice, "condition") for each in lent]
    return {each.special.feature.key: each for each in held}
