"""Names, lists and gear as people write them."""

import pytest

from characters.formats.written.gear import gear_entries, nearest_items, read_item
from characters.formats.written.lists import MOST_ENTRIES, Entry, entries
from characters.formats.written.names import match_feat, names_of
from characters.formats.written.wearing import add_readings
from inventory.goods.gear import Coins, Loadout


@pytest.mark.parametrize(
    ("table", "typed", "key"),
    [
        ("feats", "Imp. Init", "improved-initiative"),
        ("feats", "point-blank shot", "point-blank-shot"),
        ("feats", "Craft Wondrous", "craft-wondrous-item"),
        ("feats", "PBS", "point-blank-shot"),
        ("feats", "Imp TWF", "improved-two-weapon-fighting"),
        ("feats", "Lightening Reflexes", "lightning-reflexes"),
        ("feats", "Blindfight", "blind-fight"),
        ("feats", "Improved Toughness", ""),
        ("feats", "Extra Rage", ""),
        ("classes", "Ftr", "fighter"),
        ("classes", "Wiz", "wizard"),
        ("classes", "Sorceror", "sorcerer"),
        ("classes", "Warlock", ""),
        ("skills", "Know (arcana)", "knowledge-arcana"),
        ("skills", "Knowledge: planes", "knowledge-the-planes"),
        ("skills", "UMD", "use-magic-device"),
        ("spells", "Mass cure light wounds", "cure-light-wounds-mass"),
        ("spells", "summon monster 3", "summon-monster-iii"),
        ("spells", "Somebody’s acid arrow", "acid-arrow"),
        ("spells", "Somebody's private sanctum", "mages-private-sanctum"),
        ("spells", "magic missle", "magic-missile"),
        ("spells", "ＦＩＲＥＢＡＬＬ", "fireball"),
        ("spells", "sheild", "shield"),
        ("languages", "Elvish", "elven"),
        ("languages", "dwarvish", "dwarven"),
        ("spells", "orb of fire", ""),
    ],
)
def test_a_name_is_found_however_it_is_written_and_a_strange_one_is_not(book, table, typed, key):
    assert names_of(book, table).match(typed).key == key


@pytest.mark.parametrize("table", ["feats", "spells", "skills", "classes", "races", "languages"])
def test_every_rule_is_found_by_its_own_name(book, table):
    names = names_of(book, table)
    assert {key: names.exact(name) for key, name in names.names.items()} == {key: key for key in names.names}


def test_a_name_without_a_match_has_nearest_ones(book):
    assert "toughness" in names_of(book, "feats").nearest("Improved Toughness")
    assert "ring-of-protection-1" in nearest_items(book, "ring of protection")


@pytest.mark.parametrize(
    ("typed", "feat", "choice"),
    [
        ("Weapon Focus (longsword)", "weapon-focus", "longsword"),
        ("Wpn Foc: long sword", "weapon-focus", "longsword"),
        ("weapon spec greatsword", "weapon-specialization", "greatsword"),
        ("EWP - bastard sword", "exotic-weapon-proficiency", "sword-bastard"),
        ("Skill Focus (Knowledge (arcana))", "skill-focus", "knowledge-arcana"),
        ("Spell Focus [Evoc.]", "spell-focus", "evocation"),
        ("Armor Proficiency (heavy)", "armor-proficiency-heavy", ""),
        ("Dodge (human bonus)", "dodge", ""),
        ("Weapon Focus (spoon)", "weapon-focus", ""),
    ],
)
def test_a_feat_is_read_with_its_choice(book, typed, feat, choice):
    found = match_feat(book, typed)
    assert (found.feat.key, found.choice.key) == (feat, choice)


