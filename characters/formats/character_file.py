"""Writes and reads the character file."""

import json
from base64 import b64decode, b64encode
from typing import Any

from characters.formats.build_json import (
    Json,
    build_from_json,
    build_to_json,
    personal_from_json,
    play_from_json,
    play_to_json,
)
from characters.formats.file_format import ADDED_IN, CHARACTER, FORMAT, VERSION, version_needed
from characters.formats.items_json import item_to_json, items_from_json
from characters.formats.parsing import MAX_BYTES, parse
from characters.formats.portrait import LONGEST_SIDE, MOST_SIDE, make_portrait
from characters.formats.shapes import FileRefused, quote, whole, wrong
from characters.formats.sheet_json import sheet_to_json
from characters.rules.book.creature_races import is_race, race_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.personal.overlay import book_for, book_with
from characters.rules.sheet import Sheet
from inventory.goods.gear import Coins, Loadout
from inventory.goods.money import counts

__all__ = ["MAX_BYTES", "FileRefused", "file_bytes", "read_character", "write_character"]


def _fields_of(book: Rulebook, data: CharacterData) -> Json:
    loadout = data.loadout
    size = race_of(book, data.build.race).size  # as the reader takes it, whatever growth or a form has done
    fields = {
        **build_to_json(data.build),
        "purse": counts(loadout.purse),
        "coins_weigh": loadout.coins_weigh,
        "items": [item_to_json(gear, book.catalogue, size) for gear in loadout.items],
        "play": play_to_json(data.play),
    }
    if data.portrait:
        fields["portrait"] = b64encode(data.portrait).decode()
    if data.minions:
        fields["minions"] = {post: _fields_of(book, data.minions[post]) for post in sorted(data.minions)}
    return fields


def write_character(book: Rulebook, data: CharacterData, sheet: Sheet) -> Json:
    book = book_for(book, data)
    fields = _fields_of(book, data) | {"sheet": sheet_to_json(sheet, data.loadout.items, book.catalogue)}
    version = version_needed(fields, [row for row, _ in sheet.classes], sheet.race)
    return {"format": FORMAT, "version": version, **fields}


def file_bytes(file: Json) -> bytes:
    """For a download: indented to be read, unless that would make it too large to import."""
    indented = json.dumps(file, ensure_ascii=False, indent=1).encode()
    if len(indented) <= MAX_BYTES:
        return indented
    return json.dumps(file, ensure_ascii=False, separators=(",", ":")).encode()


def _check_format(document: Any) -> None:
    """Comes first, so that a newer file is refused for its version and not for a field that changed."""
    if not isinstance(document, dict):
        raise FileRefused(f"This is not a character file: it holds {quote(document)}, not one JSON object.")
    if document.get("format") != FORMAT:
        found = f"is {quote(document['format'])}" if "format" in document else "is missing"
        raise FileRefused(f'This is not a character file: its format {found}, and should be "{FORMAT}".')
    if document.get("version") is None:
        raise FileRefused("version is missing.")
    version = whole(1, 10**9)(document["version"], "version")
    if version > VERSION:
        raise FileRefused(
            f"The file is of a newer version ({version}) than this site reads ({VERSION}). Upgrade rpgsite."
        )


def _own_book(book: Rulebook, fields: Json) -> Rulebook:
    rules = personal_from_json(fields)
    for index, rule in enumerate(rules):
        if any(rule.key == earlier.key for earlier in rules[:index]):
            raise FileRefused(f"personal[{index}].key repeats {quote(rule.key)}.")
    return book_with(book, rules)


def _check_build(book: Rulebook, fields: Json) -> None:
    if not is_race(book, fields["race"]):
        raise FileRefused(f"This site has no race {quote(fields['race'])}.")
    if not fields["levels"]:
        raise FileRefused("levels is empty, and a character needs at least one.")
    for index, level in enumerate(fields["levels"]):
        if level["class"] not in book.classes:
            raise FileRefused(f"This site has no class {quote(level['class'])} (levels[{index}].class).")
    for key, picks in fields.get("spells", {}).items():
        seen = set()
        for position, entry in enumerate(picks.get("metamagic", ())):
            where = f"spells[{quote(key)}].metamagic[{position}].index"
            if entry["index"] >= len(picks.get("prepared", ())):
                raise FileRefused(f"{where} is {entry['index']}, and no prepared spell has that index.")
            if entry["index"] in seen:
                raise FileRefused(f"{where} repeats {entry['index']}. List a spell's feats in one entry.")
            seen.add(entry["index"])


def _portrait(written: str, most_side: int) -> bytes:
    try:
        raw = b64decode("".join(written.split()), validate=True)
    except ValueError as error:
        raise wrong("portrait", "a picture in base64", written) from error
    return make_portrait(raw, most_side) if raw else b""


def read_character(book: Rulebook, raw: bytes) -> CharacterData:
    """Raises FileRefused. Broken game rules and unknown keys are kept: the sheet lists them as problems."""
    document = parse(raw)
    _check_format(document)
    # An older file may use a newer field's name for something of another program's.
    version = int(document["version"])
    fields = CHARACTER(
        {name: value for name, value in document.items() if ADDED_IN.get(name, 1) <= version}, ""
    )
    return _data_from(_own_book(book, fields), fields)


def _data_from(book: Rulebook, fields: Json, portrait_side: int = MOST_SIDE) -> CharacterData:
    _check_build(book, fields)
    return CharacterData(
        build=build_from_json(fields),
        loadout=Loadout(
            items=items_from_json(book, fields.get("items", []), race_of(book, fields["race"]).size),
            purse=Coins(**fields.get("purse", {})),
            coins_weigh=fields.get("coins_weigh", True),
        ),
        play=play_from_json(fields.get("play", {})),
        portrait=_portrait(fields.get("portrait", ""), portrait_side),
        # A file can hold dozens, so their portraits are only as large as the site writes them.
        minions={
            post: _data_from(book, each, LONGEST_SIDE) for post, each in fields.get("minions", {}).items()
        },
    )
