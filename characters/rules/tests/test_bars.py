"""The SRD's list of conditions, and the skills and weapons that they rule out."""

import pytest

from characters.rules.tests.playing import on
from characters.tests.builds import armor, attack, item, main, off, sheet_of

CONDITIONS = """ability-damaged ability-drained blinded blown-away checked confused cowering dazed dazzled
dead deafened disabled dying negative-levels entangled exhausted fascinated fatigued flat-footed frightened
grappling helpless incorporeal invisible knocked-down nauseated panicked paralyzed petrified pinned prone
shaken sickened stable staggered stunned turned unconscious"""
WEAPONS = ("longsword", "dagger", "longbow", "crossbow-light", "shuriken")


def test_each_condition_has_a_row_and_a_state_is_no_switch(book):
    assert set(CONDITIONS.split()) <= book.conditions.keys()
    assert {"dead", "disabled", "dying", "staggered"}.isdisjoint(sheet_of(book).switches)


@pytest.mark.parametrize("switch", ["rage", "rage-spell"])
def test_rage_rules_out_the_patient_skills(book, switch):
    skills = sheet_of(book, "barbarian 1", play=on(switch)).skills
    allowed = {
        key for key, line in skills.items() if not line.barred and line.skill.ability not in ("", "wis")
    }
    assert allowed == {"balance", "escape-artist", "intimidate", "ride", "climb", "jump", "swim"}
    assert not skills["spot"].barred
    assert skills["hide"].stat.notes == [f"ruled out ({book.conditions[switch].name})"]


@pytest.mark.parametrize(
    ("switches", "barred"),
    [
        ([], set()),
        (["prone"], {"longbow", "dagger thrown"}),
        (["knocked-down"], {"longbow", "dagger thrown"}),
        (["solid-fog"], {"longbow", "crossbow-light", "shuriken", "dagger thrown"}),
        (["grappling"], {"longsword", "longbow", "crossbow-light", "shuriken", "dagger thrown"}),
        (["grappling", "prone"], {"longsword", "longbow", "crossbow-light", "shuriken", "dagger thrown"}),
    ],
)
def test_weapon_limits(book, switches, barred):
    sheet = sheet_of(book, "fighter 1", *map(item, WEAPONS), play=on(*switches))
    assert {f"{WEAPONS[each.index]} {each.mode}".strip() for each in sheet.attacks if each.barred} == barred


def test_a_grappler_fights_with_one_weapon(book):
    sheet = sheet_of(book, "fighter 1", main("dagger"), off("kukri"), play=on("grappling"))
    assert attack(sheet, "dagger").bonuses == [1 - 4]


def test_the_wind_leaves_one_prone_once(book):
    sheet = sheet_of(book, play=on("prone", "knocked-down", "blown-away"))
    assert attack(sheet, "unarmed").bonuses == [1 - 4]


def test_only_the_undead_are_turned(book):
    assert sheet_of(book, play=on("turned")).suspended == {"turned": "works only on the undead type"}


@pytest.mark.parametrize(
    ("switches", "ac"),
    [
        (["barkskin 3"], 10 + 5 + 2 + 2),
        (["barkskin 3", "gaseous-form"], 10),
        (["mage-armor", "shield", "gaseous-form"], 10 + 4 + 4),
        (["irresistible-dance"], 10 + 5 - 4),
    ],
)
def test_armor_that_stops_nothing(book, switches, ac):
    gear = armor("breastplate"), off("shield-heavy-steel")
    assert sheet_of(book, "fighter 1", *gear, str=18, play=on(*switches)).ac.total == ac


def test_no_combat_expertise_under_the_rage_spell(book):
    play = on("combat-expertise 2", "rage-spell")
    assert sheet_of(book, "fighter 4", int=13, feats=["combat-expertise"], play=play).ac.total == 10 - 2
