"""One actor, and a zip of several."""

import json
import re
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from characters.formats.foundry import attacks, burden, details, gear, levels, numbers, skills, spells
from characters.formats.foundry.text import label
from characters.formats.foundry.writer import Json, Writer
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import Replay
from characters.rules.numbers.settling import settled_body
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Sheet


def write_actor(book: Rulebook, data: CharacterData, sheet: Sheet) -> Json:
    book = book_for(book, data)
    writer = Writer(settled_body(book, data, Replay(book, data.build).standing), sheet)
    # The items come first, so that each bonus finds the one that it belongs to.
    levels.add_race(writer)
    classes = levels.add_classes(writer)
    levels.add_powers(writer)
    carried = gear.add_gear(writer, data.loadout)

    details.add_details(writer)
    details.add_protections(writer)
    numbers.add_scores(writer)
    load = burden.add_load(writer, carried)
    burden.add_speeds(writer, load)
    numbers.add_hit_points(writer, classes)
    numbers.add_armor_class(writer, load)
    numbers.add_saves(writer, classes)
    base_attack = numbers.add_base_attack(writer, classes)
    skills.add_skills(writer, load, classes)
    attacks.add_attacks(writer, base_attack)
    spells.add_spells(writer, carried, classes)

    name, squares = label(data.build.name), max(0.5, sheet.space_ft / 5)
    return {
        "name": name,
        "type": "character",
        "system": writer.system,
        "items": writer.items,
        "prototypeToken": {"name": name, "width": squares, "height": squares},
    }


def actor_bytes(book: Rulebook, data: CharacterData) -> bytes:
    actor = write_actor(book, data, compute_sheet(book, data))
    return json.dumps(actor, ensure_ascii=False, separators=(",", ":")).encode()


def file_stem(name: str, otherwise: str) -> str:
    """Only letters, digits and hyphens, so no name can be a path."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:50].strip("-") or otherwise


def zip_of_actors(book: Rulebook, characters: Sequence[CharacterData]) -> bytes:
    """The number before each name keeps namesakes apart."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for number, data in enumerate(characters, 1):
            archive.writestr(
                f"{number:02}-{file_stem(data.build.name, 'actor')}.json", actor_bytes(book, data)
            )
    return content.getvalue()
