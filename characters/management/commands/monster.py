from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.generator.monsters import make_monster
from characters.management.printing import TEMPLATE_HELP, add_format_option, render
from characters.storage.rulebook import current_rulebook


class Command(BaseCommand):
    help = "Prints a monster as its entry has it, and saves nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="NAME", nargs="*", help="A key, or a name such as “dire wolf”.")
        parser.add_argument("--all", action="store_true", help="Every monster of the bestiary.")
        parser.add_argument("--seed", type=int, default=0, help="For what the entry leaves open.")
        parser.add_argument("--roll-hp", action="store_true", help="Rolled hit points, not average ones.")
        parser.add_argument(
            "--hit-dice", type=int, metavar="N", help="Advances it, within its entry's range."
        )
        parser.add_argument("--template", action="append", default=[], metavar="T", help=TEMPLATE_HELP)
        add_format_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["name"]) == options["all"]:
            raise CommandError("Give a monster's name, such as “dire wolf”, or else --all.")
        if options["all"] and (options["template"] or options["hit_dice"] is not None):
            raise CommandError("--hit-dice and --template need one monster's name, not --all.")
        book = current_rulebook()
        every = [key for key, row in book.creatures.items() if not row.retired]
        for name in every if options["all"] else [" ".join(options["name"])]:
            try:
                data = make_monster(
                    book,
                    name,
                    seed=options["seed"],
                    rolled_hp=options["roll_hp"],
                    hit_dice=options["hit_dice"],
                    templates=options["template"],
                )
            except ValueError as error:
                raise CommandError(str(error)) from error
            self.stdout.write(render(book, data, options["format"]))
