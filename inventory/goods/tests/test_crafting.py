import pytest

from inventory.goods.crafting import crafting_problems, new_gear
from inventory.goods.gear import WeaponEnd


def magic(enhancement, *abilities, **fields):
    return {"enhancement": enhancement, "abilities": abilities, **fields}


@pytest.mark.parametrize(
    ("type_key", "fields", "name"),
    [
        ("mace-heavy", {}, "Heavy mace"),
        ("longsword", magic(1, "flaming"), "+1 flaming longsword"),
        ("longsword", magic(2, masterwork=True, material="cold-iron"), "+2 cold iron longsword"),
        ("chainmail", {"masterwork": True, "material": "mithral"}, "Mithral chainmail"),
        ("full-plate", magic(0, "armor-spikes"), "Spiked full plate"),
        ("quarterstaff", magic(2, other_end=WeaponEnd(enhancement=1)), "+2/+1 quarterstaff"),
        (
            "longbow-composite",
            {"masterwork": True, "strength_rating": 2},
            "Masterwork composite longbow (+2 Str)",
        ),
        ("oathbow", {}, "Oathbow"),
        ("dagger", magic(1, name="Needle"), "Needle"),
        ("spear", magic(1, "keen", material="adamantine"), "+1 keen adamantine spear"),
        ("spear", {"material": "darkwood"}, "Darkwood spear"),
        ("warhammer", magic(1, "throwing", "returning"), "+1 throwing returning warhammer"),
        ("scimitar", magic(5, "vorpal"), "+5 vorpal scimitar"),
    ],
)
def test_a_legal_item_is_named_for_what_it_is(book, type_key, fields, name):
    gear = new_gear(book.catalogue, type_key, **fields)
    assert (gear.name, crafting_problems(gear, book.catalogue)) == (name, [])


@pytest.mark.parametrize(
    ("type_key", "fields", "reason"),
    [
        ("warhammer", magic(1, "keen"), "Keen needs a piercing or slashing weapon."),
        ("longsword", magic(0, "flaming"), "at least +1"),
        ("longsword", magic(6), "from +1 to +5"),
        ("longsword", magic(-1), "from +1 to +5"),
        ("longsword", magic(5, "vorpal", "keen"), "come to +11; the most is +10"),
        ("longsword", magic(1, "flaming", "flaming-burst"), "cannot be on the same item"),
        ("longsword", magic(1, "holy", "unholy"), "cannot be on the same item"),
        ("longsword", magic(1, "keen", "keen"), "only once"),
        ("longsword", magic(1, "returning"), "cannot have the returning ability"),
        ("longsword", magic(1, "shiny"), "no ability “shiny”"),
        ("longbow", magic(1, "keen"), "cannot have the keen ability"),
        ("buckler", magic(0, "shield-spikes"), "cannot have the spiked ability"),
        ("quarterstaff", {"material": "adamantine"}, "cannot be made of adamantine"),
        ("quarterstaff", {"other_end": WeaponEnd(abilities=("frost",))}, "at least +1"),
        ("scythe", {"material": "mithral"}, "cannot be made of mithral"),
        ("battleaxe", {"material": "darkwood"}, "cannot be made of darkwood"),
        ("chainmail", {"material": "dragonhide"}, "cannot be made of dragonhide"),
        ("elven-chain", {"material": "adamantine"}, "cannot be made of adamantine"),
        ("longsword", {"material": "cheese"}, "no material “cheese”"),
        ("longsword", {"other_end": WeaponEnd()}, "no second end"),
        ("longbow", {"strength_rating": 1}, "cannot have a Strength rating"),
        ("bedroll", magic(1), "cannot be masterwork, enchanted"),
        ("unarmed-strike", magic(1), "cannot be masterwork, enchanted"),
    ],
)
def test_an_illegal_item_says_which_rule_it_breaks(book, type_key, fields, reason):
    [problem] = crafting_problems(new_gear(book.catalogue, type_key, **fields), book.catalogue)
    assert reason in problem