@pytest.mark.parametrize(
    ("typed", "fields"),
    [
        ("+1 flaming longsword", {"type": "longsword", "enhancement": 1, "abilities": ("flaming",)}),
        ("Longsword +2, keen", {"type": "longsword", "enhancement": 2, "abilities": ("keen",)}),
        ("+1 flaming burst throwing axe", {"type": "axe-throwing", "abilities": ("flaming-burst",)}),
        ("mwk cold iron greatsord", {"type": "greatsword", "masterwork": True, "material": "cold-iron"}),
        ("+1 mithril breastplate", {"type": "breastplate", "material": "mithral", "enhancement": 1}),
        ("+1 leather", {"name": "+1 leather armor"}),
        ("2 potions of cure light wounds", {"type": "potion", "spell": "cure-light-wounds", "quantity": 2}),
        ("wand of magic missile (CL 5, 23 charges)", {"type": "wand", "caster_level": 5, "charges": 23}),
        ("Scroll: fly x3", {"type": "scroll", "spell": "fly", "quantity": 3, "caster_level": 5}),
        ("composite longbow (+3 Str)", {"type": "longbow-composite", "strength_rating": 3}),
        ("+2 ring of protection", {"type": "ring-of-protection-2", "quantity": 1}),
        ("cloak of resist +1", {"type": "cloak-of-resistance-1"}),
        ("lt xbow", {"type": "crossbow-light"}),
        ("wand of MM (CL 3, 22 charges)", {"spell": "magic-missile", "caster_level": 3, "charges": 22}),
        ("arrows", {"type": "arrows", "quantity": 20}),
        ("Arrows (40)", {"type": "arrows", "quantity": 40}),
        ("torches 5", {"type": "torch", "quantity": 5}),
        ("Gem (1,000 gp) (2)", {"type": "gem-1000", "quantity": 2}),
        ("20 bolts", {"name": "Crossbow bolts", "quantity": 20}),
        ("50 ft. of silk rope", {"type": "rope-silk", "quantity": 1}),
        ("Rope, silk (50 ft)", {"type": "rope-silk", "quantity": 1}),
        ("10-foot pole", {"name": "10-foot pole", "quantity": 1}),
        ("5 days of rations", {"name": "Trail rations", "quantity": 5}),
        ("three torches", {"type": "torch", "quantity": 3}),
        ("spellbook", {"name": "Wizard's spellbook"}),
        ("mw thieves tools", {"name": "Masterwork thieves' tools"}),
        ("dagger (my father's)", {"type": "dagger", "notes": "my father's"}),
        ("2 healing belts", {"type": "custom", "name": "Healing belts", "quantity": 2}),
        ("ring of protection +9", {"type": "custom"}),
    ],
)
def test_an_item_is_read_with_its_count_and_magic(book, typed, fields):
    (entry,) = gear_entries(book, typed)
    gear = read_item(book, entry.text).gear
    assert {name: getattr(gear, name) for name in fields} == fields


def test_a_list_is_split_outside_brackets_and_numbers_and_keeps_its_headings():
    text = "• one (a, b); 1,200 gp\r\n\r\nWizard:\n1. two,, three.\n2nd—four"
    assert entries(text) == [
        Entry("one (a, b)"),
        Entry("1,200 gp"),
        Entry("two", "Wizard"),
        Entry("three", "Wizard"),
        Entry("four", "2nd"),
    ]


@pytest.mark.parametrize("text", ["a," * (MOST_ENTRIES + 1), "a" * 151, "a\n" * 7000])
def test_a_list_past_a_limit_is_refused(text):
    with pytest.raises(ValueError, match=r"characters|entries"):
        entries(text)


def test_what_its_owner_can_use_is_put_on_and_the_rest_is_packed(book):
    text = "greatsword, 2 daggers, heavy steel shield, full plate, chain shirt\n"
    text += "backpack, torch (in backpack), 12 gp"
    readings = [read_item(book, entry.text) for entry in gear_entries(book, text)]
    loadout = add_readings(book, Loadout(), readings, "medium", {"simple", "light-armor", "shields"})
    assert {gear.name: gear.slot for gear in loadout.items if gear.slot} == {
        "Dagger": "main-hand",
        "Heavy steel shield": "off-hand",
        "Chain shirt": "chestpiece",
    }
    assert sum(gear.quantity for gear in loadout.items if gear.type == "dagger") == 2
    assert [loadout.items[gear.inside].type for gear in loadout.items if gear.inside] == ["backpack"]
    assert loadout.purse == Coins(gp=12)
