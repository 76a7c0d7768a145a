"""All that a program needs of rpgsite. docs/api.md explains it; only these names are promised to stay."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import django
from django.apps import apps

from characters.formats import character_file
from characters.formats.foundry.actor import actor_bytes
from characters.formats.pcgen.reader import read_any_file
from characters.generator import generate as generator
from characters.generator import monsters
from characters.generator.request import Request
from characters.rules import compute
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData

__all__ = [
    "Character",
    "FileRefused",
    "Rules",
    "compute_sheet",
    "generate",
    "load_rules",
    "make_monster",
    "read_character",
    "read_pcgen",
    "write_character",
    "write_foundry_actor",
]

# A program only hands these two back to the functions below.
Rules: TypeAlias = Rulebook
Character: TypeAlias = CharacterData
FileRefused = character_file.FileRefused


def load_rules() -> Rules:
    """The site's rules as they stand, homebrew included. Sets the database up unless Django is running."""
    starting = not apps.ready
    if starting:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "rpgsite.settings")
        django.setup()
    # These import models, which cannot be done any earlier.
    from characters.storage.rulebook import current_rulebook
    from rpgsite.hosting.startup import prepare_database

    if starting:
        prepare_database()
    return current_rulebook()


def generate(
    rules: Rules,
    *,
    name: str | None = None,
    gender: str | None = None,
    race: str | None = None,
    character_class: str | None = None,
    level: int | None = None,
    seed: int | None = None,
    wealth: str | int = "class",
    scores: str = "4d6",
    alignment: str | None = None,
    plan: str | None = None,
    domains: str | Sequence[str] = (),
    school: str | None = None,
    challenge_rating: str | float | None = None,
    templates: Sequence[str] = (),
) -> Character:
    """An input that is left out is random. Raises ValueError, which names the input that is not allowed."""
    # A Request reads a number as copper, and text as the gold pieces that people type.
    steering = (alignment, plan, domains, school, challenge_rating)
    request = Request(name, gender, race, character_class, level, seed, str(wealth), scores, *steering)
    return generator.generate(rules, replace(request, templates=templates))


def make_monster(
    rules: Rules,
    name: str,
    *,
    seed: int = 0,
    rolled_hp: bool = False,
    hit_dice: int | None = None,
    templates: Sequence[str] = (),
) -> Character:
    """As its entry has it. Raises ValueError, which says what is not allowed."""
    return monsters.make_monster(
        rules, name, seed=seed, rolled_hp=rolled_hp, hit_dice=hit_dice, templates=templates
    )


def compute_sheet(rules: Rules, character: Character) -> dict[str, Any]:
    """Every number with its parts, in the shape of a character file's `sheet`."""
    sheet: dict[str, Any] = _file(rules, character)["sheet"]
    return sheet


def read_character(rules: Rules, file: bytes) -> Character:
    """Raises FileRefused, which says what is wrong and where."""
    return character_file.read_character(rules, file)


def read_pcgen(rules: Rules, file: bytes) -> tuple[Character, dict[str, list[str]]]:
    """With the import's report: its lines under each heading. Raises FileRefused."""
    character, report = read_any_file(rules, file)
    return character, {title: list(lines) for title, lines in report.sections()} if report else {}


def write_foundry_actor(rules: Rules, character: Character) -> bytes:
    return actor_bytes(rules, character)


def write_character(rules: Rules, character: Character) -> bytes:
    """The character file, as the site's Download gives it."""
    return character_file.file_bytes(_file(rules, character))


def _file(rules: Rules, character: Character) -> dict[str, Any]:
    return character_file.write_character(rules, character, compute.compute_sheet(rules, character))
