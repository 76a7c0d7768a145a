import pytest

from characters.models import Spell
from characters.rules.playing.roller import Roller
from characters.rules.playing.spell_results import spell_result
from characters.storage.rulebook import current_rulebook


def test_a_homebrew_spell_rolls_and_lasts_like_a_shipped_one(editor):
    editor.saved(
        Spell,
        name="Rime lash",
        lasts="timed",
        time_per_level=2,
        save_kind="ref",
        save_effect="half",
        rows={
            "rolls": [{"types": "Cold", "dice": "D8", "dice_every": 2, "dice_most": 4, "bonus": 1}],
            "conditions": [{"condition": "slow"}],
        },
    )
    book = current_rulebook()
    result = spell_result(book, book.spells["rime-lash"], 11, (), Roller(typed={"roll-1-1": 20}))
    assert (result.rolls[0].name, result.rolls[0].each[0].text) == (
        "Damage (cold)",
        "4d8 (typed 20) + 11 = 31",
    )
    assert [(given.row.condition, given.rounds) for given in result.conditions] == [("slow", 22)]
    page = editor.client.get("/reference/spells/rime-lash/").text
    for words in ("2 rounds/level", "Reflex half", "D8 per 2 levels (at most 4 dice) + 1/level", "Slow"):
        assert words in page


def test_a_spells_own_wording_is_shown_beside_what_is_counted(editor):
    editor.saved(Spell, "haste", duration="Until dawn")
    page = editor.client.get("/reference/spells/haste/").text
    assert "Until dawn" in page and "1 round/level" in page


@pytest.mark.parametrize(
    ("changes", "field", "cause"),
    [
        ({"lasts": "timed"}, "time", "Give a time"),
        ({"time": "3"}, "lasts", "choose timed or concentration"),
        ({"lasts": "timed", "time": "a while"}, "time", "is not dice"),
        ({"rows": {"rolls": [{"types": "fire"}]}}, "dice", "Give dice, a bonus, or both"),
        ({"rows": {"rolls": [{"dice": "10", "dice_every": 1}]}}, "dice_every", "use the bonus"),
        ({"rows": {"rolls": [{"dice": "1d6", "bonus_every": 0}]}}, "bonus_every", "1"),
        (
            {"rows": {"rolls": [{"kind": "ability-damage", "dice": "1", "types": "luck"}]}},
            "types",
            "str, dex",
        ),
    ],
)
def test_numbers_that_make_no_sense_are_refused(editor, changes, field, cause):
    assert cause in editor.refused(Spell, name="Muddle", **changes)[field]
