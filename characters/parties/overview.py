"""The numbers that a table asks for most, for every member at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.generator.wealth import budget_estimates
from characters.models import Character, Member
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage import database
from characters.storage.versions import ByVersion
from inventory.goods.money import format_cp
from inventory.goods.pricing import wealth_cp
from inventory.goods.stacks import pounds

# What a game master rolls for the players, so as not to tip them off.
WATCHED_SKILLS = ("listen", "spot")


@dataclass(frozen=True, slots=True)
class Glance:
    character: Character
    sheet: Sheet
    wealth_cp: int  # coins, and every item at its current value
    customary_cp: int

    @property
    def modifiers(self) -> list[tuple[str, str]]:
        sheet = self.sheet
        skills = [sheet.skills[key] for key in WATCHED_SKILLS if key in sheet.skills]
        stats = [("Fort", sheet.fort), ("Ref", sheet.ref), ("Will", sheet.will)]
        stats += [(line.skill.name, line.stat) for line in skills]
        return [(name, f"{stat.total:+}") for name, stat in stats]

    @property
    def xp_asked(self) -> int:
        """The award that leaves it the XP that it has asked for, to make an item."""
        sheet = self.sheet
        penalty = sheet.xp_penalty if sheet.build.variants.xp_penalty == "applied" else 0
        return -(-max(0, sheet.play.xp_wanted - sheet.xp) * 100 // max(1, 100 - penalty))

    @property
    def weight(self) -> str:
        return pounds(self.sheet.load.weight_lb)

    @property
    def wealth(self) -> str:
        return format_cp(self.wealth_cp)

    @property
    def customary(self) -> str:
        return format_cp(self.customary_cp)

    @property
    def percent(self) -> int:
        return round(100 * self.wealth_cp / max(1, self.customary_cp))


def _glance(book: Rulebook, character: Character, data: CharacterData) -> Glance:
    sheet, wealth = compute_sheet(book, data), wealth_cp(data.loadout, book.catalogue)
    first_class = sheet.classes[0][0] if sheet.classes else None
    return Glance(character, sheet, wealth, budget_estimates(book, first_class, sheet.effective_level)["pc"])


def glances(book: Rulebook, members: Sequence[Member]) -> list[Glance]:
    found = Character.objects.filter(membership__in=members).order_by("membership")
    return [_glance(book, character, data) for character, data in database.read_all(found)]


class Drawn(NamedTuple):
    """The parts of a member's row that are the same for everyone at the table."""

    facts: SafeString
    numbers: SafeString
    xp_asked: int


def _draw(book: Rulebook, character: Character, data: CharacterData) -> Drawn:
    glance = _glance(book, character, data)
    values = {"glance": glance, "character": character, "sheet": glance.sheet}
    facts, numbers = (
        render_to_string(f"parties/member_{part}.html", values) for part in ("facts", "numbers")
    )
    return Drawn(facts, numbers, glance.xp_asked)


drawn_members = ByVersion(_draw)
