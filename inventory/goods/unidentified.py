"""Magic that nobody has identified yet.

An inventory holds the plain item that the players see, with the true one sealed in its `secret`. So a page,
a ledger, a search or a file that knows nothing of secrets has nothing to give away. Only this module opens
the seal: `true_item` for the game master and for revealing, and `at_work` for the rules.
"""

import json
import re
from dataclasses import replace
from secrets import token_hex

from inventory.goods import qualities, words
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Gear, Loadout, Secret
from inventory.goods.naming import LONGEST_NAME
from inventory.goods.owned import read_details, write_details
from inventory.goods.phrases import uncapitalized

PLACEHOLDER = "Unidentified: this is a placeholder. The game master's export holds the true item."
# Where the part of a name that says what a thing does begins.
_AFTER_THE_NOUN = re.compile(r" (?:of|with) | ?[(,+]")


def is_magic(gear: Gear, catalogue: Catalogue) -> bool:
    return catalogue.type_of(gear).magic or any(
        qualities.enhancement(end, catalogue)
        or not all(ability.mundane for ability in qualities.ability_rows(end, catalogue))
        for end in qualities.ends(gear, catalogue)
    )


def conceal(gear: Gear, catalogue: Catalogue) -> Gear:
    """What players see of it. Anything that is not magic, or is unidentified already, comes back as it is."""
    if gear.secret or not is_magic(gear, catalogue):
        return gear
    row = catalogue.type_of(gear)
    model = _plain_model(row, catalogue)
    true = replace(gear, generated=False, two_handed=False, one_handed=False)
    make = {"type": gear.type, "name": gear.name, "hp": gear.hp, **write_details(true)}
    is_arms = model is not None and row.kind in words.ARMS
    plain = Gear(
        type=model.key if model else "custom",
        name=(f"Fine {_noun_of_arms(model)}" if model and is_arms else f"Curious {_noun(row)}")[
            :LONGEST_NAME
        ],
        quantity=gear.quantity,
        slot=gear.slot,
        size=gear.size,
        inside=gear.inside,
        id=gear.id,
        masterwork=model is not None,
        strength_rating=qualities.strength_rating(gear, catalogue) if model and model.rating_price_cp else 0,
        weight_lb=qualities.weight_lb(gear, catalogue) / gear.quantity,
        secret=Secret(token_hex(8), json.dumps(make)),
    )
    plain.hp = _seeming_hp(plain, catalogue)
    return plain


def true_item(gear: Gear) -> Gear:
    """What it really is, where it lies now. An identified item comes back as it is."""
    if not gear.secret:
        return gear
    true = Gear(**read_details(json.loads(gear.secret.make)))
    true.quantity, true.slot, true.inside, true.id = gear.quantity, gear.slot, gear.inside, gear.id
    true.two_handed, true.one_handed = gear.two_handed, gear.one_handed
    true.notes = "\n".join(filter(None, [true.notes, gear.notes]))[: words.LONGEST_NOTES]
    return true


def true_loadout(loadout: Loadout) -> Loadout:
    return replace(loadout, items=[true_item(gear) for gear in loadout.items])


def at_work(gear: Gear) -> Gear:
    """For the rules alone: the true item under its plain name. It keeps its `secret`, as a sign of that."""
    if not gear.secret:
        return gear
    return replace(true_item(gear), name=gear.name, notes=gear.notes, secret=gear.secret)


def loadout_at_work(loadout: Loadout) -> Loadout:
    """What is worn or wielded works. What lies in the pack is as plain as it looks."""
    if not any(gear.secret for gear in loadout.items):
        return loadout
    return replace(loadout, items=[at_work(gear) if gear.slot else gear for gear in loadout.items])


def placeholder(gear: Gear) -> Gear:
    """What leaves the party in its place, in a file or a copy."""
    if not gear.secret:
        return gear
    notes = "\n".join(filter(None, [PLACEHOLDER, gear.notes]))[: words.LONGEST_NOTES]
    return replace(gear, secret=None, notes=notes)


def worn_at(gear: Gear, catalogue: Catalogue) -> str:
    """Anyone can tell a ring from a cloak."""
    return catalogue.type_of(true_item(gear) if gear.secret else gear).worn_at


def take_damage(gear: Gear, points: int, catalogue: Catalogue) -> None:
    """It breaks when the true item does, however frail it looks."""
    assert gear.secret
    left = max(0, qualities.hp_left(true_item(gear), catalogue) - points)
    gear.secret = replace(gear.secret, make=json.dumps(json.loads(gear.secret.make) | {"hp": left}))
    gear.hp = _seeming_hp(gear, catalogue)


def _seeming_hp(plain: Gear, catalogue: Catalogue) -> int | None:
    """The true hit points would tell the enhancement bonus."""
    true = true_item(plain)
    if true.broken:
        return 0
    lost = qualities.max_hp(true, catalogue) - qualities.hp_left(true, catalogue)
    return max(1, qualities.max_hp(plain, catalogue) - lost) if lost else None


def _plain_model(row: ItemType, catalogue: Catalogue) -> ItemType | None:
    """The ordinary weapon, armor or ammunition that it passes for."""
    if row.kind not in words.ARMS and not row.is_weapon:
        return None
    if _is_ordinary(row):
        return row
    if (named := catalogue.types.get(row.counts_as)) and _is_ordinary(named):
        return named
    alike = [each for each in catalogue.types.values() if _is_ordinary(each) and _shape(each) == _shape(row)]
    return min(alike, key=lambda each: (each.damage != row.damage, each.key), default=None)


def _is_ordinary(row: ItemType) -> bool:
    return not (row.magic or row.masterwork or row.enhancement or row.material or row.abilities or row.rule)


def _shape(row: ItemType) -> tuple[object, ...]:
    return row.is_weapon or row.kind, row.worn_at, row.effort, row.armor_category, row.ammunition


def _noun_of_arms(model: ItemType) -> str:
    return model.kind if model.key in words.CREATED_TYPES else uncapitalized(model.name)


def _noun(row: ItemType) -> str:
    """A cloak of resistance is a cloak, and winged boots are boots."""
    if row.kind in words.NAMED_BY_KIND:
        return row.kind
    head, *rest = _AFTER_THE_NOUN.split(row.name)
    *adjectives, noun = head.split() or [""]
    return noun.lower() if noun and (adjectives or rest) else "object"
