"""The released way back from a rest: the earlier play state, signed, with a mark of the later one.

The site undoes steps through `characters.sheet.play_log`.
"""

import json
from dataclasses import fields

from django.core import signing

from characters.formats.build_json import Json, build_to_json, play_from_json, play_to_json
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Sheet
from inventory.web.digests import digest

SALT = "undo-rest"


def _mark(sheet: Sheet) -> str:
    return digest(json.dumps([build_to_json(sheet.build), play_to_json(sheet.play)], sort_keys=True))


def way_back(before: Json, rested: Sheet) -> str:
    return signing.dumps([before, _mark(rested)], salt=SALT, compress=True)


def undo_rest(sheet: Sheet, token: str) -> str:
    try:
        before, mark = signing.loads(token, salt=SALT)
    except signing.BadSignature:
        raise PlayRefused("There is no rest to undo.") from None
    if mark != _mark(sheet):
        raise PlayRefused("The character has changed since that rest, so it stands.")
    earlier = play_from_json(before)
    for field in fields(earlier):
        setattr(sheet.play, field.name, getattr(earlier, field.name))
    return "Took back the rest."
