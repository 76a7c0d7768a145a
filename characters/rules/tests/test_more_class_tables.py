"""Every cell of the NPC and prestige classes' tables, against the SRD."""

import pytest

from characters.rules.book.rulebook import spell_list
from characters.rules.levels.replay import standing_after
from characters.rules.numbers.body import Body
from characters.rules.spell_items import spell_item
from characters.rules.tests.test_class_tables import (
    AVERAGE_ATTACK,
    GOOD_ATTACK,
    GOOD_SAVE,
    POOR_ATTACK,
    POOR_SAVE,
)
from characters.tests.builds import character, sheet_of

# Last level, hit die, skill points, base attack, good saves, and class skills with a family counted once.
CLASSES = {
    "adept": (20, 6, 2, POOR_ATTACK, "will", 8),
    "aristocrat": (20, 8, 4, AVERAGE_ATTACK, "will", 17),
    "commoner": (20, 4, 2, POOR_ATTACK, "", 10),
    "expert": (20, 6, 6, AVERAGE_ATTACK, "will", 0),
    "warrior": (20, 8, 2, GOOD_ATTACK, "fort", 6),
    "arcane-archer": (10, 8, 4, GOOD_ATTACK, "fort ref", 8),
    "arcane-trickster": (10, 4, 4, POOR_ATTACK, "ref will", 28),
    "archmage": (5, 4, 2, POOR_ATTACK, "will", 6),
    "assassin": (10, 6, 4, AVERAGE_ATTACK, "ref", 25),
    "blackguard": (10, 10, 2, GOOD_ATTACK, "fort", 10),
    "dragon-disciple": (10, 12, 2, AVERAGE_ATTACK, "fort will", 12),
    "duelist": (10, 10, 4, GOOD_ATTACK, "ref", 9),
    "dwarven-defender": (10, 12, 2, GOOD_ATTACK, "fort will", 4),
    "eldritch-knight": (10, 6, 2, GOOD_ATTACK, "fort", 9),
    "hierophant": (5, 8, 2, POOR_ATTACK, "fort will", 7),
    "horizon-walker": (10, 8, 4, GOOD_ATTACK, "fort", 13),
    "loremaster": (10, 4, 4, POOR_ATTACK, "will", 13),
    "mystic-theurge": (10, 4, 2, POOR_ATTACK, "will", 7),
    "shadowdancer": (10, 8, 6, AVERAGE_ATTACK, "ref", 17),
    "thaumaturgist": (5, 4, 2, POOR_ATTACK, "will", 8),
}
# A row for each class level, from spell level 0.
SLOTS = {
    "adept": "31 31 32 320 321 321 332 3320 3321 3321 3332 33320 33321 33321 33332 333320 333321 333321 "
    "333332 333332",
    "assassin": "-0 -1 -20 -31 -320 -331 -3320 -3331 -3332 -3333",
    "blackguard": "-0 -1 -10 -11 -110 -111 -2110 -2111 -2211 -2221",
}
KNOWN = {"assassin": "-2 -3 -32 -43 -432 -443 -4432 -4443 -4443 -4444"}
# The Special column: the levels at which each feature is gained.
GAINED = {
    "adept": "familiar 2",
    "commoner": "commoner-weapon 1",
    "expert": "expert-skills 1",
    "arcane-archer": "enhance-arrow 1, imbue-arrow 2, seeker-arrow 4, phase-arrow 6, hail-of-arrows 8, "
    "arrow-of-death 10",
    "arcane-trickster": "ranged-legerdemain 1, sneak-attack 2, impromptu-sneak-attack 3",
    "archmage": "high-arcana 1 2 3 4 5",
    "assassin": "sneak-attack 1, death-attack 1, poison-use 1, casting-in-light-armor 1, uncanny-dodge 2, "
    "save-against-poison 2, improved-uncanny-dodge 5, hide-in-shadows 8",
    "blackguard": "aura-of-evil 1, detect-good 1, poison-use 1, dark-blessing 2, smite-good 2, "
    "command-undead 3, turn-undead 3, turning-check 3, turning-damage 3, "
    "aura-of-despair 3, sneak-attack 4, fiendish-servant 5",
    "dragon-disciple": "dragon-variety 1, natural-armor-increase 1, disciple-bonus-spell 1 2 4 5 6 8 9, "
    "disciple-ability-boost 2, claws-and-bite 2, disciple-breath-weapon 3, disciple-blindsense 5, "
    "disciple-wings 9, dragon-apotheosis 10",
    "duelist": "canny-defense 1, improved-reaction 2, enhanced-mobility 3, duelist-grace 4, "
    "precise-strike 5, acrobatic-charge 6, elaborate-parry 7, duelist-deflect-arrows 9",
    "dwarven-defender": "defender-ac-bonus 1, defensive-stance 1, uncanny-dodge 2, trap-sense 4, "
    "defender-damage-reduction 6, improved-uncanny-dodge 6, mobile-defense 8",
    "eldritch-knight": "knight-bonus-feat 1",
    "hierophant": "hierophant-ability 1 2 3 4 5",
    "horizon-walker": "terrain-mastery 1 2 3 4 5, planar-terrain-mastery 6 7 8 9 10",
    "loremaster": "loremaster-secret 1 3 5 7 9, loremaster-lore 2, loremaster-language 4 8, greater-lore 6, "
    "true-lore 10",
    "shadowdancer": "hide-in-shadows 1, evasion 2, shadow-darkvision 2, uncanny-dodge 2, shadow-illusion 3, "
    "summon-shadow 3, shadow-jump 4, defensive-roll 5, improved-uncanny-dodge 5, slippery-mind 7, "
    "improved-evasion 10",
    "thaumaturgist": "improved-ally 1, thaumaturgist-augment-summoning 2, extended-summoning 3, "
    "contingent-conjuration 4, planar-cohort 5",
}
# And the numbers in it, at class levels 1 to 10.
GROWING = {
    "arcane-archer": {"power:enhance-arrow": "1 1 2 2 3 3 4 4 5 5"},
    "arcane-trickster": {
        "uses:ranged-legerdemain": "1 1 1 1 2 2 2 2 3 3",
        "power:sneak-attack": "0 1 1 2 2 3 3 4 4 5",
        "uses:impromptu-sneak-attack": "0 0 1 1 1 1 2 2 2 2",
    },
    "assassin": {
        "power:sneak-attack": "1 1 2 2 3 3 4 4 5 5",
        "power:save-against-poison": "0 1 1 2 2 3 3 4 4 5",
    },
    "blackguard": {"uses:smite-good": "0 1 1 1 2 2 2 2 2 3", "power:sneak-attack": "0 0 0 1 1 1 2 2 2 3"},
    "dragon-disciple": {
        "ac": "1 1 1 2 2 2 3 3 3 4",
        "power:disciple-breath-weapon": "0 0 2 2 2 2 4 4 4 6",
        "sense:blindsense": "0 0 0 0 30 30 30 30 30 60",
    },
    "duelist": {"initiative": "0 2 2 2 2 2 2 4 4 4", "power:precise-strike": "0 0 0 0 1 1 1 1 1 2"},
    "dwarven-defender": {
        "ac": "1 1 1 2 2 2 3 3 3 4",
        "uses:defensive-stance": "1 1 2 2 3 3 4 4 5 5",
        "power:trap-sense": "0 0 0 1 1 1 1 2 2 2",
        "damage-reduction:none": "0 0 0 0 0 3 3 3 3 6",
    },
    "shadowdancer": {
        "uses:shadow-jump": "0 0 0 20 20 40 40 80 80 160",
        "power:summon-shadow": "0 0 3 3 3 5 5 5 7 7",
    },
}


