"""A saved encounter's page, and its stat blocks."""

from dataclasses import dataclass
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.fights.encounters import saved
from characters.fights.encounters.groups import Group, ratings_of, stat_blocks
from characters.fights.encounters.odds import Odds
from characters.fights.encounters.table import Table
from characters.fights.views.pages import own_characters
from characters.formats.stat_block import StatBlock
from characters.formats.wording import one_line
from characters.models import Encounter, FoeGroup
from characters.models.encounters import MOST_NOTES
from characters.rules.book.bestiary import Creature
from characters.rules.book.challenge import printed_rating
from characters.rules.book.encounters import in_words
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook
from inventory.goods.naming import fold, has_words
from inventory.goods.phrases import listed
from inventory.web.request_values import typed_text

MOST_FOUND = 15


@dataclass(frozen=True, slots=True)
class Line:
    row: FoeGroup
    group: Group | None
    problem: str = ""


def _line(book: Rulebook, row: FoeGroup) -> Line:
    try:
        foes = saved.read_group(book, row)
    except ValueError as refusal:
        return Line(row, None, str(refusal))
    return Line(row, Group(foes, compute_sheet(book, foes[0])))


def _search(book: Rulebook, words: str) -> list[Creature]:
    """By name, type or environment. Those with the words in their names come first."""

    def about(row: Creature) -> str:
        return " ".join([row.name, *row.aliases, row.family, row.creature_type, row.environment])

    found = [row for row in by_name(book.creatures.values()) if has_words(about(row), words)]
    return sorted(found, key=lambda row: (fold(row.name) != fold(words), not has_words(row.name, words)))


def show(request: HttpRequest, encounter: Encounter, problem: str = "") -> HttpResponse:
    """With a problem, the fields hold what was sent."""
    if problem:
        messages.error(request, problem)
    book, table = current_rulebook(), Table.of(request, encounter.party_id, encounter.levels)
    lines = [_line(book, row) for row in encounter.groups.all()]
    search = typed_text(request.POST or request.GET).strip()
    found = _search(book, search) if search else []
    context = {
        "encounter": encounter,
        "lines": lines,
        "table": table,
        "odds": table.odds(book, ratings_of(line.group for line in lines if line.group)),
        "search": search,
        "found": [(row, in_words(printed_rating(row))) for row in found[:MOST_FOUND]],
        "more_found": max(0, len(found) - MOST_FOUND),
        "saved": own_characters(request),
        "sent": request.POST,
        "most_foes": saved.MOST_FOES,
        "most_notes": MOST_NOTES,
    }
    return render(request, "encounters/encounter.html", context, status=422 if problem else 200)


@require_safe
@never_cache
def encounter_page(request: HttpRequest, pk: UUID) -> HttpResponse:
    return show(request, saved.open_encounter(request, pk))


@require_safe
@never_cache
def printout(request: HttpRequest, pk: UUID) -> HttpResponse:
    encounter, book = saved.open_encounter(request, pk), current_rulebook()
    lines = [_line(book, row) for row in encounter.groups.all()]
    groups = [line.group for line in lines if line.group]
    rows = [
        ("Foes", listed(str(line.row) for line in lines)),
        *(("Left out", line.problem) for line in lines),
        *(("Notes", one_line(paragraph)) for paragraph in encounter.notes.splitlines()),
    ]
    level = Odds(ratings_of(groups), ()).level_in_words
    head = StatBlock(encounter.name, f"Encounter Level {level}", tuple(row for row in rows if row[1]))
    context = {
        "heading": encounter.name,
        "back_url": encounter.get_absolute_url(),
        "blocks": [head, *stat_blocks(book, (foe for group in groups for foe in group.foes))],
    }
    return render(request, "characters/stat_blocks.html", context)
