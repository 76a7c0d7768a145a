"""What a file chose arrives where it was chosen, and at its worth."""

import pytest

from characters.formats.pcgen.reader import read_pcgen
from characters.formats.pcgen.tests.samples import feat, item, pcg, skill
from characters.formats.written.names import Names
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import standing_after
from inventory.goods.pricing import price_cp


def slots_of(data):
    return {pick.feat: pick.slot for level in data.build.levels for pick in level.feats}


def test_a_monster_with_any_one_craft_buys_whichever_it_likes_as_a_class_skill(book):
    raw = pcg(skill("Craft (Pottery)", "Giant", 17), race="Giant (Frost)", levels=[("Giant", 5)] * 14)
    data, _ = read_pcgen(book, raw)
    assert sum(level.skill_points.get("craft-pottery", 0) for level in data.build.levels) == 17
    assert not standing_after(book, data.build).is_class_skill("knowledge-arcana")
    assert not [each for each in compute_sheet(book, data).problems if "Craft" in each.message]


def test_the_slot_that_the_player_left_open_stays_open(book):
    raw = pcg(feat("Power Attack", pool="Fighter Feat"), race="Dwarf")
    assert slots_of(read_pcgen(book, raw)[0]) == {"power-attack": "class"}
    lines = feat("Improved Initiative"), feat("Power Attack", pool="Fighter Feat")
    assert slots_of(read_pcgen(book, pcg(*lines, race="Dwarf"))[0]) == {
        "improved-initiative": "level",
        "power-attack": "class",
    }


def test_pools_give_way_where_they_cannot_be_kept(book):
    raw = pcg(feat("Power Attack"), feat("Iron Will", pool="Fighter Feat"), race="Dwarf")
    assert slots_of(read_pcgen(book, raw)[0]) == {"power-attack": "class", "iron-will": "level"}


def test_a_price_that_differs_is_ours_and_is_reported(book):
    staff = item("Staff +1", 2300, base="Quarterstaff", data="EQMOD=PLUS1W")
    data, report = read_pcgen(book, pcg(staff, item("Dagger", 2)))
    assert price_cp(data.loadout.items[0], book.catalogue) == (2 * 300 + 2000) * 100
    assert [each for each in report.guessed if "worth" in each] == [
        "Staff +1 is worth 2,300 gp in the file, and 2,600 gp here."
    ]


def test_an_ability_that_the_site_lacks_keeps_its_worth(book):
    sword = item("Biter", 8315, base="Longsword", data="EQMOD=PLUS1W.Weapon ~ Gnawing")
    (gear,) = read_pcgen(book, pcg(sword))[0].loadout.items
    assert (gear.enhancement, price_cp(gear, book.catalogue)) == (1, 8315_00)


@pytest.mark.parametrize(
    ("name", "key", "gp"),
    [("Poison (Oil of taggit)", "oil-of-taggit", 90), ("Poison (Drow Poison)", "drow-poison", 75)],
)
def test_a_poison_is_an_item_of_the_site(book, name, key, gp):
    data, report = read_pcgen(book, pcg(item(name, gp, count=2)))
    (gear,) = data.loadout.items
    assert (gear.type, price_cp(gear, book.catalogue), report.to_fill_in) == (key, 2 * gp * 100, [])


def test_a_trade_under_a_near_name_keeps_its_ranks_unless_both_have_some(book):
    wood = skill("Craft (Woodworking)", "Fighter", 3)
    data, report = read_pcgen(book, pcg(wood))
    assert standing_after(book, data.build).ranks == {"craft-carpentry": 3}
    assert report.guessed == ["Craft (Woodworking) is read as Craft (carpentry)."]
    data, report = read_pcgen(book, pcg(wood, skill("Craft (Carpentry)", "Fighter", 2)))
    assert standing_after(book, data.build).ranks == {"craft-carpentry": 2}
    assert "Craft (Woodworking) 3" in report.only_noted[0]


def test_an_item_that_is_like_none_of_ours_is_not_searched_for_slips_of_the_pen(book, monkeypatch):
    monkeypatch.setattr(Names, "match", lambda *_, **__: pytest.fail("It guessed."))
    _, report = read_pcgen(book, pcg(item("Tide Whistle (Greater)", 50)))
    assert report.to_fill_in == ["Tide Whistle (Greater) (item): what it does, if anything."]
