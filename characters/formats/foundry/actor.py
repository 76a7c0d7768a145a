"""One actor, and a zip of several."""

import json
import re
from collections.abc import Sequence
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from characters.formats.foundry import attacks, burden, details, gear, levels, numbers, skills, spells
from characters.formats.foundry.draft import Draft, Json
from characters.formats.foundry.text import label
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import Replay
from characters.rules.numbers.settling import settled_body
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Sheet


def write_actor(book: Rulebook, data: CharacterData, sheet: Sheet) -> Json:
    book = book_for(book, data)
    draft = Draft(settled_body(book, data, Replay(book, data.build).standing), sheet)
    # The items come first, so that each bonus finds the one that it belongs to.
    levels.add_race(draft)
    classes = levels.add_classes(draft)
    levels.add_powers(draft)
    carried = gear.add_gear(draft, data.loadout)

    details.add_details(draft)
    details.add_protections(draft)
    numbers.add_scores(draft)
    load = burden.add_load(draft, carried)
    burden.add_speeds(draft, load)
    numbers.add_hit_points(draft, classes)
    numbers.add_armor_class(draft, load)
    numbers.add_saves(draft, classes)
    base_attack = numbers.add_base_attack(draft, classes)
    skills.add_skills(draft, load, classes)
    attacks.add_attacks(draft, base_attack)
    spells.add_spells(draft, carried, classes)

    name, squares = label(data.build.name), max(0.5, sheet.space_ft / 5)
    return {
        "name": name,
        "type": "character",
        "system": draft.system,
        "items": draft.items,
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