def written(rows):
    return " ".join("".join("-" if cell is None else str(cell) for cell in row) for row in rows).strip()


def test_five_npc_and_fifteen_prestige_classes_ship(book):
    kinds = {key: row.kind for key, row in book.classes.items() if row.kind not in ("base", "racial")}
    assert kinds == {key: "npc" if numbers[0] == 20 else "prestige" for key, numbers in CLASSES.items()}


@pytest.mark.parametrize("key", CLASSES)
def test_a_class_has_the_srds_table(book, key):
    last, hit_die, points, attack, good_saves, skills = CLASSES[key]
    row = book.classes[key]
    assert (row.last_level, row.hit_die, row.skill_points) == (last, hit_die, points)
    assert [level.base_attack for level in row.levels] == attack[:last]
    for save in ("fort", "ref", "will"):
        assert [getattr(level, save) for level in row.levels] == (
            GOOD_SAVE if save in good_saves else POOR_SAVE
        )[:last]
    assert len({book.skills[skill].family or skill for skill in row.class_skills}) == skills
    assert written(level.slots for level in row.levels) == SLOTS.get(key, "")
    assert written(level.known for level in row.levels) == KNOWN.get(key, "")
    gained = (entry.split() for entry in GAINED.get(key, "").split(",") if entry)
    assert {(each.feature, each.level) for each in row.features} == {
        (feature, int(level)) for feature, *levels in gained for level in levels
    }


