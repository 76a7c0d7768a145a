"""Items whose rules go beyond a flat bonus, against their descriptions in the SRD."""

import json

import pytest

from characters.formats.character_file import read_character
from characters.rules.build import PlayState
from characters.rules.compute import compute_sheet
from characters.tests.builds import armor, attack, item, main, messages, off, sheet_of
from inventory.forms.items import CatalogueItemForm
from inventory.goods.pricing import price_cp


def read(book, *items):
    file = {
        "format": "rpgsite-character",
        "version": 1,
        "name": "Odo",
        "gender": "male",
        "race": "human",
        "base_scores": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), 10),
        "levels": [{"class": "fighter", "hit_die": 10}],
        "items": items,
    }
    return read_character(book, json.dumps(file).encode())


@pytest.mark.parametrize(
    ("classes", "race", "bonus", "damage"),
    [
        ("fighter 1", "human", 4, "1d6+3"),
        ("cleric 1", "human", -1, "1d6+3"),
        ("fighter 1", "gnome", 5, "1d4+3"),
    ],
)
def test_armor_spikes_are_a_light_martial_weapon(book, classes, race, bonus, damage):
    spiked = armor("leather", enhancement=2, abilities=["armor-spikes"])
    line = attack(sheet_of(book, classes, spiked, race=race, str=16), "spiked armor", "built-in")
    assert (line.bonuses, line.damage, line.damage_type) == ([bonus], damage, "piercing")


def test_spikes_in_the_pack_give_no_attack(book):
    sheet = sheet_of(book, "fighter 1", item("leather", abilities=["armor-spikes"]))
    assert [line.item for line in sheet.attacks] == ["Unarmed strike"]


def test_demon_armor_has_claws(book):
    sheet = sheet_of(book, "fighter 1", armor("demon-armor"), alignment="ce", str=16)
    claws = attack(sheet, "claws", "built-in")
    assert (claws.bonuses, claws.damage) == ([5], "1d10+4")


def test_a_spiked_shield_pierces_and_says_what_two_weapons_cost(book):
    gear = main("longsword"), off("shield-light-steel", abilities=["shield-spikes"])
    bash = attack(sheet_of(book, "fighter 1", *gear, str=14), "", "bash")
    assert (bash.damage, bash.damage_type) == ("1d4+1", "piercing")
    second = bash.attack.parts[-1]
    assert (bash.attack.total, second.value, second.applies) == (3, -8, False)
    assert second.reason.endswith("takes -4")


def test_shields_and_created_weapons_grow_with_their_wielder(book):
    gear = main("custom-weapon", damage="1d10"), off("shield-heavy-steel")
    sheet = sheet_of(book, "fighter 1", *gear, play=PlayState(active={"enlarge-person": 0}))
    assert (sheet.attacks[0].dice, attack(sheet, "", "bash").dice) == ("2d8", "1d6")


@pytest.mark.parametrize("choice", ["grapple", "ray", "shield-heavy-steel", "spiked-armor"])
def test_weapon_focus_can_name_more_than_a_weapon_in_hand(book, choice):
    gear = off("shield-heavy-steel"), armor("padded", abilities=["armor-spikes"])
    sheet = sheet_of(book, "fighter 1", *gear, feats=[f"weapon-focus:{choice}"], str=11)
    assert messages(sheet, "unknown-key", "prerequisite") == []
    totals = {
        "grapple": sheet.grapple.total,
        "shield-heavy-steel": attack(sheet, "", "bash").attack.total,
        "spiked-armor": attack(sheet, "", "built-in").attack.total,
    }
    assert totals == {key: 1 + (key == choice) for key in totals}


@pytest.mark.parametrize(
    ("classes", "resistances"), [("fighter 3/paladin 9", ["Spell resistance 14"]), ("fighter 12", [])]
)
def test_a_holy_avenger_counts_paladin_levels(book, classes, resistances):
    assert sheet_of(book, classes, main("holy-avenger")).resistances == resistances


@pytest.mark.parametrize(
    ("gear", "alignment", "levels"),
    [
        (main("longsword", enhancement=1, abilities=["holy"]), "ne", 1),
        (main("longsword", enhancement=1, abilities=["holy"]), "n", 0),
        (item("longsword", enhancement=1, abilities=["holy"]), "ne", 0),
        (main("longsword", enhancement=1, abilities=["unholy", "anarchic"]), "lg", 2),
        (main("longsword", enhancement=1, abilities=["axiomatic"]), "cn", 1),
        (main("nine-lives-stealer"), "cg", 2),
        (main("sun-blade"), "le", 1),
        (armor("demon-armor"), "n", 1),
        (item("chaos-diamond", "slotless"), "ln", 1),
    ],
)
def test_an_item_of_the_wrong_alignment_gives_negative_levels(book, gear, alignment, levels):
    sheet = sheet_of(book, "fighter 4", gear, alignment=alignment)
    assert (sheet.hp.total, sheet.fort.total) == (40 - 5 * levels, 4 - levels)


