from argparse import ArgumentParser
from random import Random
from typing import Any

from django.core.management import BaseCommand, CommandError

from characters.fights.encounters.groups import in_groups, ratings_of, stat_blocks
from characters.fights.encounters.odds import Odds, read_levels
from characters.formats.character_file import write_character
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.request import clean_seed
from characters.management.printing import add_format_option, json_line
from characters.npcs.sentence import foes_of_sentence
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed


class Command(BaseCommand):
    help = "Prints the foes of a sentence with their Encounter Level and XP, and saves nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("sentence", metavar="SENTENCE", nargs="*", help="Such as “an ogre and 6 orcs”.")
        parser.add_argument("--party", default="", metavar="7,7,7,7", help="Each character's level.")
        parser.add_argument("--seed", metavar="N", help="Gives the same foes again.")
        add_format_option(parser, "Stat blocks (the default), or one line of JSON.", ("text", "json"))

    def handle(self, *args: Any, **options: Any) -> None:
        book, sentence = current_rulebook(), " ".join(options["sentence"]).strip()
        if not sentence:
            raise CommandError("Say who the foes are, such as “a hill giant and 2 trolls”.")
        try:
            if not (levels := read_levels(options["party"])):
                raise ValueError("Give the party's levels, such as --party 7,7,7,7.")
            seed = Random().randrange(DRAWN_SEEDS) if options["seed"] is None else clean_seed(options["seed"])
            foes = foes_of_sentence(book, sentence, seed)
        except ValueError as error:
            raise CommandError(str(error)) from error
        groups = in_groups(book, foes)
        odds = Odds(ratings_of(groups), levels)
        if options["format"] == "json":
            files = [write_character(book, foe, compute_sheet(book, foe)) for foe in foes]
            self.stdout.write(json_line({"encounter_level": odds.level, "xp": odds.xp, "foes": files}))
            return
        verdict = f"{odds.difficulty} for a party of level {odds.party_level}"
        heading = [
            f"Encounter Level {odds.level_in_words}: {verdict}",
            f"Foes: {listed(f'{group} (CR {group.rating})' for group in groups)}",
            f"XP: {'; '.join(f'{xp:,} at level {level}' for _, level, xp in odds.shares)}",
            odds.warning,
            f"Seed: {seed}",
        ]
        blocks = [block.text for block in stat_blocks(book, foes)]
        self.stdout.write("\n\n".join(["\n".join(filter(None, heading)), *blocks]))
