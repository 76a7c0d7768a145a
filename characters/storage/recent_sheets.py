"""Remembers the latest sheets. A click compares with the sheet just shown, and a search asks it every time.

A sheet is found by all that it was computed from, so nothing has to say when one is out of date.
"""

from collections.abc import Hashable
from dataclasses import replace

import msgspec

from characters.formats.build_json import Json, build_from_json, build_to_json, play_from_json, play_to_json
from characters.models import Character
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import Replay
from characters.rules.personal.overlay import site_book
from characters.rules.sheet import Sheet
from inventory.goods.gear import Loadout
from inventory.goods.owned import field_values

# A caller that needs several sheets of one build keeps these between them, so its levels are walked once.
Replays = dict[bytes, Replay]

MOST_KEPT = 64
_encode = msgspec.json.Encoder(order="sorted").encode  # PostgreSQL keeps no order of keys


@per_rulebook
def _kept(book: Rulebook) -> dict[Hashable, Sheet]:
    return {}


def _inputs(build: Json, play: Json, loadout: Loadout) -> tuple[bytes, Hashable]:
    items = tuple(map(field_values, loadout.items))
    return _encode(build), (_encode(play), items, loadout.purse, loadout.coins_weigh)


def _sheet_from(book: Rulebook, build: Json, play: Json, loadout: Loadout, replays: Replays) -> Sheet:
    kept = _kept(site_book(book))  # personal rules are part of the build
    built, _ = inputs = _inputs(build, play, loadout)
    sheet = kept.get(inputs)
    if sheet is None:
        if len(kept) >= MOST_KEPT:
            kept.clear()  # unlike dropping the oldest, this needs no lock between threads
        replay = replays[built] = replays.get(built) or Replay(book, build_from_json(build))
        data = CharacterData(replay.build, loadout, play_from_json(play))
        sheet = kept[inputs] = compute_sheet(book, data, replay)
    return sheet


def sheet_of(book: Rulebook, character: Character, loadout: Loadout, replays: Replays | None = None) -> Sheet:
    """Other requests may get the same object, so do not change it."""
    return _sheet_from(book, character.build, character.play, loadout, {} if replays is None else replays)


def sheet_if_recent(book: Rulebook, character: Character, loadout: Loadout) -> Sheet | None:
    """For a list, whose many sheets would push out those that are being played."""
    return _kept(site_book(book)).get(_inputs(character.build, character.play, loadout))


def sheet_to_play(book: Rulebook, data: CharacterData, replays: Replays) -> Sheet:
    """Its build and play state are those of `data`, and may be changed. The rest is shared."""
    shared = _sheet_from(book, build_to_json(data.build), play_to_json(data.play), data.loadout, replays)
    return replace(shared, build=data.build, play=data.play)
