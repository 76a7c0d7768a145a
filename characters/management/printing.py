"""What `generate` and `sheet` share: the formats that they print."""

import codecs
import json
from argparse import ArgumentParser

import msgspec

from characters.formats.character_file import write_character
from characters.formats.foundry.actor import write_actor
from characters.formats.text_sheet import text_sheet
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet

FORMATS = ("text", "json", "foundry")
FORMAT_HELP = "A readable sheet (the default), or on one line a character file or an actor for Foundry."
TEMPLATE_HELP = "Such as vampire, werewolf or lycanthrope:tiger. Repeat the flag for more than one."


def _json_escape(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json-escape", _json_escape)


def add_format_option(
    parser: ArgumentParser, explained: str = FORMAT_HELP, choices: tuple[str, ...] = FORMATS
) -> None:
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=choices,
        default="text",
        help=explained,
    )


def json_line(file: object) -> str:
    """All ASCII, so no shell's redirection can garble a name, and no name can hold a line break."""
    line = msgspec.json.encode(file).decode()  # the standard library would take a seventh of the whole time
    return line.encode("ascii", "json-escape").decode()


def render(book: Rulebook, data: CharacterData, output_format: str, sheet: Sheet | None = None) -> str:
    sheet = sheet or compute_sheet(book, data)
    if output_format == "json":
        return json_line(write_character(book, data, sheet))
    if output_format == "foundry":
        return json_line(write_actor(book, data, sheet))
    return text_sheet(book, data, sheet)
