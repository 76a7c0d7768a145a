"""Makes a character from an uploaded character file."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from characters.formats.character_file import MAX_BYTES, FileRefused, read_character
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.goods.settling import settle
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once

MOST_IN_A_MESSAGE = 6


def _some(sentences: list[str], where: str) -> list[str]:
    more = len(sentences) - MOST_IN_A_MESSAGE
    return sentences if more <= 1 else [*sentences[:MOST_IN_A_MESSAGE], f"{more:,} more are listed {where}."]


def _remarks(book: Rulebook, data: CharacterData) -> list[str]:
    """What this site lacks, and what had to be renamed or moved to fit an inventory."""
    lacking = [each.message for each in compute_sheet(book, data).problems if each.code == "unknown-key"]
    _, changes = settle(data.loadout)
    return [*_some(lacking, "with the sheet's problems"), *_some(changes, "in the ledger")]


def _form(request: HttpRequest, refusal: str = "", status: int = 200) -> HttpResponse:
    return render(request, "characters/import.html", {"refusal": refusal}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def import_character(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form(request)
    if "file" not in request.FILES:
        return _form(request, "Choose a character file first.")
    try:
        return act_once(request, lambda: _import(request))
    except FileRefused as refusal:
        return _form(request, str(refusal))
    except LimitReached as refusal:
        return _form(request, str(refusal), 429)


def _import(request: HttpRequest) -> Done:
    book = current_rulebook()
    data = read_character(book, request.FILES.getlist("file")[0].read(MAX_BYTES + 1))
    remarks = _remarks(book, data)
    # Last, so that a refused file does not even make a guest.
    character = database.save_new(database.new_owner(request), data)
    text = " ".join([f"Imported {character.name}.", *remarks])
    return Done(character.get_absolute_url(), text, messages.WARNING if remarks else messages.SUCCESS)
