"""Any dice can be rolled, and real dice can replace any roll."""

import pytest

from characters.rules.playing.any_dice import roll_typed
from characters.rules.playing.play import PlayRefused
from characters.rules.tests.loaded_dice import Loaded
from characters.sheet.tests.test_play_pages import send
from characters.tests.factories import CharacterFactory


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2d6+3", "2d6 (6, 6) + 3 = 15."),
        (" 2 D6 − 3 ", "2d6 (6, 6) − 3 = 9."),
        ("２ｄ６＋３", "2d6 (6, 6) + 3 = 15."),
        ("d20", "d20 (7) = 7."),
        ("d%", "d100 (7) = 7."),
        ("1+d8-1d4 fire", "1 + 1d8 (8) − 1d4 (4) = 5 fire."),
        ("1d4+2 damage", "1d4 (4) + 2 = 6 damage."),
        ("3d4 x 10", "3d4 (4, 4, 4) × 10 = 120."),
    ],
)
def test_dice_are_read_as_people_type_them(text, shown):
    assert roll_typed(text, Loaded(7)) == shown


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, "Type dice such as") for text in ("", "7", "2d", "2d6+", "2d6 3", "2d6/2", "4d6kh3")),
        *((text, "Roll 1 to 200 dice") for text in ("0d6", "d0", "d1001", "150d6+51d6")),
        ("2d6+1x2", "Only plain dice"),
        ("d6+" * 40 + "1", "80 characters"),
    ],
)
def test_what_is_not_dice_is_refused_with_its_cause(text, why):
    with pytest.raises(PlayRefused, match=why):
        roll_typed(text, Loaded())


@pytest.fixture
def rolled(owner, owner_client):
    hero = CharacterFactory(owner=owner)
    send(owner_client, hero, "dice", dice="2d6+1d1000+3")
    return hero.log.get()


@pytest.mark.parametrize("typed", ["9", " 4 5", "4+5", "4, 5"])
def test_real_dice_replace_one_throw_and_the_rest_stand(owner_client, rolled, typed):
    hero, other = rolled.character, rolled.throws[1]["total"]
    for _ in range(2):
        reply = send(owner_client, hero, "real-dice", key=rolled.pk, token="t", **{"die-0": typed})
        assert reply.status_code == 200
    new, old = hero.log.all()
    assert (old.undone, new.dice) == (True, [f"2d6 (typed 9) + 1d1000 ({other}) + 3 = {12 + other}."])
    assert send(owner_client, hero, "real-dice", key=old.pk, **{"die-0": 3}).status_code == 422


@pytest.mark.parametrize(
    ("typed", "why"),
    [("13", "between 2 and 12, not 13"), ("7 1", "or each die"), ("x", "or each die"), ("", "at least one")],
)
def test_impossible_dice_leave_the_roll_standing(owner_client, rolled, typed, why):
    assert why in send(owner_client, rolled.character, "real-dice", key=rolled.pk, **{"die-0": typed}).text
    assert not rolled.character.log.get().undone
