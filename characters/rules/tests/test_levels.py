import pytest

from characters.rules.book.words import ABILITIES
from characters.rules.build import FeatPick, Level
from characters.rules.compute import compute_sheet
from characters.rules.levels.standing import Standing
from characters.tests.builds import character, item, messages, saves, sheet_of


def standing(book, race="human", alignment="", **scores):
    return Standing(book, race, dict.fromkeys(ABILITIES, 10) | scores, alignment)


def test_a_half_rank_adds_nothing(book):
    sheet = sheet_of(book, "fighter 2", dex=16, skills={"tumble": 5})
    assert (sheet.skills["tumble"].ranks, sheet.skills["tumble"].stat.total) == (2.5, 5)
    assert not messages(sheet, "skill-ranks")
    assert messages(sheet_of(book, "fighter 2", skills={"tumble": 6}), "skill-ranks")


def test_any_class_raises_the_cap_but_the_level_sets_the_price(book):
    rogue = standing(book)
    rogue.begin_level("rogue")
    rogue.spend("tumble", 4)
    rogue.begin_level("fighter")
    assert (rogue.max_ranks("tumble"), rogue.room_in("tumble")) == (5, 2)
    rogue.spend("tumble", 2)
    assert rogue.ranks["tumble"] == 5


def test_an_intelligence_increase_counts_from_its_own_level(book):
    wizard, points = standing(book, "elf", int=15), []
    for level in range(1, 6):
        wizard.begin_level("wizard", "int" if level == 4 else None)
        points.append(wizard.skill_points)
    assert points == [16, 4, 4, 5, 5]


def test_a_headband_gives_no_skill_points(book):
    worn = sheet_of(book, "wizard 1", item("headband-of-intellect-6", "helmet"), race="elf")
    assert "Level 1: 8 skill points left to spend." in messages(worn, "unspent")


def test_the_least_intelligence_skill_points_and_hit_points(book):
    assert standing(book, "half-orc", int=4).scores["int"] == 3
    for race, base, expected in (("half-orc", 8, [4, 1]), ("human", 6, [8, 2])):
        fighter, points = standing(book, race, int=base), []
        for _ in expected:
            fighter.begin_level("fighter")
            points.append(fighter.skill_points)
        assert points == expected
    data = character(book, "wizard 2", con=6)
    data.build.levels[1].hit_die = 1
    assert compute_sheet(book, data).hp.total == 2 + 1


@pytest.mark.parametrize(
    ("classes", "feats", "refused"),
    [
        ("rogue 1", ["weapon-finesse"], "Weapon Finesse needs base attack +1"),
        ("rogue 1", ["weapon-focus:dagger"], "Weapon Focus (dagger) needs base attack +1"),
        ("fighter 1", ["weapon-finesse"], ""),
        ("fighter 1", ["weapon-focus:dagger"], ""),
        ("fighter 1", ["weapon-focus:whip"], "needs proficiency with whip"),
        ("fighter 1", ["cleave"], "needs Power Attack"),
    ],
)
def test_a_feat_needs_its_prerequisites(book, classes, feats, refused):
    found = messages(sheet_of(book, classes, feats=feats, str=14), "prerequisite")
    assert [refused in message for message in found] == [True] * bool(refused)


@pytest.mark.parametrize(("classes", "legal"), [("fighter 3/barbarian 3", False), ("fighter 4", True)])
def test_weapon_specialization_needs_four_fighter_levels(book, classes, legal):
    data = character(book, classes)
    data.build.levels[0].feats = [FeatPick("weapon-focus", "longsword")]
    data.build.levels[-1].feats = [
        FeatPick("weapon-specialization", "longsword", "class" if legal else "level")
    ]
    assert bool(messages(compute_sheet(book, data), "prerequisite", "feat-slot")) != legal


def test_a_monks_bonus_feat_needs_no_prerequisites(book):
    data = character(book, "monk 1")
    data.build.levels[0].feats = [FeatPick("stunning-fist", None, "class")]
    assert not messages(compute_sheet(book, data), "prerequisite", "feat-slot")
    assert messages(sheet_of(book, "monk 1", feats=["stunning-fist"]), "prerequisite")


def test_feats_of_one_level_may_come_in_any_order(book):
    data = character(book, "fighter 1", str=14)
    data.build.levels[0].feats = [FeatPick("cleave"), FeatPick("power-attack", None, "class")]
    assert not messages(compute_sheet(book, data), "prerequisite")


def test_a_new_level_adds_its_roll_to_the_earlier_ones(book):
    data = character(book, "fighter 3")
    for level, roll in zip(data.build.levels, (10, 3, 7), strict=True):
        level.hit_die = roll
    data.build.levels.append(Level("fighter", 5))
    assert compute_sheet(book, data).hp.total == 25


def test_toughness_stacks_and_other_feats_do_not(book):
    sheet = sheet_of(book, feats=["toughness", "toughness", "iron-will", "iron-will"])
    assert (sheet.hp.total, sheet.will.total) == (16, 2)


