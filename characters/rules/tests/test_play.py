import pytest

from characters.rules.build import CustomModifier, PlayState
from characters.rules.compute import compute_sheet
from characters.rules.playing import play, shapes, spending
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.rolls import roll_check
from characters.rules.tests.loaded_dice import Loaded
from characters.tests.builds import armor, attack, character, main, sheet_of


@pytest.mark.parametrize(
    ("damage", "nonlethal", "state"),
    [
        (9, 0, ""),
        (10, 0, "disabled"),
        (11, 0, "dying"),
        (19, 0, "dying"),
        (20, 0, "dead"),
        (4, 6, "staggered"),
        (4, 7, "unconscious"),
    ],
)
def test_hit_points_decide_the_state(book, damage, nonlethal, state):
    assert (
        sheet_of(book, "fighter 1", play=PlayState(damage=damage, nonlethal=nonlethal)).health.state == state
    )


def test_temporary_hit_points_go_first_and_are_not_healed():
    state = PlayState(temporary_hp=5, nonlethal=3)
    play.hurt(state, 8)
    assert (state.temporary_hp, state.damage) == (0, 3)
    play.heal(state, 20)
    assert state == PlayState()


def test_rage_raises_hit_points_and_takes_them_away_again(book):
    data = character(book, "barbarian 2", main("greataxe"), str=14)
    play.switch_on(book, compute_sheet(book, data), "rage")
    raging = compute_sheet(book, data)
    assert (raging.hp.total, raging.ac.total, raging.will.total, attack(raging).damage) == (
        28,
        8,
        2,
        "1d12+6",
    )
    play.hurt(data.play, 26)
    play.switch_off(book, data.play, "rage")
    assert compute_sheet(book, data).health.current == -2
    with pytest.raises(PlayRefused, match="0 uses left"):
        play.switch_on(book, compute_sheet(book, data), "rage")


def test_a_switch_needs_its_feat_and_an_amount_within_base_attack(book):
    with pytest.raises(PlayRefused, match="cannot switch"):
        play.switch_on(book, sheet_of(book, "fighter 4"), "power-attack", 1)
    with pytest.raises(PlayRefused, match="from 1 to 4"):
        play.switch_on(book, sheet_of(book, "fighter 4", feats=["power-attack"]), "power-attack", 5)


def test_a_custom_modifier_stacks_by_its_type(book):
    modifiers = [CustomModifier("Blessing", "ac", "armor", 3), CustomModifier("Luck", "ac", "luck", 1)]
    assert sheet_of(book, "fighter 1", armor("leather"), play=PlayState(modifiers=modifiers)).ac.total == 14


def test_a_night_heals_by_level_and_renews_all_but_weekly_powers(book):
    state = PlayState(
        damage=20,
        nonlethal=9,
        temporary_hp=4,
        ability_damage={"str": 3, "dex": 1},
        active={"bless": 0, "blinded": 0},
        uses_spent={"smite-evil": 1, "remove-disease": 1},
        prepared_cast={"paladin": [0]},
    )
    play.rest(book, sheet_of(book, "paladin 6", play=state))
    kept = {"ability_damage": {"str": 2}, "active": {"blinded": 0}, "uses_spent": {"remove-disease": 1}}
    assert state == PlayState(damage=14, **kept)


def test_wild_shape_brings_the_animals_body_and_keeps_the_druids_mind(book):
    data = character(book, "druid 5", armor("hide"), wis=16)
    before = compute_sheet(book, data)
    shapes.take_shape(book, before, "bear-black")
    bear = compute_sheet(book, data)
    assert [bear.scores[each].total for each in ("str", "dex", "con", "wis")] == [19, 13, 15, 16]
    assert (bear.ac.total, bear.speed.total, bear.hp.total, bear.fort.total) == (13, 40, before.hp.total, 6)
    assert [(each.bonuses, each.damage) for each in bear.attacks] == [([7, 7], "1d4+4"), ([2], "1d6+2")]
    assert bear.casting[0].blocked
    shapes.end_shape(data.play)
    assert compute_sheet(book, data).ac.total == before.ac.total


