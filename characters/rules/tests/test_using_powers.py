import pytest

from characters.rules.build import PlayState
from characters.rules.playing.gifts import Gift
from characters.rules.playing.play import PlayRefused
from characters.rules.playing.using import use_power
from characters.rules.tests.loaded_dice import Loaded
from characters.tests.builds import sheet_of


def cleric(book, **details):
    choices = {"domains": ["sun", "air"], "energy": ["positive"]}
    return sheet_of(book, "cleric 6", cha=14, choices=choices, **details)


@pytest.mark.parametrize(
    ("die", "most"), [(1, 3), (2, 4), (7, 5), (8, 6), (10, 6), (11, 7), (19, 9), (20, 10)]
)
def test_turning_follows_its_table(book, die, most):
    sheet = cleric(book)
    said = use_power(book, sheet, "turn-undead", 1, Loaded(die)).said
    assert said[1:] == [
        f"It affects 20 Hit Dice in all, and none with more than {most}.",
        "Those with 3 or fewer are destroyed.",
    ]
    assert sheet.play.uses_spent == {"turn-undead": 1}


def test_a_greater_turning_spends_an_attempt_and_destroys_all_that_it_turns(book):
    sheet = cleric(book, feats=["improved-turning"])
    said = use_power(book, sheet, "domain-sun", 1, Loaded(8)).said
    assert said[-1] == "Those with 7 or fewer are destroyed."
    assert sheet.play.uses_spent == {"domain-sun": 1, "turn-undead": 1}


def test_a_domain_turns_at_cleric_level(book):
    said = use_power(book, cleric(book), "domain-air", 1, Loaded(8)).said
    assert "It affects 20 Hit Dice in all, and none with more than 6." in said


def test_lay_on_hands_offers_the_points_that_it_spends(book):
    sheet = sheet_of(book, "paladin 4", cha=14)
    assert use_power(book, sheet, "lay-on-hands", 5, Loaded()).offer.parcel.gifts == (
        Gift("healing", amount=5),
    )
    with pytest.raises(PlayRefused, match="8 uses left"):
        use_power(book, sheet, "lay-on-hands", 9, Loaded())


def test_wholeness_of_body_spends_no_more_than_the_wounds(book):
    sheet = sheet_of(book, "monk 7", play=PlayState(damage=4))
    use_power(book, sheet, "wholeness-of-body", 10, Loaded())
    assert sheet.play == PlayState(uses_spent={"wholeness-of-body": 4})


def test_songs_spend_bardic_music(book):
    perform = next(key for key, skill in book.skills.items() if skill.family == "perform")
    sheet = sheet_of(book, "bard 8", skills={perform: 11}, cha=14)
    courage = use_power(book, sheet, "inspire-courage", 1, Loaded())
    assert courage.offer.parcel.gifts == (Gift("on", "inspire-courage", 2),)
    assert use_power(book, sheet, "fascinate", 1, Loaded(10)).dice[0].endswith("d20 (10) + 13 = 23.")
    assert sheet.play.uses_spent == {"bardic-music": 2}
    with pytest.raises(PlayRefused, match="cannot be used"):
        use_power(book, sheet_of(book, "bard 1"), "inspire-courage", 1, Loaded())
