import pytest

from characters.rules.build import PlayState
from characters.tests.builds import armor, armor_classes, attack, item, main, messages, off, sheet_of


def test_a_weak_halfling_rogue(book):
    sheet = sheet_of(book, "rogue 1", armor("leather"), main("sword-short"), race="halfling", str=6, dex=16)
    assert armor_classes(sheet) == (16, 14, 13)
    assert (attack(sheet).bonuses, attack(sheet).damage) == ([-1], "1d4-2")
    assert sheet.skills["hide"].stat.total == 7


@pytest.mark.parametrize(
    ("held", "strong", "weak"),
    [
        (main("greatsword"), "2d6+4", "2d6-1"),
        (main("longsword", two_handed=True), "1d8+4", "1d8-1"),
        (main("longsword"), "1d8+3", "1d8-1"),
        (main("rapier", two_handed=True), "1d6+3", "1d6-1"),
        (off("sword-short"), "1d6+1", "1d6-1"),
    ],
)
def test_only_a_strength_bonus_is_multiplied_by_the_grip(book, held, strong, weak):
    assert attack(sheet_of(book, "fighter 1", held, str=17)).damage == strong
    assert attack(sheet_of(book, "fighter 1", held, str=8)).damage == weak


@pytest.mark.parametrize(("worn", "expected"), [("leather", [3, 3]), ("breastplate", [1, -3])])
def test_a_rangers_style_is_lost_in_medium_armor(book, worn, expected):
    gear = armor(worn), main("longsword"), off("sword-short")
    style = {"combat-style": ["two-weapon-combat"]}
    sheet = sheet_of(book, "fighter 1/ranger 2", *gear, str=14, dex=12, choices=style)
    assert [each.attack.total for each in sheet.attacks[:2]] == expected


def test_improved_two_weapon_fighting_adds_an_off_hand_attack(book):
    feats = "two-weapon-fighting", "improved-two-weapon-fighting"
    sheet = sheet_of(
        book, "fighter 11", main("longsword"), off("battleaxe"), item("dagger"), dex=17, feats=feats
    )
    assert [each.bonuses for each in sheet.attacks[:3]] == [[7, 2, -3], [7, 2], [11, 6, 1]]


def test_a_double_weapon_can_be_used_as_two(book):
    sheet = sheet_of(book, "fighter 1", main("hammer-gnome-hooked"), race="gnome", str=14)
    ways = [attack(sheet, "hammer", mode) for mode in ("", "double", "other-end")]
    assert [(each.bonuses, each.damage, each.multiplier) for each in ways] == [
        ([4], "1d6+3", 3),
        ([0], "1d6+2", 3),
        ([-4], "1d4+1", 4),
    ]


@pytest.mark.parametrize(("race", "expected"), [("human", -6), ("elf", -2)])
def test_gear_without_proficiency_hinders_attacks(book, race, expected):
    sheet = sheet_of(book, "wizard 1", armor("chain-shirt"), main("longsword"), race=race)
    assert attack(sheet).attack.total == expected
    assert sheet.skills["ride"].stat.total == -2
    assert "Not proficient with Chain shirt." in messages(sheet, "not-proficient")


@pytest.mark.parametrize(("classes", "expected"), [("fighter 1", 1), ("cleric 1", -4)])
def test_familiarity_is_not_proficiency(book, classes, expected):
    assert attack(sheet_of(book, classes, main("waraxe-dwarven"), race="dwarf")).attack.total == expected


def test_a_bastard_sword_is_martial_in_two_hands(book):
    assert attack(sheet_of(book, "fighter 1", main("sword-bastard"))).attack.total == -3
    assert attack(sheet_of(book, "fighter 1", main("sword-bastard", two_handed=True))).attack.total == 1


def test_weapon_finesse(book):
    def first(*gear):
        return attack(sheet_of(book, "fighter 1", *gear, dex=18, feats=["weapon-finesse"]))

    assert (first(main("rapier")).attack.total, first(main("rapier")).damage) == (5, "1d6")
    assert first(main("rapier"), off("shield-heavy-steel")).attack.total == 3
    assert first(main("longsword")).attack.total == 1


