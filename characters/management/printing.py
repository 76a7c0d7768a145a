"""What `generate` and `sheet` share: the two formats that they print."""

import json
from argparse import ArgumentParser

from characters.exports.character_file import write_character
from characters.exports.text_sheet import text_sheet
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.rulebook import Rulebook


def add_format_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        type=str.lower,
        choices=("text", "json"),
        default="text",
        help="A readable sheet (the default), or a character file on one line.",
    )


def render(book: Rulebook, data: CharacterData, output_format: str) -> str:
    sheet = compute_sheet(book, data)
    if output_format == "json":
        # All ASCII, so no shell's redirection can garble a name, and no name can hold a line break.
        return json.dumps(write_character(book, data, sheet), check_circular=False)
    return text_sheet(book, data, sheet)
