"""Remembers the latest sheets. A click compares with the sheet just shown, and a search asks it every time.

A sheet is found by all that it was computed from, so nothing has to say when one is out of date.
"""

import json
from collections.abc import Hashable

from characters.models import Character
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.compute import compute_sheet
from characters.rules.personal.overlay import site_book
from characters.rules.sheet import Sheet
from characters.storage import database
from inventory.goods.gear import Loadout
from inventory.goods.owned import field_values

MOST_KEPT = 64


@per_rulebook
def _kept(book: Rulebook) -> dict[Hashable, Sheet]:
    return {}


def sheet_of(book: Rulebook, character: Character, loadout: Loadout) -> Sheet:
    """Other requests may get the same object, so do not change it."""
    kept = _kept(site_book(book))  # personal rules are part of the build
    items = tuple(map(field_values, loadout.items))
    inputs = (json.dumps([character.build, character.play]), items, loadout.purse, loadout.coins_weigh)
    sheet = kept.get(inputs)
    if sheet is None:
        if len(kept) >= MOST_KEPT:
            kept.clear()  # unlike dropping the oldest, this needs no lock between threads
        sheet = kept[inputs] = compute_sheet(book, database.data_of(character, loadout))
    return sheet