def test_a_tower_shield_hinders_even_the_proficient(book):
    sheet = sheet_of(book, "fighter 1", main("longsword"), off("shield-tower"), str=16, dex=18)
    assert (attack(sheet).attack.total, sheet.ac.total, sheet.check_penalty.total) == (2, 16, -10)


@pytest.mark.parametrize(
    ("weapon", "damage"), [("greatsword", "2d6+10"), ("longsword", "1d8+6"), ("sword-short", "1d6+3")]
)
def test_power_attack_by_grip(book, weapon, damage):
    play = PlayState(active={"power-attack": 3})
    line = attack(sheet_of(book, "fighter 4", main(weapon), str=16, feats=["power-attack"], play=play))
    assert (line.bonuses, line.damage) == ([4], damage)


@pytest.mark.parametrize(
    ("classes", "strength", "bonuses"),
    [
        ("fighter 5", 18, [9]),
        ("fighter 6", 18, [10, 5]),
        ("fighter 16", 18, [20, 15, 10, 5]),
        ("wizard 12", 6, [4, -1]),
    ],
)
def test_base_attack_alone_sets_the_number_of_attacks(book, classes, strength, bonuses):
    assert attack(sheet_of(book, classes, main("club"), str=strength)).bonuses == bonuses


def test_a_threat_range_doubles_once(book):
    sword = main("longsword", enhancement=1, abilities=("keen",))
    assert attack(sheet_of(book, "fighter 8", sword)).threat == 17
    assert attack(sheet_of(book, "fighter 8", sword, feats=["improved-critical:longsword"])).threat == 17


def test_an_ability_raises_the_price_but_not_the_bonus(book):
    sheet = sheet_of(
        book, "fighter 1", item("longsword", enhancement=1, abilities=("flaming",)), main("club")
    )
    sword = attack(sheet, "longsword")
    assert (sword.attack.total, sword.damage, sword.extra_damage) == (2, "1d8+1", ["1d6 fire"])
    assert attack(sheet, "club").extra_damage == []
    plate = armor("breastplate", enhancement=1, abilities=("fortification-light",))
    assert sheet_of(book, "fighter 1", plate).ac.total == 16


@pytest.mark.parametrize(
    ("weapon", "strength", "total", "damage"),
    [
        (main("longbow"), 16, 1, "1d8"),
        (main("longbow"), 8, 1, "1d8-1"),
        (main("longbow-composite", strength_rating=2), 16, 1, "1d8+2"),
        (main("longbow-composite", strength_rating=2), 12, -1, "1d8+1"),
        (main("crossbow-light"), 8, 1, "1d8"),
        (main("sling"), 16, 1, "1d4+3"),
        (main("javelin"), 16, 1, "1d6+3"),
    ],
)
def test_strength_and_ranged_weapons(book, weapon, strength, total, damage):
    line = attack(sheet_of(book, "fighter 1", weapon, str=strength))
    assert (line.attack.total, line.damage) == (total, damage)


def test_a_halfling_throws_well(book):
    sheet = sheet_of(book, "rogue 1", main("dagger"), item("sling"), race="halfling", dex=14)
    lines = attack(sheet, "dagger"), attack(sheet, "dagger", "thrown"), attack(sheet, "sling")
    assert [line.attack.total for line in lines] == [1, 4, 4]


def test_a_weapon_of_the_wrong_size_takes_a_penalty_and_another_grip(book):
    line = attack(sheet_of(book, "fighter 1", main("longsword", size="medium"), race="halfling", str=14))
    assert (line.attack.total, line.damage) == (2, "1d8+3")


@pytest.mark.parametrize(
    ("level", "bonuses", "dice"),
    [
        (1, [-2, -2], "1d6"),
        (8, [5, 5, 0], "1d10"),
        (11, [8, 8, 8, 3], "1d10"),
        (20, [15, 15, 15, 10, 5], "2d10"),
    ],
)
def test_flurry_follows_the_monks_table(book, level, bonuses, dice):
    flurry = attack(sheet_of(book, f"monk {level}"), "unarmed", "flurry")
    assert (flurry.bonuses, flurry.damage) == (bonuses, dice)