@pytest.mark.parametrize(
    ("animal", "skill", "total"),
    [
        ("eagle", "spot", 8),
        ("owl", "move-silently", 17),  # 14 racial + 3 Dex
        ("leopard", "balance", 12),  # 8 racial + 4 Dex
        ("snake-medium-viper", "hide", 7),  # 4 racial + 3 Dex
        ("bat", "listen", 0),  # its bonus needs blindsense, which a shape does not give
    ],
)
def test_wild_shape_swaps_the_races_skill_bonuses_for_the_animals(book, animal, skill, total):
    sheet = sheet_of(book, "druid 12", race="elf", play=PlayState(shape=animal))
    assert sheet.skills[skill].stat.total == total


def test_wild_shape_takes_the_races_senses_and_says_why(book):
    sheet = sheet_of(book, "druid 5", race="elf", play=PlayState(shape="wolf"))
    assert sheet.senses == []
    lost = [(part.source, part.reason) for part in sheet.skills["spot"].stat.parts if not part.applies]
    assert lost == [("Keen senses", "not in a wild shape")]
    assert sheet.skills["survival"].stat.notes == ["+4 racial to follow a scent (Wolf)"]


def test_wild_shape_brings_bonus_feats_and_a_squids_grip(book):
    rat = sheet_of(book, "druid 5", play=PlayState(shape="dire-rat"))
    assert rat.attacks[0].bonuses == [7]  # 3 base + 3 Dex by Weapon Finesse + 1 size
    assert sheet_of(book, "druid 5", play=PlayState(shape="squid")).grapple.total == 9  # 3 + 2 Str + 4


def test_natural_spell_allows_casting_in_a_shape(book):
    sheet = sheet_of(book, "druid 6", wis=14, feats=["natural-spell"], play=PlayState(shape="wolf"))
    assert not sheet.casting[0].blocked


@pytest.mark.parametrize(
    ("classes", "animal"),
    [("druid 4", "wolf"), ("druid 7", "lion"), ("druid 8", "dire-bear"), ("fighter 9", "wolf")],
)
def test_a_shape_must_fit_the_druids_level(book, classes, animal):
    with pytest.raises(PlayRefused):
        shapes.take_shape(book, sheet_of(book, classes), animal)


def test_each_prepared_copy_is_cast_once(book):
    data = character(book, "cleric 1", wis=12, prepared=["bless", "bless"])
    for _ in range(2):
        spending.cast_prepared(compute_sheet(book, data), "cleric", 0, "bless")
    with pytest.raises(PlayRefused, match="has been cast"):
        spending.cast_prepared(compute_sheet(book, data), "cleric", 0, "bless")
    spending.restore_prepared(compute_sheet(book, data), "cleric", 0, "bless")
    assert compute_sheet(book, data).casting[0].tiers[1].left == 1


def test_a_sorcerer_spends_a_higher_slot_for_metamagic_or_when_the_low_ones_are_gone(book):
    data = character(book, "sorcerer 4", cha=12, known=["magic-missile"], feats=["still-spell"])

    def left_after(metamagic):
        spending.cast_known(book, compute_sheet(book, data), "sorcerer", "magic-missile", metamagic)
        return [tier.left for tier in compute_sheet(book, data).casting[0].tiers[1:]]

    assert left_after(["still-spell"]) == [7, 2]
    assert [left_after([]) for _ in range(8)][-2:] == [[0, 2], [0, 1]]


def test_a_roll_shows_the_dice_and_the_sum(book):
    sheet = sheet_of(book, "fighter 6", wis=4)
    assert roll_check(sheet, "will", Loaded(12)) == (11, "Will: d20 (12) − 1 = 11.")