@pytest.mark.parametrize("key", GROWING)
def test_a_features_number_grows_as_the_table_says(book, key):
    builds = (character(book, f"commoner 1/{key} {level}") for level in range(1, 11))
    bodies = [Body(book, data, standing_after(book, data.build)) for data in builds]
    found = {
        target: " ".join(str(body.modifiers.total(target)) for body in bodies) for target in GROWING[key]
    }
    assert found == GROWING[key]


def test_a_dragon_disciples_scores_rise_as_the_table_says(book):
    sheets = (sheet_of(book, f"sorcerer 1/dragon-disciple {level}") for level in (1, 2, 4, 6, 8))
    assert [[sheet.scores[key].total for key in ("str", "con", "int")] for sheet in sheets] == [
        [10, 10, 10], [12, 10, 10], [14, 10, 10], [14, 12, 10], [14, 12, 12],
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("key", "levels"),
    [
        ("arcane-trickster", "1 2 3 4 5 6 7 8 9 10"),
        ("archmage", "1 2 3 4 5"),
        ("eldritch-knight", "0 1 2 3 4 5 6 7 8 9"),
        ("loremaster", "1 2 3 4 5 6 7 8 9 10"),
        ("mystic-theurge", "1 2 3 4 5 6 7 8 9 10"),
        ("thaumaturgist", "1 2 3 4 5"),
        ("dragon-disciple", "0 0 0 0 0 0 0 0 0 0"),
    ],
)
def test_a_class_advances_casting_at_the_tables_levels(book, key, levels):
    builds = (character(book, f"wizard 1/{key} {at.level}").build for at in book.classes[key].levels)
    assert (
        " ".join(str(standing_after(book, build).casting_level("wizard") - 1) for build in builds) == levels
    )


@pytest.mark.parametrize(
    ("key", "counts"),
    [("adept", [10, 17, 14, 12, 6, 8]), ("assassin", [0, 8, 9, 6, 8, 0]), ("blackguard", [0, 7, 8, 6, 5, 0])],
)
def test_a_spell_list_is_as_long_as_the_srds(book, key, counts):
    assert [len(spells) for spells in spell_list(book, key)] == [*counts, 0, 0, 0, 0]


def test_scrolls_are_priced_by_the_base_classes_where_one_has_the_spell(book):
    scrolls = (spell_item(book, "scroll", key) for key in ("modify-memory", "heal", "corrupt-weapon"))
    assert [(gear.spell_level, gear.caster_level) for gear in scrolls] == [(4, 10), (6, 11), (1, 1)]
