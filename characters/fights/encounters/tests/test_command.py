import io
import json

import pytest
from django.core.management import CommandError, call_command

from characters.formats.character_file import read_character


def run(*arguments):
    out = io.StringIO()
    call_command("encounter", *arguments, stdout=out)
    return out.getvalue()


def test_json_has_the_level_each_ones_xp_and_character_files(book, db):
    """CR 7 and two of CR 5 earn 2,100 + 2 × 1,050 at level 7, and 2,700 + 2 × 1,200 at level 6."""
    arguments = ("a hill giant and 2 trolls", "--party", "7,7,7,6", "--seed", "3", "--format", "json")
    printed = run(*arguments)
    told = json.loads(printed)
    assert list(told) == ["encounter_level", "xp", "foes"]
    assert (told["encounter_level"], told["xp"]) == (9, [1050, 1050, 1050, 1275])
    races = [read_character(book, json.dumps(foe).encode()).build.race for foe in told["foes"]]
    assert races == ["hill-giant", "troll", "troll"]
    assert run(*arguments) == printed


def test_text_gives_one_stat_block_for_those_that_are_alike(db):
    printed = run("6", "orcs", "--party", "1, 1 1,1,")
    assert printed.startswith(
        "Encounter Level 3: very difficult for a party of level 1\nFoes: Orc ×6 (CR 1/2)"
    )
    assert "XP: 225 at level 1; 225 at level 1" in printed
    assert printed.count("Hit Dice:") == 1


def test_a_level_below_one_is_a_fraction(db):
    told = json.loads(run("an orc", "--party", "12", "--format", "json"))
    assert (told["encounter_level"], told["xp"]) == (0.5, [0])
    assert "earns that character no XP" in run("an orc", "--party", "12")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["6 orcs"], "--party 7,7,7,7"),
        (["6 orcs", "--party", "7,x"], "“7,x” will not do"),
        (["6 orcs", "--party", "0"], "from 1 to 99"),
        (["6 orcs", "--party", "1," * 31], "at most 30"),
        (["6 orcs", "--party", "1", "--seed", "x"], "The seed"),
        (["6 zzyzx", "--party", "1"], "zzyzx"),
        ([" ", "--party", "1"], "Say who the foes are"),
    ],
)
def test_bad_input_names_its_cause(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)
