import pytest

from characters.rules.book import encounters


@pytest.mark.parametrize(
    ("ratings", "level"),
    [
        ([1, 1], 2), ([1] * 4, 4), ([3] * 3, 6), ([5] * 6, 10), ([7], 7),
        ([1 / 3] * 3, 1), ([0.5] * 3, 2), ([0.5], 0.5), ([0.25, 0.5], 0.75), ([], 0),
    ],
)  # fmt: skip
def test_encounter_level(ratings, level):
    assert encounters.encounter_level(ratings) == level


@pytest.mark.parametrize(("levels", "level"), [([7] * 4, 7), ([7] * 6, 8), ([1], 1), ([], 1)])
def test_party_level(levels, level):
    assert encounters.party_level(levels) == level


def test_difficulty():
    words = [encounters.difficulty(level, 7) for level in (6, 7, 8, 11, 12)]
    assert words == ["easy", "challenging", "very difficult", "very difficult", "overpowering"]


@pytest.mark.parametrize(
    ("level", "rating", "xp"),
    [
        (1, 4, 1350), (4, 3, 800), (4, 5, 1600), (5, 6, 2250), (7, 1, 263), (9, 3, 338), (12, 19, 43200),
        (4, 1, 300), (6, 1, 300), (1, 0.5, 150), (1, 1 / 3, 100), (9, 1, None), (9, 0.5, None), (3, 11, None),
    ],
)  # fmt: skip
def test_the_award_for_one_foe(level, rating, xp):
    assert encounters.award(level, rating) == xp


def test_each_member_has_a_share_by_its_own_level():
    assert encounters.xp_shares([4, 7, 9], [1, 1]) == [200, 175, 0]
