"""Effects on a bare line, and bonuses that count against only some attackers."""

import pytest

from characters.fights.bare import BareLine
from characters.fights.tests.table import foe
from characters.fights.tests.test_blows import SWORD, caster
from characters.generator.monsters import make_monster

NUMBERS = {"ac": 16, "touch": 12, "flat_footed": 14, "fort": 3, "ref": 2, "will": 1}


@pytest.mark.parametrize(
    ("keys", "armor", "saves", "attack"),
    [
        (["shaken"], (16, 12, 14), (1, 0, -1), (-2, 0)),
        (["stunned"], (12, 8, 12), (3, 2, 1), (0, 0)),
        (["entangled"], (14, 10, 14), (3, 0, 1), (-2, 0)),
        (["haste"], (17, 13, 14), (3, 3, 1), (1, 0)),
        (["haste", "slow"], (16, 12, 14), (3, 2, 1), (0, 0)),
        (["rage"], (14, 10, 12), (5, 2, 3), (2, 2)),
        (["bless", "heroism"], (16, 12, 14), (5, 4, 3), (2, 0)),
    ],
)
def test_effects_change_a_bare_lines_numbers(book, keys, armor, saves, attack):
    line = BareLine(**NUMBERS, effects=dict.fromkeys(keys))
    summary = line.summary(book)
    assert (summary.armor.usual, summary.armor.touch, summary.armor.flat_footed) == armor
    assert (tuple(summary.saves.values()), line.attack_changes(book)) == (saves, attack)


@pytest.mark.slow
def test_no_effect_makes_an_unknown_number_known(book):
    for key in (*book.conditions, "spell:charm-person"):
        line = BareLine(effects={key: 3})
        summary = line.summary(book)
        assert {summary.armor.usual, summary.hp, *summary.saves.values()} == {None}, key
        assert len(line.attack_changes(book)) == 2


def test_a_bare_line_fights_with_its_effects_until_they_end(table, dice):
    table.post("add", name="Orc", count=2, hp=5, ac=13, will=0, attack="+4", dice="2d4 + 4")
    table.start()
    table.tick("Orc 1", do="switch-on", key="rage")
    table.tick("Orc 2", do="switch-on", key="prone")
    assert "16 hits AC 9 for 12" in table.attack("Orc 1", "Orc 2")
    table.tick("Orc 1", do="save", save="will", dc=12)
    assert "= 12, saved" in table.said
    table.post("do/switch-off", of=table.rows["Orc 1"].id, key="rage")
    assert (table.rows["Orc 1"].summary.armor.usual, table.rows["Orc 1"].line.ac) == (13, 13)


@pytest.mark.parametrize(("alignment", "ac"), [("ce", 16), ("n", 14)])
def test_protection_from_evil_counts_against_an_evil_attacker(table, dice, alignment, ac):
    attacker = foe(items=SWORD)
    attacker.build.alignment = alignment
    table.add(attacker)
    table.start(Grask=20, Ann=10)
    table.tick("Ann", do="switch-on", key="protection-from-evil")
    table.tick("Ann", do="switch-on", key="protection-from-chaos")  # both deflect, so they do not add up
    dice[20] = 15
    page = table.attack("Grask", "Ann")
    assert f"20 hits flat-footed AC {ac}" in page
    assert ("Mind its AC" in page) is (alignment == "n")


@pytest.mark.parametrize(("alignment", "effects"), [("le", {"shaken"}), ("n", {"frightened"})])
def test_protection_from_evil_helps_a_save_against_an_evil_caster(table, dice, alignment, effects):
    hexer = caster("cause-fear", 1)
    hexer.build.alignment = alignment
    table.add(hexer)
    table.start(Hex=90)
    table.tick("Ann", do="switch-on", key="protection-from-evil")
    table.post(f"as/{table.rows['Hex'].id}/play/spells", key="cast wizard 0 cause-fear")
    dice[20] = 12  # against DC 14
    table.tick("Ann", blow=table.blow)
    assert table.effects("Ann").keys() == {"protection-from-evil", *effects}


def test_a_dwarf_dodges_a_giant_unless_flat_footed(table, dice, book):
    table.add(foe("Dain", race="dwarf"), make_monster(book, "ogre", seed=1))
    ogre = next(name for name in table.rows if name not in ("Dain", "Ann"))
    table.start(**{"Ann": 30, "Dain": 20, ogre: 10})
    assert "flat-footed AC 14" in table.attack(ogre, "Dain", roll="attack::Greatclub")
    table.next()
    assert "18 misses AC 20" in table.attack(ogre, "Dain", roll="attack::Greatclub")


def test_a_bare_line_gains_no_bonus_of_a_race_or_class(book):
    summary = BareLine(**NUMBERS, effects={"shaken": 2}).summary(book)
    assert not summary.armor_parts and not any(save.notes for save in summary.save_parts.values())