def test_a_bane_weapon_is_ordered_with_its_foe_and_names_it(book):
    order = {"enhancement": "1", "abilities": ["keen"], "family_bane": "bane-undead"}
    gear = CatalogueItemForm(book.catalogue, book.catalogue.types["longsword"], "medium", order).gear()
    assert (gear.name, price_cp(gear, book.catalogue)) == ("+1 keen undead bane longsword", 18_315_00)
    line = attack(sheet_of(book, "fighter 1", main("longsword", enhancement=1, abilities=gear.abilities)))
    assert line.attack.total == 2
    assert line.attack.notes[0].startswith("+2 against undead")


def test_wild_armor_guards_in_a_wild_shape(book):
    gear = armor("hide", enhancement=1, abilities=["wild"]), off("shield-heavy-wooden")
    sheet = sheet_of(book, "druid 5", *gear, play=PlayState(shape="wolf"))
    assert (sheet.ac.total, sheet.touch_ac.total, sheet.check_penalty.total) == (14 + 4, 12, 0)


def test_a_tome_gives_an_inherent_bonus_and_its_bonus_spells(book):
    tomes = item("tome-of-clear-thought-2", "slotless"), item("tome-of-clear-thought-4", "slotless")
    sheet = sheet_of(book, "wizard 1", *tomes, item("headband-of-intellect-2", "helmet"), int=14)
    assert (sheet.scores["int"].total, sheet.casting[0].slots[1]) == (20, 3)


def test_a_rod_of_flailing_fights_as_with_the_feat(book):
    sheet = sheet_of(
        book, "fighter 1", main("rod-of-flailing"), feats=["exotic-weapon-proficiency:flail-dire"]
    )
    assert [attack(sheet, "rod", mode).attack.total for mode in ("double", "other-end")] == [2, 2]


def test_rhino_hide_adds_its_dice_to_a_charge(book):
    gear = armor("rhino-hide"), main("lance")
    charging = sheet_of(book, "fighter 1", *gear, play=PlayState(active={"charging": 0}))
    assert attack(charging).extra_damage == ["2d6 on a charge"]
    assert attack(sheet_of(book, "fighter 1", *gear)).extra_damage == []


def test_a_cart_has_its_weight_and_is_no_load(book):
    assert book.catalogue.types["cart"].weight_lb == 200
    assert sheet_of(book, "fighter 1", item("cart"), item("oar")).load.weight_lb == 10


@pytest.mark.parametrize(("coils", "problems"), [(25, []), (26, ["Bag holds 250 lb, and has 260 lb in it."])])
def test_a_bag_that_a_file_overfills_is_a_problem(book, coils, problems):
    bag, rope = item("bag-of-holding-type-i", name="Bag"), item("rope-hempen", quantity=coils, inside=0)
    assert messages(sheet_of(book, "fighter 1", bag, rope), "item") == problems


@pytest.mark.parametrize(
    ("entry", "gp"),
    [
        ({"type": "armor-spikes"}, 50),
        ({"type": "ring-of-ram"}, 8600),
        ({"type": "staff-of-woodlands"}, 101_250),
        ({"type": "manual-of-quickness-of-action-1"}, 27_500),
        ({"type": "ring-of-energy-resistance-major"}, 28_000),
        ({"type": "chain-shirt", "enhancement": 1, "abilities": ["ghost-touch"]}, 16_250),
        ({"type": "longsword", "enhancement": 1, "abilities": ["ghost-touch"]}, 8315),
        ({"type": "longsword", "enhancement": 1, "abilities": ["bane"]}, 8315),
    ],
)
def test_a_key_made_from_any_of_the_srds_names_is_read(book, entry, gp):
    data = read(book, entry)
    assert price_cp(data.loadout.items[0], book.catalogue) == gp * 100
    assert messages(compute_sheet(book, data), "unknown-key", "item") == []


def test_paralysis_takes_strength_and_dexterity_but_does_not_overload(book):
    play = PlayState(active={"paralyzed": 0})
    sheet = sheet_of(book, "fighter 1", armor("chain-shirt"), str=16, dex=14, play=play)
    assert (sheet.scores["str"].total, sheet.scores["dex"].total) == (0, 0)
    assert (sheet.ac.total, sheet.grapple.total, sheet.load.category) == (9, -4, "light")


def test_a_pinned_monk_loses_the_ac_bonus(book):
    assert sheet_of(book, "monk 5", wis=16, play=PlayState(active={"pinned": 0})).ac.total == 10


def test_a_note_names_its_source_once(book):
    gear = main("mace-heavy", enhancement=1, abilities=["holy"]), item("rope-silk", "slotless")
    sheet = sheet_of(book, "fighter 1", *gear)
    assert attack(sheet).damage_bonus.notes == ["+2d6 against evil creatures (Holy)"]
    assert sheet.skills["use-rope"].stat.notes == ["+2 circumstance with the silk rope"]


def test_only_a_dwarf_throws_a_dwarven_thrower(book):
    def lines(race):
        sheet = sheet_of(book, "fighter 1", main("dwarven-thrower"), race=race, str=14, dex=12)
        hammer = [each for each in sheet.attacks if each.index == 0]
        return [(each.mode, each.bonuses, each.damage, each.extra_damage, each.range_ft) for each in hammer]

    assert lines("human") == [("", [5], "1d8+4", [], 0)]
    assert lines("dwarf") == [("", [6], "1d8+5", [], 0), ("thrown", [5], "1d8+5", ["1d8"], 30)]
