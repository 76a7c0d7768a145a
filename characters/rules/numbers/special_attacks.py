"""Special abilities among the attacks: those that are lines of their own, and those that ride on a hit."""

from characters.rules.book.specials import SpecialAbility
from characters.rules.book.spell_numbers import SAVES
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.numbers.specials import special_dc, special_strike
from characters.rules.sheet import Attack
from inventory.goods.lookup import folded
from inventory.goods.phrases import uncapitalized

# These name an attack, but need more than one hit with it.
_NOT_ON_EVERY_HIT = ("rend", "powerful-charge")


def special_strikes(body: Body) -> list[Strike]:
    """Rakes, rocks and a swarm's bites, unless the creature lists that attack itself."""
    own = {attack.choice for attack in (body.shape or body.standing.nature).attacks}
    strikes = (special_strike(body, held) for held in body.modifiers.specials.values() if not held.blocked)
    return [each for each in strikes if each and each.natural and each.natural.choice not in own]


def carries(attack: Attack, row: SpecialAbility) -> bool:
    carriers = {folded(name).removesuffix("s") for name in row.attacks}
    return bool(attack.natural) and folded(attack.item).removesuffix("s") in carriers


def with_riders(body: Body, attacks: list[Attack]) -> list[Attack]:
    """A rider takes the place of its bare name among the extra damage."""
    for held in body.modifiers.specials.values():
        row = held.special.row
        if held.blocked or not row.attacks or row.kind in _NOT_ON_EVERY_HIT:
            continue
        dc = special_dc(body, held)
        has_save = dc and row.save_kind != "none" and row.kind != "energy-drain"
        rider = uncapitalized(row.name) + (
            f" ({SAVES[row.save_kind]} DC {dc.total})" if dc and has_save else ""
        )
        for attack in attacks:
            if carries(attack, row):
                attack.riders.append(rider)
                attack.extra_damage = [
                    each for each in attack.extra_damage if folded(each) not in (held.special.slug, row.kind)
                ]
    return attacks