def test_classes_add_up(book):
    sheet = sheet_of(book, "barbarian 5/rogue 4", race="elf")
    assert (sheet.base_attack.total, saves(sheet)) == (8, (5, 5, 2))
    assert {feature.key: feature.detail for feature in sheet.features}["trap-sense"] == "+2"
    assert (sheet.xp, sheet.xp_penalty) == (36_000, 0)


def test_uncanny_dodge_from_two_classes_improves(book):
    assert "improved-uncanny-dodge" in [each.key for each in sheet_of(book, "barbarian 2/rogue 4").features]


def test_uneven_classes_are_noted_unless_one_is_favored(book):
    assert sheet_of(book, "fighter 5/rogue 1", race="elf").xp_penalty == 20
    assert sheet_of(book, "fighter 5/rogue 1", race="dwarf").xp_penalty == 0
    assert sheet_of(book, "fighter 5/rogue 1", race="human").xp_penalty == 0


def test_a_paladin_cannot_return_or_be_chaotic(book):
    assert messages(sheet_of(book, "paladin 1/fighter 1/paladin 1", alignment="lg"), "class")
    assert messages(sheet_of(book, "paladin 1", alignment="cg"), "class") == [
        "Level 1: Paladin cannot be chaotic good."
    ]


def test_synergies_from_different_skills_add(book):
    sheet = sheet_of(book, "bard 2", skills={"bluff": 5, "sense-motive": 5, "tumble": 4})
    assert (sheet.skills["diplomacy"].stat.total, sheet.skills["jump"].stat.total) == (4, 0)


def test_swimming_takes_the_check_penalty_twice(book):
    assert sheet_of(book, "fighter 1", item("chain-shirt", "chestpiece")).skills["swim"].stat.total == -4


def test_a_domain_adds_class_skills_to_cleric_levels_only(book):
    cleric = standing(book)
    cleric.begin_level("cleric")
    cleric.pick("domains", "trickery")
    assert cleric.is_class_skill("hide")
    cleric.begin_level("fighter")
    assert not cleric.is_class_skill("hide")


def test_a_familiar_helps_its_master(book):
    sheet = sheet_of(book, "wizard 1", choices={"familiar": ["toad"]})
    assert sheet.hp.total == 4 + 3
    assert [(part.origin, part.value) for part in sheet.skills["spot"].stat.parts if part.value] == [
        ("feat", 2)
    ]


def test_a_favored_enemy_can_be_raised(book):
    data = character(
        book, "ranger 5", choices={"favored-enemy-raise": ["undead"], "favored-enemy": ["dragon"]}
    )
    data.build.levels[0].choices = {"favored-enemy": ["undead"]}
    sheet = compute_sheet(book, data)
    assert [note[:2] for note in sheet.attacks[0].damage_bonus.notes] == ["+4", "+2"]
    assert not messages(sheet, "choice")


def test_bonus_languages_follow_race_and_class(book):
    def refused(classes, language):
        return messages(
            sheet_of(book, classes, race="dwarf", int=12, choices={"languages": [language]}), "choice"
        )

    assert not refused("fighter 1", "giant")
    assert not refused("wizard 1", "draconic")
    assert refused("fighter 1", "draconic")


def test_unknown_keys_become_problems_and_the_sheet_still_opens(book):
    choices = {"totem": ["bear"], "domains": ["cheese"]}
    sheet = sheet_of(
        book, "cleric 1", feats=["juggling"], skills={"yodel": 4}, choices=choices, prepared=["zap"]
    )
    assert len(messages(sheet, "unknown-key")) == 5
    assert sheet.hp.total == 8


@pytest.mark.parametrize(("strength", "refusals"), [(12, 1), (13, 0)])
def test_a_bastard_sword_in_one_hand_takes_strength(book, strength, refusals):
    sheet = sheet_of(book, feats=["exotic-weapon-proficiency:sword-bastard"], str=strength)
    assert len(messages(sheet, "prerequisite")) == refusals


def test_a_barbarian_can_buy_literacy_for_two_skill_points(book):
    sheet = sheet_of(book, "barbarian 1", choices={"literacy": ["literacy"]})
    assert "illiterate" not in sheet.flags
    assert "Level 1: 18 skill points left to spend." in messages(sheet, "unspent")


def test_only_a_classs_evasion_is_lost_to_armor(book):
    def evasion(classes, *gear):
        return next(each for each in sheet_of(book, classes, *gear).features if each.key == "evasion")

    assert not evasion("rogue 2", item("chain-shirt", "chestpiece")).inactive
    assert evasion("rogue 2", item("breastplate", "chestpiece")).inactive
    ringed = ("fighter 2", item("full-plate", "chestpiece"), item("ring-of-evasion", "ring-1"))
    assert not evasion(*ringed).inactive
    assert "evasion" in sheet_of(book, *ringed).flags


@pytest.mark.parametrize("weapon", ["mace-heavy", "chain-spiked"])
def test_the_war_domain_trains_only_a_martial_weapon(book, weapon):
    sheet = sheet_of(book, "cleric 1", choices={"domains": ["war", "luck"], "war-weapon": [weapon]})
    assert [(feat.key, feat.choice) for feat in sheet.feats] == [("weapon-focus", weapon)]
