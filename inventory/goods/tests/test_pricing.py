import pytest

from inventory.goods.crafting import new_gear
from inventory.goods.gear import WeaponEnd
from inventory.goods.pricing import price_cp, repair_cp, sale_cp, value_cp

GP = 100


@pytest.mark.parametrize(
    ("type_key", "fields", "gp"),
    [
        # Item + masterwork + magic.
        ("waraxe-dwarven", {"enhancement": 1}, 2330),
        ("full-plate", {"enhancement": 2}, 5650),
        ("shield-heavy-steel", {"enhancement": 1, "masterwork": True}, 1170),
        ("longsword", {"enhancement": 1, "abilities": ["flaming"]}, 8315),
        ("breastplate", {"enhancement": 1, "abilities": ["fortification-light"]}, 4350),
        ("leather", {"enhancement": 1, "abilities": ["shadow"]}, 1160 + 3750),
        ("longbow-composite", {"masterwork": True, "strength_rating": 4}, 800),
        ("shortbow-composite", {"masterwork": True, "strength_rating": 2}, 525),
        ("full-plate", {"abilities": ["armor-spikes"]}, 1550),
        # Each end of a double weapon.
        ("quarterstaff", {"masterwork": True}, 600),
        ("sword-two-bladed", {"enhancement": 1, "other_end": WeaponEnd(enhancement=1)}, 4700),
        ("sword-two-bladed", {"enhancement": 1}, 2700),
        ("sword-two-bladed", {"other_end": WeaponEnd(enhancement=1)}, 2700),
        ("sword-two-bladed", {"material": "cold-iron", "other_end": WeaponEnd()}, 150),
        ("sword-two-bladed", {"material": "alchemical-silver"}, 280),
        # Ammunition by the piece and by the fifty.
        ("arrows", {"quantity": 20, "masterwork": True}, 121),
        ("bolts-crossbow", {"quantity": 50, "enhancement": 1}, 5 + 300 + 2000),
        ("arrows", {"quantity": 20, "material": "adamantine"}, 1201),
        ("shuriken", {"quantity": 5, "masterwork": True}, 31),
        # Materials.
        ("longsword", {"enhancement": 1, "material": "cold-iron"}, 4330),
        ("chainmail", {"material": "mithral", "masterwork": True}, 4150),
        ("longsword", {"material": "mithral"}, 2015),
        ("longbow", {"material": "darkwood"}, 405),
        ("greatsword", {"material": "alchemical-silver"}, 230),
        # A specific item pays only for what is added.
        ("mithral-shirt", {"enhancement": 2}, 5100),
        ("cold-iron-longsword-masterwork", {"enhancement": 1}, 4330),
        ("flame-tongue", {"enhancement": 2, "abilities": ["flaming-burst"]}, 20715 + 32000 - 18000),
        # Size changes the plain item's price alone.
        ("longsword", {"size": "small"}, 15),
        ("longsword", {"size": "large", "enhancement": 1}, 2330),
        ("mithral-shirt", {"size": "large"}, 1200),
        # Spells.
        ("wand", {"spell_level": 1, "caster_level": 5}, 3750),
        ("wand", {"spell_level": 0, "caster_level": 1}, 375),
        ("wand", {"spell_level": 4, "caster_level": 7, "component_cost_cp": 250 * GP}, 33500),
        ("potion", {"spell_level": 2, "caster_level": 3, "quantity": 2}, 600),
        ("scroll", {"spell_level": 0, "caster_level": 1}, 12.5),
        ("scroll", {"spell_level": 1, "caster_level": 1, "component_cost_cp": 100 * GP}, 125),
        # Created and unknown items.
        ("custom-weapon", {"attack": 3}, 0),
        ("custom", {"price_cp": 7 * GP, "quantity": 3}, 21),
        ("no-such-type", {"price_cp": 7 * GP}, 7),
        ("longsword", {"material": "no-such-material", "abilities": ["no-such-ability"]}, 15),
    ],
)
def test_a_new_item_costs_what_the_formulas_give(book, type_key, fields, gp):
    assert price_cp(new_gear(book.catalogue, type_key, **fields), book.catalogue) == gp * GP


def amounts(book, type_key, **fields):
    gear = new_gear(book.catalogue, type_key, **fields)
    return tuple(amount(gear, book.catalogue) for amount in (value_cp, sale_cp, repair_cp))


def test_part_of_a_bundle_is_worth_its_share(book):
    assert amounts(book, "arrows", quantity=12) == (60, 30, 0)


def test_only_gems_and_trade_goods_sell_at_full_value(book):
    assert amounts(book, "longsword") == (1500, 750, 0)
    assert amounts(book, "saffron") == (1500, 1500, 0)
    assert amounts(book, "gem-50", quantity=2) == (100 * GP, 100 * GP, 0)


def test_a_wand_is_worth_its_charges_and_repair_restores_none(book):
    wand = {"spell_level": 1, "caster_level": 1, "charges": 20}
    assert amounts(book, "wand", **wand) == (300 * GP, 150 * GP, 0)
    assert amounts(book, "wand", **wand, hp=0) == (0, 0, 75 * GP)


def test_a_sword_without_its_charges_is_still_worth_a_sword(book):
    assert amounts(book, "luck-blade-3-wishes", charges=1)[0] == 62360 * GP
    assert amounts(book, "luck-blade-3-wishes", charges=0)[0] == 22060 * GP


def test_repair_costs_a_quarter_of_the_value_lost(book):
    assert amounts(book, "full-plate", hp=24) == (900 * GP, 450 * GP, 150 * GP)
    assert amounts(book, "full-plate", hp=0) == (0, 0, 375 * GP)


def test_value_rounds_down_and_repair_rounds_up(book):
    assert amounts(book, "custom", price_cp=10, max_hp=3, hp=2) == (6, 3, 1)
    assert amounts(book, "candle", hp=9) == (0, 0, 1)


def test_more_than_full_hit_points_or_charges_add_nothing(book):
    assert amounts(book, "wand", spell_level=1, caster_level=1, charges=99, hp=99) == (750 * GP, 375 * GP, 0)
