"""Casting the shipped spells. Every expected figure is worked out from the spell's text in the SRD."""

from dataclasses import replace
from random import Random

import pytest

from characters.rules.book.spell_numbers import SpellRoll
from characters.rules.book.words import SCHOOLS
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.roller import Roller
from characters.rules.playing.spell_results import Save, spell_result

MINUTE, HOUR, DAY = 10, 600, 14_400


class Lowest(Random):
    """Every die comes up 1."""

    def random(self):
        return 0.0


def cast(book, key, level, *metamagic, **typed):
    typed = {name.replace("_", "-"): number for name, number in typed.items()}
    return spell_result(book, book.spells[key], level, metamagic, Roller(Lowest(), typed))


def written(dice):
    return (
        f"{dice.count}d{dice.sides}{f'+{dice.plus}' if dice.plus else ''}" if dice.count else str(dice.plus)
    )


def dice_of(result):
    return ", ".join(" ".join(written(rolled.dice) for rolled in roll.each) for roll in result.rolls)


def lowest_caster_level(book, spell):
    levels = [max(2 * level - 1, 1) for level in spell.domains.values()]
    for row in book.classes.values():
        if (level := spell.levels.get(row.spell_list)) is not None:
            first = next(at.level for at in row.levels if at.slots[level : level + 1] not in ((), (None,)))
            levels.append(first // 2 if row.half_caster_level else first)
    return min(levels)


# The spell, its lowest caster level, and its dice and rounds at that level and at 20th.
CASES = [
    ("break-enchantment", 7, "1d20+7", 0, "1d20+15", 0),
    ("dispel-magic", 5, "1d20+5", 0, "1d20+10", 0),
    ("endure-elements", 1, "", DAY, "", DAY),
    ("fire-trap", 3, "1d4+3", None, "1d4+20", None),
    ("glyph-of-warding", 5, "2d8", None, "5d8", None),
    ("protection-from-energy", 5, "60", 50 * MINUTE, "120", 200 * MINUTE),
    ("shield", 1, "", MINUTE, "", 20 * MINUTE),
    ("spell-turning", 13, "1d4+6", 130 * MINUTE, "1d4+6", 200 * MINUTE),
    ("stoneskin", 7, "70", 70 * MINUTE, "150", 200 * MINUTE),
    ("acid-arrow", 3, "2d4", 2, "2d4", 7),
    ("acid-splash", 1, "1d3", 0, "1d3", 0),
    ("black-tentacles", 7, "1d20+15, 1d6+4", 7, "1d20+28, 1d6+4", 20),
    ("cure-minor-wounds", 1, "1", 0, "1", 0),
    ("cure-light-wounds", 1, "1d8+1", 0, "1d8+5", 0),
    ("cure-serious-wounds", 5, "3d8+5", 0, "3d8+15", 0),
    ("cure-critical-wounds-mass", 15, "4d8+15", 0, "4d8+20", 0),
    ("heal", 11, "110, 99", 0, "150, 99", 0),  # and all ability damage, of which 99 is the most
    ("heal-mass", 17, "170, 99", 0, "200, 99", 0),
    ("heroes-feast", 11, "1d8+5", 12 * HOUR, "1d8+10", 12 * HOUR),
    ("insect-plague", 9, "3", 9 * MINUTE, "6", 20 * MINUTE),
    ("mage-armor", 1, "", HOUR, "", 20 * HOUR),
    ("mount", 1, "", 2 * HOUR, "", 40 * HOUR),
    ("summon-monster-iii", 5, "1d3, 1d4+1", 5, "1d3, 1d4+1", 20),
    ("augury", 3, "1d100, 73", 0, "1d100, 90", 0),
    ("detect-magic", 1, "", MINUTE, "", 20 * MINUTE),
    ("guidance", 1, "", MINUTE, "", MINUTE),
    ("prying-eyes", 9, "1d4+9", 9 * HOUR, "1d4+20", 20 * HOUR),
    ("true-strike", 1, "", 2, "", 2),  # this round and the next
    ("vision", 13, "1d20+13", 0, "1d20+20", 0),
    ("aid", 3, "1d8+3", 3 * MINUTE, "1d8+10", 20 * MINUTE),
    ("bless", 1, "", MINUTE, "", 20 * MINUTE),
    ("calm-animals", 1, "2d4+1", MINUTE, "2d4+20", 20 * MINUTE),
    ("charm-monster-mass", 15, "30", 15 * DAY, "40", 20 * DAY),
    ("daze", 1, "", 1, "", 1),
    ("heroism-greater", 11, "11", 11 * MINUTE, "20", 20 * MINUTE),
    ("hold-person", 3, "", 3, "", 20),
    ("sleep", 1, "4", MINUTE, "4", 20 * MINUTE),
    ("touch-of-idiocy", 3, "1d6", 30 * MINUTE, "1d6", 200 * MINUTE),
    ("burning-hands", 1, "1d4", 0, "5d4", 0),
    ("call-lightning", 5, "3d6, 3d10, 5", 5 * MINUTE, "3d6, 3d10, 10", 20 * MINUTE),
    ("cone-of-cold", 9, "9d6", 0, "15d6", 0),
    ("divine-power", 7, "7", 7, "20", 20),
    ("fireball", 5, "5d6", 0, "10d6", 0),
    ("flame-blade", 3, "1d8+1", 3 * MINUTE, "1d8+10", 20 * MINUTE),
    ("flame-strike", 7, "7d6", 0, "15d6", 0),
    ("holy-smite", 7, "3d8, 7d6", 0, "5d8, 10d6", 0),
    ("ice-storm", 7, "3d6, 2d6", 1, "3d6, 2d6", 1),
    ("magic-missile", 1, "1d4+1", 0, "1d4+1 1d4+1 1d4+1 1d4+1 1d4+1", 0),
    ("polar-ray", 15, "15d6", 0, "20d6", 0),
    ("scorching-ray", 3, "4d6", 0, "4d6 4d6 4d6", 0),
    ("searing-light", 5, "2d8, 5d6, 5d8, 2d6", 0, "5d8, 10d6, 10d8, 5d6", 0),
    ("spiritual-weapon", 3, "1d8+1", 3, "1d8+5", 20),
    ("wall-of-fire", 7, "2d6+7, 2d4, 1d4", 7, "2d6+20, 2d4, 1d4", 20),
    ("hypnotic-pattern", 3, "2d4+3", 2, "2d4+10", 2),
    ("invisibility-greater", 7, "", 7, "", 20),
    ("mirror-image", 3, "1d4+1", 3 * MINUTE, "1d4+6", 20 * MINUTE),
    ("phantasmal-killer", 7, "3d6", 0, "3d6", 0),
    ("scintillating-pattern", 15, "15", 2, "20", 2),
    ("seeming", 9, "", 12 * HOUR, "", 12 * HOUR),
    ("silent-image", 1, "", None, "", None),
    ("circle-of-death", 11, "11d4", 0, "20d4", 0),
    ("enervation", 7, "1d4", 0, "1d4", 0),
    ("eyebite", 11, "", 3, "", 6),
    ("false-life", 3, "1d10+3", 3 * HOUR, "1d10+10", 20 * HOUR),
    ("finger-of-death", 13, "3d6+13", 0, "3d6+20", 0),
    ("harm", 11, "110", 0, "150", 0),
    ("horrid-wilting", 15, "15d6, 15d8", 0, "20d6, 20d8", 0),
    ("inflict-moderate-wounds", 3, "2d8+3", 0, "2d8+10", 0),
    ("ray-of-enfeeblement", 1, "1d6", MINUTE, "1d6+5", 20 * MINUTE),
    ("vampiric-touch", 5, "2d6", HOUR, "10d6", HOUR),
    ("barkskin", 3, "", 30 * MINUTE, "", 200 * MINUTE),
    ("disintegrate", 11, "22d6, 5d6", 0, "40d6, 5d6", 0),
    ("gaseous-form", 5, "", 10 * MINUTE, "", 40 * MINUTE),
    ("goodberry", 1, "2d4", DAY, "2d4", 20 * DAY),
    ("haste", 5, "", 5, "", 20),
    ("heat-metal", 3, "1d4, 2d4", 7, "1d4, 2d4", 7),
    ("rusting-grasp", 7, "1d6, 3d6+7", 7, "1d6, 3d6+15", 20),
    ("virtue", 1, "1", MINUTE, "1", MINUTE),
    ("arcane-mark", 1, "", None, "", None),
    ("prestidigitation", 1, "", HOUR, "", HOUR),
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[0])
def test_dice_and_duration_at_both_ends(book, case):
    key, level, *expected = case
    low, high = cast(book, key, level), cast(book, key, 20)
    assert [dice_of(low), low.rounds, dice_of(high), high.rounds] == expected


def test_the_cases_cover_every_school(book):
    assert {book.spells[key].school for key, *_ in CASES} == {*SCHOOLS, "universal"}


@pytest.mark.parametrize("metamagic", [(), ("empower-spell", "maximize-spell", "extend-spell")])
def test_every_spell_can_be_cast_at_its_lowest_level_and_at_20th(book, metamagic):
    for spell in book.spells.values():
        low, high = (cast(book, spell.key, at, *metamagic) for at in (lowest_caster_level(book, spell), 20))
        assert (low.rounds or 0) <= (high.rounds or 0), spell.key
        assert bool(low.rounds) == bool(spell.time or spell.time_per_level), spell.key
        for weak, strong in zip(low.rolls, high.rolls, strict=True):
            assert 0 < weak.total <= strong.total, spell.key
        for given in (*low.conditions, *high.conditions):
            assert bool(given.amount) == bool(book.conditions[given.row.condition].amount_max), spell.key


def test_every_buff_with_a_spells_key_is_given_by_that_spell(book):
    for key, condition in book.conditions.items():
        if condition.kind == "buff" and key in book.spells:
            assert key in [row.condition for row in book.spells[key].conditions]


@pytest.mark.parametrize(
    ("key", "counts"),
    [("magic-missile", {2: 1, 3: 2, 8: 4, 9: 5, 11: 5}), ("scorching-ray", {6: 1, 7: 2, 10: 2, 11: 3})],
)
def test_missiles_and_rays_come_at_their_levels(book, key, counts):
    assert {level: len(cast(book, key, level).rolls[0].each) for level in counts} == counts


def test_a_roll_shows_its_dice(book):
    (roll,) = cast(book, "cure-moderate-wounds", 4).rolls
    assert (roll.name, roll.each[0].text) == ("Healing", "2d8 (1, 1) + 4 = 6")


@pytest.mark.parametrize(
    ("metamagic", "total"),
    [
        ((), 13),
        (("empower-spell",), 19),
        (("maximize-spell",), 20),
        (("maximize-spell", "empower-spell"), 26),
    ],
)
def test_empowering_and_maximizing_2d8_plus_4_that_rolled_9(book, metamagic, total):
    assert cast(book, "cure-moderate-wounds", 4, *metamagic, roll_1_1=9).rolls[0].total == total


def test_metamagic_leaves_checks_and_fixed_numbers_alone(book):
    both = ("maximize-spell", "empower-spell")
    assert cast(book, "dispel-magic", 5, *both).rolls[0].total == 6
    assert cast(book, "heal", 11, *both).rolls[0].total == 110


def test_there_are_never_more_than_eight_mirror_images(book):
    assert cast(book, "mirror-image", 20, "maximize-spell").rolls[0].total == 8


@pytest.mark.parametrize(
    ("key", "rounds"), [("haste", 10), ("detect-magic", 50), ("fireball", 0), ("arcane-lock", None)]
)
def test_extending_doubles_only_a_time_that_runs_by_itself(book, key, rounds):
    assert cast(book, key, 5, "extend-spell").rounds == rounds


def test_heightening_counts_each_level_and_stilling_needs_no_gestures(book):
    plain = cast(book, "fireball", 9)
    altered = cast(book, "fireball", 9, "heighten-spell", "heighten-spell", "still-spell")
    assert (plain.heightened, plain.needs_gestures) == (0, True)
    assert (altered.heightened, altered.needs_gestures) == (2, False)
    assert not cast(book, "dimension-door", 9).needs_gestures


def test_a_duration_can_be_rolled_or_typed(book):
    assert cast(book, "ghoul-touch", 3).time_roll.text == "1d6 (1) + 2 = 3"
    assert cast(book, "ghoul-touch", 3, time=5).conditions[0].rounds == 7
    assert cast(book, "control-weather", 13, time=30).rounds == 30 * HOUR


@pytest.mark.parametrize(
    ("key", "level", "expected"),
    [
        ("divine-power", 9, [("divine-power", 0, 9)]),
        ("shield-of-faith", 7, [("shield-of-faith", 7, 7 * MINUTE)]),
        ("bulls-strength-mass", 11, [("bulls-strength", 0, 11 * MINUTE)]),
        ("ray-of-enfeeblement", 6, [("ray-of-enfeeblement", 4, 6 * MINUTE)]),
        ("enervation", 20, [("negative-levels", 1, 15 * HOUR)]),
        ("fear", 7, [("panicked", 0, 7), ("shaken", 0, 1)]),
        ("flare", 1, [("dazzled", 0, MINUTE)]),
        ("flesh-to-stone", 11, [("petrified", 0, None)]),
        ("hideous-laughter", 3, [("hideous-laughter", 0, 3), ("prone", 0, None)]),
    ],
)
def test_conditions_come_with_their_amount_and_time(book, key, level, expected):
    given = cast(book, key, level).conditions
    assert [(each.row.condition, each.amount, each.rounds) for each in given] == expected


@pytest.mark.parametrize(
    ("key", "save", "attack"),
    [
        ("fireball", Save("ref", "half", False), ""),
        ("haste", Save("fort", "negates", True), ""),
        ("slay-living", Save("fort", "partial", False), "touch"),
        ("scorching-ray", None, "ranged-touch"),
    ],
)
def test_saves_and_attacks(book, key, save, attack):
    assert (cast(book, key, 9).save, book.spells[key].attack) == (save, attack)


def test_what_cannot_be_is_refused_with_its_cause(book):
    with pytest.raises(PlayRefused, match="5d6 comes to between 5 and 30, not 31"):
        cast(book, "fireball", 5, roll_1_1=31)
    with pytest.raises(PlayRefused, match="between 1 and 100"):
        cast(book, "fireball", 0)
    with pytest.raises(PlayRefused, match="no feat “juggling”"):
        cast(book, "fireball", 5, "juggling")
    huge = replace(book.spells["fireball"], rolls=(SpellRoll(dice="999d6", dice_every=1),))
    with pytest.raises(PlayRefused, match="at most 1,000 dice"):
        spell_result(book, huge, 20, (), Lowest())
