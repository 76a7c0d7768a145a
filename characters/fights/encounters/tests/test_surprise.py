"""Entries' organizations, and the bands that are drawn from them."""

import re
from random import Random

import pytest

from characters.fights.encounters import surprise
from characters.fights.encounters.groups import in_groups, ratings_of
from characters.fights.encounters.odds import Odds
from characters.fights.encounters.organization import Band, Follower, read_organization
from characters.rules.book.encounters import DIFFICULTIES
from characters.rules.compute import compute_sheet

ALONE, PAIR = Band((1, 1)), Band((2, 2))


def band(count, *followers):
    return Band(count, tuple(each if isinstance(each, tuple) else (each,) for each in followers))


@pytest.mark.parametrize(
    ("text", "bands"),
    [
        ("Alone; a pair; gang of 3-4", [ALONE, PAIR, Band((3, 4))]),
        ("Kept tame; herd of 6–30.", [Band((6, 30))]),
        ("Alone, or a clutch of 2-5", [ALONE, Band((2, 5))]),
        ("Alone, a pair, or 1-2 with 2-5 young", [ALONE, PAIR, band((1, 2), Follower(("young",), (2, 5)))]),
        ("slaver brood of 1d3+1 with 7-12 skum", [band((2, 4), Follower(("skum",), (7, 12)))]),
        ("troupe of 1 balor, 1 marilith", [band((1, 1), Follower(("marilith",)))]),
        ("warband of 10-24 with worg mounts", [band((10, 24), Follower(("worg",), for_every=1))]),
        ("covey of 3, on nightmares", [band((3, 3), Follower(("nightmares",), for_every=1))]),
        (
            "band of 30-100 with 150% who do not fight, 1 sergeant (level 3) for every 10 adults",
            [band((30, 100), Follower(("sergeant",), levels=(3, 3), for_every=10))],
        ),
        (
            "tribe of 21-30 with 1 or 2 adept, cleric, or sorcerer (level 6-7), 1-4 ogres or 1-2 trolls",
            [
                band(
                    (21, 30),
                    Follower(("adept", "cleric", "sorcerer"), (1, 2), (6, 7)),
                    (Follower(("ogres",), (1, 4)), Follower(("trolls",), (1, 2))),
                )
            ],
        ),
        (
            "family of 2 with 1 roc, 2 griffons, or 3 cats",
            [
                band(
                    (2, 2), (Follower(("roc",)), Follower(("griffons",), (2, 2)), Follower(("cats",), (3, 3)))
                )
            ],
        ),
        ("", []),
        ("gang of 5-0; whatever they like", [Band((1, 5))]),
    ],
)
def test_an_organization_is_read(text, bands):
    assert read_organization(text) == bands


def test_every_shipped_organization_is_read_whole(book):
    """Each count in the text is accounted for, and each follower is in the bestiary or listed here."""
    unknown = set()
    for creature in book.creatures.values():
        text, bands = creature.organization, read_organization(creature.organization)
        assert bands or text == "Kept tame", creature.key
        followers = [each for band in bands for some in band.followers for each in some]
        spans = {band.count for band in bands} | {each.count for each in followers}
        spans |= {each.levels for each in followers}
        for low, high in re.findall(r"(\d+)-(\d+)", text.partition("underground lairs")[0]):
            assert (int(low), int(high)) in spans, creature.key
        for follower in followers:
            for name in follower.names:
                if follower.levels:
                    assert surprise._class_for(book, name, creature), creature.key
                elif not surprise.creatures_called(book, name, creature):
                    unknown.add(name.removesuffix("s"))
    assert {name for name in unknown if not re.search("dominated|tribe|elder|evil giant", name)} == set()


@pytest.mark.parametrize(
    ("leader", "name", "key"),
    [
        ("formian-queen", "warriors", "formian-warrior"),
        ("red-dragon-old", "young", "red-dragon-young"),
        ("goblin", "dire wolves", "dire-wolf"),
        ("mummy-lord", "mummies", "mummy"),
        ("ettin", "brown bears", "bear-brown"),
    ],
)
def test_a_follower_is_found_in_the_bestiary(book, leader, name, key):
    assert [row.key for row in surprise.creatures_called(book, name, book.creatures[leader])] == [key]


@pytest.mark.parametrize("level", [1, 4, 9, 14])
@pytest.mark.parametrize("wanted", DIFFICULTIES)
def test_a_surprise_is_as_hard_as_was_asked_by_its_real_sheets(book, db, wanted, level):
    foes = surprise.surprise_foes(book, [level] * 4, wanted, "", level)
    assert Odds(ratings_of(in_groups(book, foes)), [level] * 4).difficulty == wanted


def test_a_surprise_lives_in_its_environment_and_keeps_to_its_organization(book):
    leaders = set()
    for seed in range(30):
        own, *_ = surprise.choose_band(book, [5] * 4, "very difficult", "Temperate hills", seed)
        assert own.creature.environment in ("Temperate hills", "Any")
        spans = [each.count for each in read_organization(own.creature.organization)]
        assert any(low <= own.count <= high for low, high in spans)
        leaders.add(own.creature.key)
    assert len(leaders) > 8


def test_a_creature_of_any_environment_is_not_met_at_sea_unless_it_swims(book):
    doppelganger = book.creatures["doppelganger"]
    assert surprise.lives_in(doppelganger, "Cold deserts")
    assert not surprise.lives_in(doppelganger, "Warm aquatic")


def test_an_orc_squad_has_its_sergeants_and_leader(book, db):
    orc = book.creatures["orc"]
    picks = surprise._draw(book, orc, read_organization(orc.organization)[1], Random(1))
    sheets = [compute_sheet(book, foe) for foe in surprise.make_band(book, picks, 1)]
    *rank_and_file, first, second, leader = [sheet.level for sheet in sheets]
    assert 11 <= len(rank_and_file) <= 20
    assert (set(rank_and_file), first, second) == ({1}, 3, 3)
    assert 3 <= leader <= 6
    assert {sheet.race.name for sheet in sheets} == {"Orc"}


def test_a_band_has_the_treasure_of_its_entries(book, db):
    picks = [surprise.Pick(book.creatures["troll"], 4), surprise.Pick(book.creatures["wolf"], 1)]
    *trolls, wolf = surprise.make_band(book, picks, 1)
    assert len({troll.loadout.purse for troll in trolls}) > 1
    assert not (wolf.loadout.purse.count or wolf.loadout.items)


@pytest.mark.slow
def test_every_shipped_leader_can_be_made_at_the_rating_that_was_planned(book, db):
    for creature in book.creatures.values():
        bands = read_organization(creature.organization)
        led = {each for band in bands for some in band.followers for each in some if each.levels}
        asked = {
            (surprise._class_for(book, name, creature), each.levels[1]) for each in led for name in each.names
        }
        for key, level in sorted(asked)[-2:]:
            pick = surprise.Pick(creature, 1, key, level)
            (foe,) = surprise.make_band(book, [pick], 1)
            assert compute_sheet(book, foe).challenge_rating == surprise._rating(book, pick), (
                creature.key,
                key,
            )


def test_where_nothing_fits_it_says_so(book):
    with pytest.raises(ValueError, match="Nothing that lives there is overpowering for a party of level 60"):
        surprise.choose_band(book, [60] * 4, "overpowering", "Cold deserts", 1)
