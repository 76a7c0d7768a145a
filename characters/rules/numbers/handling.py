"""What holding a weapon allows: shooting it in one hand, and how often before it must be made ready again."""

from characters.rules.effects.gather import handling_rows
from characters.rules.numbers.body import Body
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear
from inventory.goods.hands import leaves_hand_free


def other_hand_is_full(body: Body, gear: Gear) -> bool:
    slots = body.outfit.slots
    other = slots.get("off-hand" if slots.get("main-hand") is gear else "main-hand")
    in_hand = gear is body.outfit.main_weapon or gear is body.outfit.off_weapon
    return in_hand and other is not None and not leaves_hand_free(other, body.book.catalogue)


def one_hand_penalty(body: Body, gear: Gear) -> int:
    """0 unless it is a weapon for two hands that is being shot with one."""
    if not other_hand_is_full(body, gear):
        return 0
    return body.modifiers.total(own=handling_rows(body.book, gear, "one-hand"))


def shot_limit(body: Body, gear: Gear, weapon: ItemType, tags: list[str]) -> tuple[int, str]:
    """The most ranged attacks in a round and the reason, or (0, "") for no limit."""
    modifiers = body.modifiers
    to_draw = int("thrown" in tags and "stacks-as-ammunition" not in weapon.traits)
    wanted = [f"reload:{tag}" for tag in tags]
    effort = to_draw + modifiers.total(*wanted, own=handling_rows(body.book, gear, "reload"))
    if effort > 0:
        action = "a move action" if effort == 1 else "a full round"
        return 1, f"{'readying the next' if to_draw else 'reloading'} takes {action}"
    if "projectile" in weapon.traits and "bow" not in weapon.traits and other_hand_is_full(body, gear):
        return 1, "reloading takes both hands"
    shots = modifiers.total(own=handling_rows(body.book, gear, "magazine"))
    return (shots, f"it holds {shots} shots") if shots > 0 else (0, "")