@pytest.mark.parametrize(("level", "dice"), [(1, "1d4"), (8, "1d8"), (12, "1d10"), (16, "2d6"), (20, "2d8")])
def test_a_small_monk_deals_less(book, level, dice):
    assert attack(sheet_of(book, f"monk {level}", race="gnome")).damage == dice


def test_a_flurry_adds_plain_strength_and_needs_no_armor(book):
    sheet = sheet_of(book, "monk 1", main("quarterstaff"), str=14)
    assert (attack(sheet, "staff").damage, attack(sheet, "staff", "flurry").damage) == ("1d6+3", "1d6+2")
    assert not [each for each in sheet_of(book, "monk 1", armor("padded")).attacks if each.mode == "flurry"]


def test_a_created_weapon_adds_its_attack_value(book):
    assert attack(sheet_of(book, "wizard 1", main("custom-weapon", attack=3))).attack.total == 3


def test_a_plus_in_the_dice_joins_the_damage_bonus(book):
    sheet = sheet_of(book, "fighter 1", main("custom-weapon", damage="1d6+1"), str=16)
    assert attack(sheet).damage == "1d6+4"


def test_weapon_feats_reach_a_composite_bow(book):
    feats = "weapon-focus:longbow", "weapon-specialization:longbow", "point-blank-shot", "far-shot"
    line = attack(sheet_of(book, "fighter 4", main("longbow-composite", masterwork=True), feats=feats))
    assert (line.attack.total, line.damage, line.range_ft) == (6, "1d8+2", 165)


def test_bracers_of_archery_give_proficiency_or_a_bonus(book):
    gear = main("longbow"), item("bracers-of-archery-greater", "arms")
    lines = [attack(sheet_of(book, classes, *gear)) for classes in ("cleric 2", "fighter 1")]
    assert [(line.attack.total, line.damage) for line in lines] == [(1, "1d8"), (3, "1d8+1")]


def test_materials_work_as_the_weapon_or_armor_they_make(book):
    assert attack(sheet_of(book, "fighter 1", main("dagger", material="alchemical-silver"))).damage == "1d4-1"
    sword = main("longsword", material="adamantine")
    assert sheet_of(book, "fighter 1", sword, armor("breastplate")).damage_reduction == []
    assert sheet_of(book, "fighter 1", armor("breastplate", material="adamantine")).damage_reduction == [
        "2/—"
    ]


@pytest.mark.parametrize(
    ("classes", "race", "weapon", "bonus"),
    [
        ("fighter 1", "human", "holy-avenger", 2),
        ("paladin 1", "human", "holy-avenger", 5),
        ("fighter 1", "human", "dwarven-thrower", 2),
        ("fighter 1", "dwarf", "dwarven-thrower", 3),
    ],
)
def test_a_weapons_own_effects_ask_who_wields_it(book, classes, race, weapon, bonus):
    line = attack(sheet_of(book, classes, main(weapon), race=race))
    assert (line.attack.total, line.damage) == (1 + bonus, f"1d8+{bonus}")
    assert [part.value for part in line.attack.parts if part.type == "enhancement"] == [bonus]


def test_a_throwing_weapon_can_be_thrown(book):
    sword = main("longsword", enhancement=1, abilities=("throwing",))
    thrown = attack(sheet_of(book, "fighter 1", sword, dex=14), "longsword", "thrown")
    assert (thrown.attack.total, thrown.range_ft) == (4, 10)


def test_a_bashing_shield_hits_as_a_larger_magic_weapon(book):
    bash = attack(
        sheet_of(book, "fighter 1", off("shield-heavy-steel", enhancement=3, abilities=("bashing",))),
        "",
        "bash",
    )
    assert (bash.attack.total, bash.damage) == (2, "1d8+1")


def test_a_switch_stops_working_without_its_feat(book):
    play = PlayState(active={"power-attack": 3})
    assert attack(sheet_of(book, "fighter 4", main("longsword"), str=16, play=play)).damage == "1d8+3"
