"""The numbers that a table asks for most, for every member at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.generator.wealth import budget_estimates
from characters.models import Character, Member
from characters.rules.book.rulebook import Rulebook
from characters.rules.compute import compute_sheet
from characters.rules.sheet import Sheet
from characters.storage import database
from characters.storage.rulebook import book_of
from characters.storage.versions import ByVersion, Worked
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


def _glance(book: Rulebook, worked: Worked) -> Glance:
    character, data, sheet = worked
    first_class = sheet.classes[0][0] if sheet.classes else None
    customary = budget_estimates(book, first_class, sheet.effective_level)["pc"]
    return Glance(character, sheet, wealth_cp(data.loadout, book.catalogue), customary)


def glances(book: Rulebook, members: Sequence[Member]) -> list[Glance]:
    read = database.read_all(Character.objects.filter(membership__in=members).order_by("membership"))
    return [_glance(book, Worked(character, data, compute_sheet(book, data))) for character, data in read]


class Drawn(NamedTuple):
    """What the party page needs of a member's sheet. It is the same for everyone at the table."""

    name: SafeString
    link: SafeString
    facts: SafeString
    numbers: SafeString
    xp_asked: int
    size: str  # that its gear should be made for


def _draw(book: Rulebook, worked: Worked) -> Drawn:
    glance, character = _glance(book, worked), worked.character
    values = {"glance": glance, "character": character, "sheet": glance.sheet}
    facts, numbers = (
        render_to_string(f"parties/member_{part}.html", values) for part in ("facts", "numbers")
    )
    name = format_html("<bdi>{}</bdi>", character.name)
    link = format_html('<a href="{}">{}</a>', character.get_absolute_url(), name)
    size = database.usual_size(book_of(character, book), character)
    return Drawn(name, link, facts, numbers, glance.xp_asked, size)


drawn_members = ByVersion(_draw)
