"""The shipped feats, skills and options, against the SRD."""

import pytest

from characters.rules.book.rulebook import group_options


def test_there_are_110_feats_in_the_srds_categories(book):
    feats = [feat for feat in book.feats.values() if "monster" not in feat.categories]
    categories = [category for feat in feats for category in feat.categories]
    assert (len(feats), len(book.feats)) == (110, 110 + 13)  # and those of the chapter on monsters
    assert [categories.count(name) for name in ("fighter", "item-creation", "metamagic")] == [48, 8, 9]


def test_metamagic_feats_raise_the_slot_as_the_srd_says(book):
    raised = {key: feat.slot_increase for key, feat in book.feats.items() if feat.slot_increase}
    assert raised == {
        "empower-spell": 2, "enlarge-spell": 1, "extend-spell": 1, "heighten-spell": 1, "maximize-spell": 3,
        "quicken-spell": 4, "silent-spell": 1, "still-spell": 1, "widen-spell": 3,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("feat", "needs"),
    [
        ("weapon-finesse", "base-attack 1"),
        ("great-cleave", "ability str 13, base-attack 4, feat cleave, feat power-attack"),
        ("weapon-specialization", "class-level fighter 4, feat weapon-focus:{choice}, proficiency {choice}"),
        ("stunning-fist", "ability dex 13, ability wis 13, base-attack 8, feat improved-unarmed-strike"),
        ("greater-spell-focus", "feat spell-focus:{choice}"),
        ("augment-summoning", "feat spell-focus:conjuration"),
        ("armor-proficiency-heavy", "proficiency light-armor, proficiency medium-armor"),
        ("spirited-charge", "feat mounted-combat, feat ride-by-attack, skill-ranks ride 1"),
        ("natural-spell", "ability wis 13, feature wild-shape"),
        ("forge-ring", "caster-level 12"),
        ("leadership", "character-level 6"),
        ("toughness", ""),
    ],
)
def test_a_feat_has_the_srds_prerequisites(book, feat, needs):
    rows = [(row.kind, row.subject, row.minimum) for row in book.feats[feat].prerequisites]
    assert ", ".join(sorted(" ".join(str(cell) for cell in row if cell) for row in rows)) == needs


def test_there_are_36_skills_when_a_family_counts_once(book):
    families = [skill.family or skill.key for skill in book.skills.values()]
    assert len(set(families)) == 36
    assert (families.count("knowledge"), families.count("perform")) == (10, 9)


def test_armor_hampers_nine_skills_and_swimming_twice(book):
    hampered = {key: skill.check_penalty for key, skill in book.skills.items() if skill.check_penalty}
    once = ["balance", "climb", "escape-artist", "hide", "jump", "move-silently", "sleight-of-hand", "tumble"]
    assert hampered == dict.fromkeys(once, 1) | {"swim": 2}


@pytest.mark.parametrize(
    ("group", "count"),
    [
        ("combat-style", 2),
        ("familiar", 10),
        ("favored-enemy", 32),
        ("prohibited-schools", 7),
        ("special-ability", 7),
        ("specialty", 8),
    ],
)
def test_a_group_has_all_of_the_srds_options(book, group, count):
    assert len(group_options(book, group)) == count


def test_every_row_that_a_player_reads_has_a_summary(book):
    tables = (book.races, book.classes, book.skills, book.feats, book.features, book.conditions)
    assert [row.key for table in tables for row in table.values() if not row.summary] == []


def test_no_feat_shares_a_key_with_a_feature(book):
    # Uses, powers and DCs name either by key alone.
    assert set(book.feats) & set(book.features) == set()
