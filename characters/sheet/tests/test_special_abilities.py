"""A homebrew creature's special abilities, from the admin or a spreadsheet to the sheet's buttons."""

import pytest
from django.http import QueryDict

from characters.admin.spreadsheets.tests.sheets import copy, exported, refusal
from characters.admin.tests.forms import Editor
from characters.generator.monsters import make_monster
from characters.models import Creature
from characters.rules.build import PlayState
from characters.sheet.play_log import undo_step
from characters.sheet.real_dice import redo_step
from characters.sheet.steps import Forbidden, Question
from characters.sheet.tests.casters import do
from characters.sheet.tests.test_play_pages import play_of
from characters.storage import database
from characters.storage.rulebook import current_rulebook

CELL = (
    "breath-weapon: area 30-ft. cone, inflicts 4d6 fire; "
    'spell-like: spells "at will: darkness; 1/day: fly (self only)", caster_level 5; '
    "poison: inflicts 1d4 dex, later 2d4 dex; "
    'summon: uses 1, summons "1d4 wolf, 1 ape 50%"; '
    'unique: name Howl, text "It says ""boo""; all flee, or <b>not</b>."'
)


@pytest.mark.slow
def test_from_a_spreadsheet_to_the_use_button(owner, owner_client):
    copy("creatures", "ape", special_abilities=CELL)
    assert exported("creatures")["copy"]["special_abilities"] == CELL
    beast = database.save_new(owner, make_monster(current_rulebook(), "copy", seed=1))
    page = owner_client.get(beast.get_absolute_url()).text
    assert 'id="use-special:breath-weapon"' in page
    assert "&lt;b&gt;not" in page

    line = do(beast, "uses", {"Recharge": 3}, key="special:breath-weapon")
    assert line.text == "Breath weapon. Reflex DC 14 half. It recharges in 3 rounds."
    with pytest.raises(Forbidden, match="recharges in 3 rounds"):
        do(beast, "uses", key="special:breath-weapon")
    line = redo_step(owner, beast, QueryDict(f"key={line.pk}&die-0=2")).line
    assert "recharges in 2 rounds" in owner_client.get(beast.get_absolute_url()).text
    do(beast, "next-round")
    undo_step(beast, line.pk)
    assert play_of(beast) == PlayState()

    line = do(beast, "uses", key="special:poison", later=1)
    assert line.text == "Poison, 1 minute later. Fortitude DC 14 negates."
    assert "(Dexterity): 2d4" in str(line.dice)

    with pytest.raises(Question, match="What does it summon"):
        do(beast, "uses", key="special:summon")
    assert "3 × Wolf" in do(beast, "uses", {"How many": 3}, key="special:summon", **{"summon-0": 1}).text


def test_a_bad_cell_is_refused_with_its_cause(db):
    row = {"key": "ape", "special_abilities": "gaze: inflicts stoned"}
    assert "There is no condition “stoned”" in refusal("creatures", row)


def test_the_admin_checks_and_saves_a_row(admin_client):
    editor, row = Editor(admin_client), {"kind": "poison", "attacks": "bite", "inflicts": "1d6 cno"}
    assert "“cno” is not" in editor.refused(Creature, "ape", rows={"special_abilities": [row]})["inflicts"]
    editor.saved(Creature, "ape", rows={"special_abilities": [row | {"inflicts": "1d6 con, dazed 1 round"}]})
    assert Creature.objects.get(pk="ape").special_abilities.get(kind="poison").inflicts[1] == "dazed 1 round"
