"""The phrases in a special ability's row, and that every shipped row can be run."""

import pytest

from characters.rules.book.special_faults import special_faults
from characters.rules.book.special_terms import SpellLike, read_harm, read_spells, read_summons, rules_named
from characters.rules.book.specials import SpecialAbility, filled
from characters.rules.book.spell_numbers import SpellCondition, SpellRoll


def test_every_shipped_row_can_be_run(book):
    faults = []
    for owned in book.specials.values():
        for key, rows in owned.items():
            faults += [(key, row.kind, fault) for row in rows for fault in special_faults(book, row).items()]
            names = [filled(row).name for row in rows if row.kind != "spell-like"]
            faults += [(key, name, "repeated") for name in set(names) if names.count(name) > 1]
            summoned = (read_summons(each).creature for row in rows for each in row.summons)
            faults += [(key, each, "no such creature") for each in summoned if each not in book.creatures]
    assert faults == []


@pytest.mark.parametrize(
    ("text", "harm"),
    [
        ("6d6 fire", SpellRoll(dice="6d6", types=("fire",))),
        (" 2D8 + 1  Acid damage", SpellRoll(dice="2d8+1", types=("acid",))),
        ("1d6 Constitution", SpellRoll(kind="ability-damage", dice="1d6", types=("con",))),
        ("1 wis drain", SpellRoll(kind="ability-drain", dice="1", types=("wis",))),
        ("2 negative levels", SpellRoll(kind="negative-levels", dice="2")),
        ("Shaken for 4d6 rounds (5 HD)", SpellCondition(condition="shaken", time="4d6", case="5 HD")),
        ("asleep 2d6x10 minutes", SpellCondition(condition="asleep", time="2d6", time_unit="ten-minutes")),
        ("petrified", SpellCondition(condition="petrified", stays=True)),
    ],
)
def test_harm_is_read_as_people_type_it(text, harm):
    assert read_harm(text) == harm


def test_a_row_tells_which_rules_it_needs():
    row = SpecialAbility(inflicts=("1d6", "dazed 1 round"), spells="at will: fly", summons=("1 wolf",))
    assert list(rules_named(row)) == [("condition", "dazed"), ("spell", "fly"), ("creature", "wolf")]


def test_one_row_holds_a_whole_list_of_spells():
    text = "At will—fly (self only; slowly), Darkness;\n3/day from 5 HD: poison (CL 6, level 4); 1/week: wish"
    assert read_spells(text) == [
        SpellLike("fly", remark="self only; slowly"),
        SpellLike("darkness"),
        SpellLike("poison", 3, from_hit_dice=5, caster_level=6, level=4),
        SpellLike("wish", 1, "week"),
    ]


@pytest.mark.parametrize(
    ("fields", "column", "words"),
    [
        ({"kind": "poison", "inflicts": ("1d6 fier",)}, "inflicts", "“fier” is not a kind of harm"),
        ({"kind": "gaze", "inflicts": ("stoned",)}, "inflicts", "There is no condition “stoned”"),
        ({"kind": "breath-weapon", "inflicts": ("2d6",)}, "area", "Breath weapon needs this"),
        ({"kind": "pounce", "recharge": "soon"}, "recharge", "is not a time"),
        ({"kind": "rend", "inflicts": ("1d6 con",)}, "inflicts", "that Strength adds to"),
        ({"kind": "spell-like", "spells": "fly"}, "spells", "how often"),
        ({"kind": "spell-like", "spells": "at will: flie"}, "spells", "There is no spell “flie”"),
        ({"kind": "summon", "summons": ("1 imp 300%",)}, "summons", "any chance"),
        ({"kind": "pounce", "spells": "at will: fly"}, "spells", "spell-like"),
        ({"name": "Glow"}, "text", "needs this"),
    ],
)
def test_a_row_that_cannot_be_run_names_its_column(book, fields, column, words):
    assert words in special_faults(book, SpecialAbility(**fields))[column]
