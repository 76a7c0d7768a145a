from contextlib import suppress

import pytest

from characters.formats.character_file import write_character
from characters.rules.compute import compute_sheet
from characters.rules.spell_items import spell_item
from characters.tests.builds import character
from inventory.goods.pricing import price_cp, sale_cp, value_cp


@pytest.mark.parametrize(
    ("kind", "spell", "caster_level", "gp"),
    [
        ("potion", "cure-light-wounds", None, 50),
        ("potion", "bless-weapon", None, 100),
        ("potion", "restoration-lesser", None, 300),
        ("potion", "undetectable-alignment", None, 300),
        ("potion", "heroism", None, 750),
        ("potion", "neutralize-poison", None, 750),
        ("potion", "good-hope", None, 1050),
        ("potion", "barkskin", 12, 1200),
        ("potion", "shield-of-faith", 18, 900),
        ("potion", "magic-vestment", 20, 3000),
        ("scroll", "light", None, 12.5),
        ("scroll", "confusion-lesser", None, 50),
        ("scroll", "identify", None, 125),
        ("scroll", "fireball", None, 375),
        ("scroll", "glibness", None, 525),
        ("scroll", "animate-dead", None, 625),
        ("scroll", "stoneskin", None, 950),
        ("scroll", "commune", None, 1625),
        ("scroll", "limited-wish", None, 3775),
        ("scroll", "raise-dead", None, 6125),
        ("scroll", "wish", None, 28825),
        ("wand", "detect-magic", None, 375),
        ("wand", "cure-light-wounds", None, 750),
        ("wand", "hold-person", None, 4500),
        ("wand", "fireball", 10, 22500),
        ("wand", "holy-smite", 8, 24000),
        ("wand", "restoration", None, 26000),
        ("wand", "stoneskin", None, 33500),
    ],
)
def test_prices_match_the_srd_tables(book, kind, spell, caster_level, gp):
    assert price_cp(spell_item(book, kind, spell, caster_level), book.catalogue) == gp * 100


@pytest.mark.parametrize(
    ("spell", "maker", "levels", "gp"),
    [
        ("cure-light-wounds", "bard", (1, 2), 50),
        ("cure-serious-wounds", "bard", (3, 7), 525),
        ("fireball", "sorcerer", (3, 6), 450),
        ("restoration-lesser", "paladin", (1, 2), 50),
        ("barkskin", "ranger", (2, 4), 200),
        ("stoneskin", "druid", (5, 9), 1375),
        ("fly", "cleric", (3, 5), 375),
    ],
)
def test_a_scroll_follows_its_makers_class(book, spell, maker, levels, gp):
    scroll = spell_item(book, "scroll", spell, class_key=maker)
    assert (scroll.spell_level, scroll.caster_level) == levels
    assert price_cp(scroll, book.catalogue) == gp * 100


@pytest.mark.parametrize("holder", ["wizard 1", "wizard 9"])
def test_mi_4_a_wand_keeps_its_own_caster_level(book, holder):
    data = character(book, holder)
    data.loadout.items.append(spell_item(book, "wand", "magic-missile", 5))
    file = write_character(book, data, compute_sheet(book, data))
    (wand,), (worth,) = file["items"], file["sheet"]["items"]
    assert (wand["caster_level"], wand["charges"], worth["price_cp"]) == (5, 50, 375_000)
    assert "three at 5" in book.spells["magic-missile"].summary


def test_in_10_a_wand_is_worth_its_charges(book):
    wand = spell_item(book, "wand", "cure-light-wounds")
    wand.charges = 20
    assert (value_cp(wand, book.catalogue), sale_cp(wand, book.catalogue)) == (30_000, 15_000)


@pytest.mark.parametrize(
    ("request_", "name"),
    [
        (("wand", "magic-missile"), "Wand of magic missile"),
        (("wand", "magic-missile", 5), "Wand of magic missile (CL 5)"),
        (("scroll", "summon-monster-iv"), "Scroll of summon monster IV"),
        (("potion", "bulls-strength"), "Potion of bull's strength"),
        (("potion", "magic-weapon-greater"), "Oil of greater magic weapon"),
    ],
)
def test_items_are_named_for_their_spell(book, request_, name):
    assert spell_item(book, *request_).name == name


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        (("ring", "light"), "not in “ring”"),
        (("wand", "zap"), "no spell “zap”"),
        (("wand", "light", None, "jester"), "no class “jester”"),
        (("wand", "fireball", None, "fighter"), "No fighter can cast fireball"),
        (("wand", "teleport"), "up to level 4, and teleport is level 5"),
        (("potion", "stoneskin"), "up to level 3, and stoneskin is level 4"),
        (("potion", "fireball"), "cannot be made into a potion"),
        (("potion", "shield"), "cannot be made into a potion"),
        (("wand", "fireball", 4), "from 5 to 20"),
        (("wand", "fireball", 21), "from 5 to 20"),
        (("scroll", "light", 0), "from 1 to 20"),
    ],
)
def test_an_impossible_item_is_refused_with_the_reason(book, request_, reason):
    with pytest.raises(ValueError, match=reason):
        spell_item(book, *request_)


def test_every_spell_makes_a_scroll_and_every_marked_one_a_potion(book):
    potions = set()
    for key in book.spells:
        assert price_cp(spell_item(book, "scroll", key), book.catalogue) >= 1250
        with suppress(ValueError):
            potions.add(spell_item(book, "potion", key).spell)
    assert potions == {key for key, spell in book.spells.items() if spell.potion}
