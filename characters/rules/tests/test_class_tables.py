"""Every cell of every class table, against the SRD (LV-5)."""

import pytest

GOOD_ATTACK = list(range(1, 21))
AVERAGE_ATTACK = [0, 1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 12, 12, 13, 14, 15]
POOR_ATTACK = [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10]
GOOD_SAVE = [2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10, 10, 11, 11, 12]
POOR_SAVE = [0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 5, 6, 6, 6]

# Hit die, skill points, base attack, good saves, and class skills with a family counted once.
CLASSES = {
    "barbarian": (12, 4, GOOD_ATTACK, "fort", 9),
    "bard": (6, 6, AVERAGE_ATTACK, "ref will", 25),
    "cleric": (8, 2, AVERAGE_ATTACK, "fort will", 7),
    "druid": (8, 4, AVERAGE_ATTACK, "fort will", 13),
    "fighter": (10, 2, GOOD_ATTACK, "fort", 7),
    "monk": (8, 4, AVERAGE_ATTACK, "fort ref will", 17),
    "paladin": (10, 2, GOOD_ATTACK, "fort", 9),
    "ranger": (8, 6, GOOD_ATTACK, "fort ref", 17),
    "rogue": (6, 8, AVERAGE_ATTACK, "ref", 29),
    "sorcerer": (4, 2, POOR_ATTACK, "will", 6),
    "wizard": (4, 2, POOR_ATTACK, "will", 6),
}

# A word is one spell level's column, from level 0; its characters are class levels 1 to 20.
SLOTS = {
    "bard": """
        23333333333334444444  -0123333333333444444  ---01223333333344444  ------01223333334444
        ---------01223333444  ------------01223344  ---------------01234
    """,
    "cleric": """
        34455566666666666666  12233344445555555555  --122333444455555555  ----1223334444555555
        ------12233344445555  --------122333444455  ----------1223334444  ------------12233344
        --------------122334  ----------------1234
    """,
    "druid": """
        34455566666666666666  12233344445555555555  --122333444455555555  ----1223334444555555
        ------12233344445555  --------122333444455  ----------1223334444  ------------12233344
        --------------122334  ----------------1234
    """,
    "paladin": """
        --------------------  ---00111111112222333  -------0011111122233  ----------0111112233
        -------------0111123
    """,
    "ranger": """
        --------------------  ---00111111112222333  -------0011111122233  ----------0111112233
        -------------0111123
    """,
    "sorcerer": """
        56666666666666666666  34566666666666666666  ---34566666666666666  -----345666666666666
        -------3456666666666  ---------34566666666  -----------345666666  -------------3456666
        ---------------34566  -----------------346
    """,
    "wizard": """
        34444444444444444444  12233344444444444444  --122333444444444444  ----1223334444444444
        ------12233344444444  --------122333444444  ----------1223334444  ------------12233344
        --------------122334  ----------------1234
    """,
}
KNOWN = {
    "bard": """
        45666666666666666666  -2334444444444455555  ---23344444444445555  ------23344444444555
        ---------23344444455  ------------23344445  ---------------23344
    """,
    "sorcerer": """
        45566778899999999999  22334455555555555555  ---12233445555555555  -----122334444444444
        -------1223344444444  ---------12233444444  -----------122333333  -------------1223333
        ---------------12233  -----------------123
    """,
}


def columns(rows):
    def cell(row, spell_level):
        return "-" if spell_level >= len(row) or row[spell_level] is None else str(row[spell_level])

    return ["".join(cell(row, level) for row in rows) for level in range(max(map(len, rows)))]


def test_the_eleven_base_classes_ship(book):
    assert {key for key, row in book.classes.items() if row.kind == "base"} == set(CLASSES)


@pytest.mark.parametrize("key", CLASSES)
def test_a_class_has_the_srds_dice_attack_saves_and_skills(book, key):
    hit_die, points, attack, good_saves, skills = CLASSES[key]
    row = book.classes[key]
    assert (row.hit_die, row.skill_points) == (hit_die, points)
    assert [level.base_attack for level in row.levels] == attack
    for save in ("fort", "ref", "will"):
        expected = GOOD_SAVE if save in good_saves else POOR_SAVE
        assert [getattr(level, save) for level in row.levels] == expected
    assert len({book.skills[skill].family or skill for skill in row.class_skills}) == skills


@pytest.mark.parametrize("key", CLASSES)
def test_a_class_has_the_srds_spells_a_day_and_spells_known(book, key):
    levels = book.classes[key].levels
    assert columns([level.slots for level in levels]) == SLOTS.get(key, "").split()
    assert columns([level.known for level in levels]) == KNOWN.get(key, "").split()


@pytest.mark.parametrize(
    ("key", "levels"),
    [
        ("fighter", [1, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20]),
        ("monk", [1, 2, 6]),
        ("wizard", [5, 10, 15, 20]),
    ],
)
def test_bonus_feats_come_at_the_srds_levels(book, key, levels):
    features = book.classes[key].features
    assert [row.level for row in features if book.features[row.feature].feat_slot] == levels


def test_a_feature_repeats_only_to_give_another_pick_or_feat(book):
    for character_class in book.classes.values():
        keys = [row.feature for row in character_class.features]
        for key in {key for key in keys if keys.count(key) > 1}:
            assert book.features[key].pick_from or book.features[key].feat_slot, key
