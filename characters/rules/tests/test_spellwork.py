"""Every shipped spell can be cast, given and waited out."""

from dataclasses import replace
from random import Random

import pytest

from characters.rules.build import PlayState, Timer
from characters.rules.playing import clock
from characters.rules.playing.gifts import Gift, Parcel, receive
from characters.rules.playing.roller import Roller
from characters.rules.playing.spellwork import Cast, work
from characters.tests.builds import sheet_of


@pytest.mark.parametrize("level", [1, 20])
def test_every_timed_spell_counts_down_and_ends(book, level):
    rested, roller = sheet_of(book, "wizard 20"), Roller(Random(1))
    for spell in book.spells.values():
        sheet = replace(rested, play=PlayState())
        offer = work(book, sheet, Cast(spell, level, 15), roller).offer
        if offer:
            receive(book, sheet, offer.parcel)
        assert sheet.play.timers or spell.lasts != "timed", spell.key
        clock.pass_time(book, sheet, clock.MOST_ROUNDS)
        assert not any(timer.rounds for timer in sheet.play.timers.values()), spell.key


def given(book, *gifts):
    sheet = sheet_of(book, "fighter 9")
    for gift in gifts:
        receive(book, sheet, Parcel("Spell", "", (gift,)))
    return sheet.play


def test_a_weaker_casting_leaves_the_stronger(book):
    play = given(book, Gift("on", "barkskin", 9, 900), Gift("on", "barkskin", 3, 300))
    assert (play.active, play.timers) == ({"barkskin": 9}, {"barkskin": Timer(rounds=900)})


def test_negative_levels_add_up(book):
    assert given(book, *[Gift("on", "negative-levels", 2, 600)] * 2).active == {"negative-levels": 4}


def test_temporary_hit_points_from_one_spell_overlap(book):
    twice = [Gift("temporary-hp", "spell:false-life", amount, 600) for amount in (9, 7)]
    assert given(book, *twice, Gift("temporary-hp", "spell:virtue", 1, 10)).temporary_hp == 10
