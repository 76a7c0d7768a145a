import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from characters.generator import request as inputs
from characters.generator.creatures import find_any_race
from characters.generator.generate import generate_with_sheet
from characters.management.printing import TEMPLATE_HELP, add_format_option, render
from characters.rules.book.rulebook import Rulebook
from characters.storage.rulebook import current_rulebook

MAX_COUNT = 10**9
PROGRESS_SECONDS = 0.2


def _not_empty(text: str) -> str:
    if not text.strip():
        raise ValueError("A flag is empty. Give it a value, or leave it out.")
    return text


def _request(book: Rulebook, options: dict[str, Any]) -> inputs.Request:
    cleaners: dict[str, Any] = {
        "name": inputs.clean_name,
        "gender": inputs.clean_gender,
        "race": lambda text: find_any_race(book, text).key,
        "level": inputs.clean_level,
        "seed": inputs.clean_seed,
        "wealth": inputs.clean_wealth,
        "scores": inputs.clean_scores,
    }
    # The generator reads these together.
    cleaners |= dict.fromkeys(("character_class", "alignment", "plan", "domains", "school"), _not_empty)
    cleaners["challenge_rating"] = str
    return inputs.Request(
        **{name: clean(str(options[name])) for name, clean in cleaners.items() if options[name] is not None},
        templates=tuple(map(_not_empty, options["template"])),
    )


def _count(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 10 and 1 <= int(text) <= MAX_COUNT):
        raise ValueError(f"The count must be a whole number from 1 to {MAX_COUNT:,}.")
    return int(text)


def _seeds(first: int | None, count: int) -> Iterator[int | None]:
    """The rest are drawn, not counted up, so that batches from neighboring seeds share no character."""
    yield first
    rng = Random(None if first is None else f"batch {first}")
    for _ in range(count - 1):
        yield rng.getrandbits(48)  # programs that read JSON numbers as floats keep 53 bits


class Command(BaseCommand):
    help = "Prints characters, and saves none. An input that is left out is random."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--name", help="Up to 25 letters, spaces, apostrophes and hyphens.")
        parser.add_argument("--gender", help="male or female.")
        parser.add_argument("--race", help="A race, or any creature that can take class levels.")
        parser.add_argument(
            "--class", dest="character_class", metavar="CLASS", help='A class, or a mix: "fighter 2/rogue 3".'
        )
        parser.add_argument("--level", help="1 to 20, without racial Hit Dice.")
        parser.add_argument("--seed", metavar="N", help="Repeats a character, or a whole batch.")
        parser.add_argument("--count", metavar="N", default="1", help="How many characters (default: 1).")
        parser.add_argument("--wealth", help="class (the default), npc, pc, or an amount in gold pieces.")
        parser.add_argument("--scores", help="4d6 (the default), elite or points.")
        parser.add_argument("--alignment", help="Such as le, or a word such as evil or lawful.")
        parser.add_argument("--plan", help="A plan's name or key, such as archer, or a fighting style.")
        parser.add_argument("--domains", help="One or two, such as war,evil.")
        parser.add_argument("--school", help="The school of a specialist, such as illusion.")
        parser.add_argument("--challenge-rating", "--cr", metavar="CR", help="In place of a level.")
        parser.add_argument("--template", action="append", default=[], metavar="T", help=TEMPLATE_HELP)
        add_format_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        book = current_rulebook()
        try:
            request = _request(book, options)
            count = _count(str(options["count"]).strip())
            with tqdm(
                _seeds(request.seed, count),
                total=count,
                unit=" characters",
                mininterval=PROGRESS_SECONDS,
                file=options.get("stderr") or sys.stderr,
                # On the same terminal as the characters, a bar would only break up their lines.
                disable=count == 1 or not self.stderr.isatty() or self.stdout.isatty(),
            ) as seeds:
                for done, seed in enumerate(seeds):
                    gap = "\n\n" if done and options["format"] == "text" else ""
                    data, sheet = generate_with_sheet(book, replace(request, seed=seed))
                    self.stdout.write(gap + render(book, data, options["format"], sheet))
        except ValueError as error:
            raise CommandError(str(error)) from error
