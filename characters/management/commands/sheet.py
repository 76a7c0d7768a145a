import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.formats.character_file import MAX_BYTES, FileRefused
from characters.formats.pcgen.reader import read_any_file
from characters.formats.wording import one_line
from characters.management.printing import add_format_option, render
from characters.storage.rulebook import current_rulebook


def _read(name: str) -> bytes:
    if name == "-":
        return sys.stdin.buffer.read(MAX_BYTES + 1)
    with Path(name).open("rb") as file:
        return file.read(MAX_BYTES + 1)


class Command(BaseCommand):
    help = "Reads a character file or a PCGen file and prints it, with its sheet computed afresh."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="The character file, or - for standard input.")
        add_format_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        book = current_rulebook()
        name = "Standard input" if options["file"] == "-" else one_line(options["file"])
        try:
            data, report = read_any_file(book, _read(options["file"]))
        except OSError as error:
            raise CommandError(f"{name} cannot be read: {error.strerror}.") from error
        except FileRefused as error:
            raise CommandError(f"{name}: {error}") from error
        for title, entries in report.sections() if report else ():
            self.stderr.write("\n  ".join((f"{title}:", *map(one_line, entries))), str)
        self.stdout.write(render(book, data, options["format"]))
