import pytest

from inventory.goods import qualities
from inventory.goods.crafting import new_gear
from inventory.goods.gear import Coins, Gear, Loadout
from inventory.goods.pricing import value_cp


def ask(quality, book, type_key, **fields):
    return quality(new_gear(book.catalogue, type_key, **fields), book.catalogue)


@pytest.mark.parametrize(
    ("type_key", "fields", "pounds"),
    [
        ("arrows", {"quantity": 12}, 1.8),
        ("chainmail", {"material": "mithral"}, 20),
        ("elven-chain", {"material": "mithral"}, 20),
        ("longsword", {"size": "small"}, 2),
        ("full-plate", {"size": "large"}, 100),
        ("leather", {"size": "small", "abilities": ["armor-spikes"]}, 12.5),
        ("bedroll", {"size": "small"}, 1.25),
        ("crowbar", {"size": "small"}, 5),
        ("custom-weapon", {"size": "small", "weight_lb": 3}, 3),
        ("no-such-type", {}, 0),
    ],
)
def test_weight_follows_size_material_and_number(book, type_key, fields, pounds):
    assert ask(qualities.weight_lb, book, type_key, **fields) == pounds


@pytest.mark.parametrize(
    ("type_key", "fields", "hp", "hardness"),
    [
        ("full-plate", {}, 40, 10),
        ("longsword", {"enhancement": 1}, 15, 12),
        ("longsword", {"size": "small", "enhancement": 1}, 12, 12),
        ("dagger", {"size": "small"}, 1, 10),
        ("shield-heavy-wooden", {"size": "large"}, 30, 5),
        ("banded-mail", {"material": "adamantine"}, 40, 20),
        ("banded-mail-of-luck", {}, 60, 16),
        ("backpack", {"size": "small"}, 10, 0),
        ("custom-chestpiece", {"size": "small"}, 10, 5),
        ("custom", {"max_hp": 7}, 7, 0),
    ],
)
def test_hit_points_and_hardness_follow_the_object_table(book, type_key, fields, hp, hardness):
    assert ask(qualities.max_hp, book, type_key, **fields) == hp
    assert ask(qualities.hardness, book, type_key, **fields) == hardness


@pytest.mark.parametrize(
    ("type_key", "fields", "values"),
    [
        ("chainmail", {"material": "mithral", "masterwork": True}, ("light", 5, 4, -2, 20)),
        ("elven-chain", {"masterwork": True, "enhancement": 1}, ("light", 6, 4, -2, 20)),
        ("breastplate", {"enhancement": 1, "abilities": ["fortification-light"]}, ("medium", 6, 3, -3, 25)),
        ("leather", {"masterwork": True}, ("light", 2, 6, 0, 10)),
        ("full-plate", {"material": "adamantine"}, ("heavy", 8, 1, -5, 35)),
        ("shield-tower", {"material": "darkwood"}, ("tower", 4, 2, -8, 50)),
        ("buckler", {"material": "mithral"}, ("buckler", 1, None, 0, 0)),
        ("celestial-armor", {}, ("light", 8, 8, -2, 15)),
        ("custom-chestpiece", {"defense": 6}, ("light", 6, None, 0, 0)),
    ],
)
def test_armor_values_count_each_improvement_once(book, type_key, fields, values):
    assert ask(qualities.armor_values, book, type_key, **fields) == values


@pytest.mark.parametrize(
    ("medium", "tiny", "small", "large"),
    [
        ("1d3", "1", "1d2", "1d4"),
        ("1d6", "1d3", "1d4", "1d8"),
        ("1d8", "1d4", "1d6", "2d6"),
        ("1d10", "1d6", "1d8", "2d8"),
        ("1d12", "1d8", "1d10", "3d6"),
        ("2d4", "1d4", "1d6", "2d6"),
        ("2d6", "1d8", "1d10", "3d6"),
        ("2d8", "1d10", "2d6", "3d8"),
        ("2d10", "2d6", "2d8", "4d8"),
    ],
)
def test_damage_dice_change_with_size(medium, tiny, small, large):
    sizes = ("tiny", "small", "medium", "large")
    assert [qualities.sized_dice(medium, size) for size in sizes] == [tiny, small, medium, large]


def test_homebrew_dice_change_with_size_however_they_are_typed():
    assert [qualities.sized_dice(dice, "small") for dice in ("D8", "1d8 + 1")] == ["1d6", "1d6+1"]


def test_spikes_and_bashing_make_a_shield_hit_harder(book):
    assert ask(qualities.damage_dice, book, "shield-heavy-steel", abilities=["shield-spikes"]) == "1d6"
    assert ask(qualities.damage_dice, book, "shield-heavy-steel", abilities=["bashing"]) == "1d8"


def test_a_throwing_weapon_gains_a_range(book):
    assert ask(qualities.range_ft, book, "longsword") == 0
    assert ask(qualities.range_ft, book, "longsword", abilities=["throwing"]) == 10
    assert ask(qualities.range_ft, book, "spear", abilities=["throwing"]) == 20


def test_dragonhide_is_not_metal_but_mithral_and_studs_are(book):
    assert ask(qualities.made_of, book, "breastplate", material="dragonhide") == "other"
    assert ask(qualities.made_of, book, "chain-shirt", material="mithral") == "metal"
    assert ask(qualities.made_of, book, "studded-leather") == "metal"


def test_a_second_end_shares_the_craft_but_not_the_magic(book):
    gear = new_gear(book.catalogue, "flail-dire", enhancement=2, material="cold-iron", abilities=["frost"])
    end = qualities.second_end(gear)
    assert (end.masterwork, end.material, end.enhancement, end.abilities) == (True, "cold-iron", 0, ())


def test_a_small_container_holds_a_quarter(book):
    medium = ask(qualities.capacity_lb, book, "backpack")
    assert ask(qualities.capacity_lb, book, "backpack", size="small") == medium / 4 > 0


def test_a_bag_of_holding_hides_the_weight_but_not_the_worth(book):
    bag = new_gear(book.catalogue, "bag-of-holding-type-i")
    crate = Gear(type="custom", name="Crate", inside=0, weight_lb=150, price_cp=6000)
    anvil = Gear(type="custom", name="Anvil", inside=1, weight_lb=50, price_cp=4000)
    loadout = Loadout([bag, crate, anvil])
    assert qualities.carried_weight(loadout, book.catalogue) == 15
    assert sum(value_cp(gear, book.catalogue) for gear in loadout.items) == 2600_00
    assert qualities.capacity_lb(bag, book.catalogue) == 250


@pytest.mark.parametrize("inside", [None, 0, 1, 9, -1])
def test_ordinary_containers_hide_no_weight_however_they_are_nested(book, inside):
    items = [Gear(type="backpack", name="A", inside=inside), Gear(type="sack", name="B", inside=0)]
    assert qualities.carried_weight(Loadout(items), book.catalogue) == 2.5


def test_fifty_coins_of_any_metal_weigh_a_pound(book):
    purse = Coins(pp=10, gp=240, sp=150, cp=100)
    assert purse.total_cp == 356_00
    assert qualities.carried_weight(Loadout(purse=purse), book.catalogue) == 10
    assert qualities.carried_weight(Loadout(purse=purse, coins_weigh=False), book.catalogue) == 0
