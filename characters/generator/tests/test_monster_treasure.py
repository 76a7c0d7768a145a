from dataclasses import replace

import pytest

from characters.formats.character_file import file_bytes, read_character, write_character
from characters.generator.encountered import MonsterRequest, meet_monster
from characters.generator.monsters import make_monster
from characters.rules.compute import compute_sheet


def only(book, level, share, **gives):
    """The book with one table, which always gives the same."""
    table = book.treasure[f"level-{level:02}-{share}"]
    plain = {"coin": "", "roll_on": "", "item": "", "kinds": (), "amount": "1", "multiplier": 1, "weight": 1}
    result = replace(table.results[0], **plain | gives)
    return replace(book, treasure={table.key: replace(table, results=(result,))})


def met(book, key, **more):
    return meet_monster(book, MonsterRequest(key, **more))


@pytest.mark.parametrize(
    ("key", "level", "gold"),
    [("troll", 5, 1000), ("black-dragon-young", 5, 3000), ("gibbering-mouther", 5, 0), ("ankheg", 3, 0),
     ("shambling-mound", 6, 100), ("troll-skeleton", 3, 0)],
)  # fmt: skip
def test_coins_go_by_the_entrys_share(book, key, level, gold):
    assert met(only(book, level, "coins", coin="gp", multiplier=1000), key).loadout.purse.gp == gold


def test_half_a_challenge_has_an_even_chance(book):
    book = only(book, 1, "coins", coin="gp")
    assert 15 <= sum(met(book, "orc", seed=seed).loadout.purse.gp for seed in range(50)) <= 35


def test_it_wears_what_helps(book):
    book = only(book, 3, "items", item="ring-of-protection-1")
    assert compute_sheet(book, met(book, "ogre")).ac.total == 17


@pytest.mark.parametrize(("item", "wielded"), [("greatclub", 2), ("dagger", 0)])
def test_it_draws_only_a_better_weapon(book, item, wielded):
    data = met(only(book, 3, "items", item=item, enhancement=2), "ogre")
    (held,) = [gear for gear in data.loadout.items if gear.slot == "main-hand"]
    assert (held.type, held.size, held.enhancement) == ("greatclub", "large", wielded)


def test_what_would_slow_it_comes_as_gold(book):
    data = met(only(book, 3, "items", item="full-plate"), "derro")
    assert data.loadout.purse.gp == 1500 and compute_sheet(book, data).load.category == "light"


def test_the_stat_block_itself_has_only_its_listed_gear(book):
    assert not make_monster(book, "troll", seed=1).loadout.purse.count
    assert met(book, "troll", purse_cp=0).loadout.items == []


def test_what_has_no_hands_does_not_attack_with_its_hoard(book):
    data = met(only(book, 5, "items", item="greataxe"), "young black dragon")
    assert data.loadout.items and all(each.natural for each in compute_sheet(book, data).attacks)


def test_a_monster_with_its_hoard_survives_export_and_import(book):
    for seed, key in enumerate(("balor", "adult red dragon", "werewolf", "hill giant")):
        data = met(book, key, seed=seed, numeral="II")
        sheet = compute_sheet(book, data)
        read = read_character(book, file_bytes(write_character(book, data, sheet)))
        assert (read.build.name, read.loadout) == (data.build.name, data.loadout)
        assert compute_sheet(book, read).problems == sheet.problems == []
