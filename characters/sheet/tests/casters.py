"""Shorthand for tests that cast spells and use items."""

from django.http import QueryDict
from django.utils.http import urlencode

from characters.models import Member, Party
from characters.rules.playing.roller import Roller
from characters.sheet.play_log import take_step
from characters.sheet.steps import STEPS
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from characters.tests.builds import character
from inventory.models import Inventory


def saved(owner, classes, *gear, name="Mira", items=(), **details):
    data = character(current_rulebook(), classes, *gear, **details)
    data.build.name = name
    data.loadout.items += items
    return database.save_new(owner, data)


def seat(game_master, *characters):
    stash = Inventory.objects.create(name="Stash", owner=game_master, kind="party")
    party = Party.objects.create(name="Party", game_master=game_master, stash=stash)
    for each in characters:
        Member.objects.create(party=party, character=each)


def do(hero, step, typed=None, **values):
    sent = QueryDict(urlencode(values, doseq=True))
    return take_step(hero.owner, hero, STEPS[step], sent, roller=Roller(typed=typed)).line


def cast(hero, spell, typed=None):
    ((class_key, picks),) = hero.build["spells"].items()
    return do(hero, "spells", typed, key=f"cast {class_key} {picks['prepared'].index(spell)} {spell}")
