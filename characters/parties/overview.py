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
from characters.rules.playing.gist import Gist, gist_of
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


class _Lasting(NamedTuple):
    """What a row's tallies are shown with."""

    kind: str
    items_cp: int
    customary_cp: int


class Drawn(NamedTuple):
    """What the party page needs of a member's sheet. It is the same for everyone at the table."""

    name: SafeString
    link: SafeString
    numbers: SafeString
    size: str  # that its gear should be made for
    lasting: _Lasting
    # These follow the tallies.
    facts: SafeString = SafeString()
    means: SafeString = SafeString()
    xp_asked: int = 0


def _with_tallies(drawn: Drawn, gist: Gist) -> Drawn:
    kind, items_cp, customary_cp = drawn.lasting
    wealth = items_cp + gist.purse.total_cp
    facts = {"kind": kind, "xp": f"{gist.xp:,}", "can_level_up": 0 < gist.next_level_xp <= gist.xp}
    means = {
        "weight": pounds(gist.load.weight_lb),
        "load": gist.load.category.capitalize(),
        "wealth": format_cp(wealth),
        "percent": f"{round(100 * wealth / max(1, customary_cp)):,}",
        "customary": format_cp(customary_cp),
    }
    return drawn._replace(
        facts=render_to_string("parties/member_facts.html", facts),
        means=render_to_string("parties/member_means.html", means),
        xp_asked=gist.xp_asked,
    )


def _draw(book: Rulebook, worked: Worked) -> Drawn:
    glance, (character, data, sheet) = _glance(book, worked), worked
    numbers = render_to_string("parties/member_numbers.html", {"glance": glance, "sheet": sheet})
    name = format_html("<bdi>{}</bdi>", character.name)
    link = format_html('<a href="{}">{}</a>', character.get_absolute_url(), name)
    size = database.usual_size(book_of(character, book), character)
    items_cp = glance.wealth_cp - data.loadout.purse.total_cp
    lasting = _Lasting(f"{sheet.race.name} {character.class_line}", items_cp, glance.customary_cp)
    return _with_tallies(Drawn(name, link, numbers, size, lasting), gist_of(sheet, data.loadout))


drawn_members = ByVersion(_draw, _with_tallies)
