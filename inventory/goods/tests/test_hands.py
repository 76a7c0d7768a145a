import pytest

from inventory.goods.crafting import new_gear
from inventory.goods.hands import effort_for, in_two_hands, leaves_hand_free, slots_for


@pytest.mark.parametrize(
    ("type_key", "size", "wielder", "effort"),
    [
        ("longsword", "medium", "medium", "one-handed"),
        ("longsword", "medium", "small", "two-handed"),
        ("longsword", "small", "medium", "light"),
        ("greatsword", "medium", "small", ""),
        ("dagger", "small", "medium", ""),
        ("longbow", "small", "medium", "two-handed"),
        ("shield-light-steel", "medium", "medium", "light"),
        ("buckler", "medium", "medium", ""),
    ],
)
def test_effort_moves_a_step_for_each_size(book, type_key, size, wielder, effort):
    assert effort_for(new_gear(book.catalogue, type_key, size), book.catalogue, wielder) == effort


@pytest.mark.parametrize(
    ("type_key", "grip", "both"),
    [
        ("greatsword", False, True),
        ("crossbow-light", False, True),
        ("longsword", False, False),
        ("longsword", True, True),
        ("dagger", True, False),
        ("sling", True, False),
        ("shield-heavy-steel", True, False),
    ],
)
def test_the_grip_matters_only_on_a_one_handed_melee_weapon(book, type_key, grip, both):
    assert in_two_hands(new_gear(book.catalogue, type_key, two_handed=grip), book.catalogue, "medium") is both


@pytest.mark.parametrize(
    ("type_key", "slots"),
    [
        ("dagger", ("main-hand", "off-hand")),
        ("buckler", ("off-hand",)),
        ("ring-of-protection-1", ("ring-1", "ring-2")),
        ("robe-of-eyes", ("chestpiece",)),
        ("headband-of-intellect-2", ("helmet",)),
        ("ioun-stone-orange", ("slotless",)),
        ("arrows", ()),
        ("no-such-type", ()),
    ],
)
def test_an_item_goes_where_it_is_worn(book, type_key, slots):
    assert slots_for(new_gear(book.catalogue, type_key), book.catalogue) == slots


def test_a_buckler_and_an_animated_shield_leave_the_hand_free(book):
    def free(type_key, **fields):
        return leaves_hand_free(new_gear(book.catalogue, type_key, **fields), book.catalogue)

    assert free("buckler")
    assert free("shield-heavy-steel", enhancement=1, abilities=["animated"])
    assert not free("shield-heavy-steel", enhancement=1)
