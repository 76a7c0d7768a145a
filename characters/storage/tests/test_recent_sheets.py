from dataclasses import replace

import pytest

from characters.storage import database, recent_sheets
from characters.storage.recent_sheets import sheet_of
from characters.tests.factories import CharacterFactory
from inventory.goods.gear import Coins


@pytest.fixture
def fighter(db):
    return CharacterFactory()


@pytest.fixture
def loadout(book, fighter):
    """Its sheet is remembered already."""
    loadout = database.data_of(fighter).loadout
    assert sheet_of(book, fighter, loadout).ac.total == 16
    return loadout


def test_the_same_character_is_computed_once(book, fighter, loadout):
    assert sheet_of(book, fighter, database.data_of(fighter).loadout) is sheet_of(book, fighter, loadout)


def test_a_change_of_gear_gives_a_new_sheet(book, fighter, loadout):
    loadout.items[1].slot = None
    assert sheet_of(book, fighter, loadout).ac.total == 12


def test_a_change_of_coins_gives_a_new_sheet(book, fighter, loadout):
    loadout.purse = Coins(gp=600)
    assert sheet_of(book, fighter, loadout).load.weight_lb == 64 + 12
    loadout.coins_weigh = False
    assert sheet_of(book, fighter, loadout).load.weight_lb == 64


def test_a_change_of_build_or_play_gives_a_new_sheet(book, fighter, loadout):
    database.change(fighter, lambda data: data.build.base_scores.update(dex=16))
    assert sheet_of(book, fighter, loadout).ac.total == 17
    database.change(fighter, lambda data: data.play.ability_damage.update(dex=6))
    assert sheet_of(book, fighter, loadout).ac.total == 14


def test_a_change_of_rules_gives_a_new_sheet(book, fighter, loadout):
    edited = replace(book, races={"human": replace(book.races["human"], size="small")})
    assert sheet_of(edited, fighter, loadout).size == "small"


def test_only_so_many_are_kept(book, fighter, loadout, monkeypatch):
    monkeypatch.setattr(recent_sheets, "MOST_KEPT", 2)
    first = sheet_of(book, fighter, loadout)
    for gp in (1, 2):
        sheet_of(book, fighter, replace(loadout, purse=Coins(gp=gp)))
    assert sheet_of(book, fighter, loadout) is not first
