"""Levelling up: in one click, or in a class of the player's choice."""

from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html

from characters.editing import levels
from characters.editing.class_cards import class_cards, stories
from characters.editing.differences import gains
from characters.editing.places import level_place
from characters.editing.saving import save_with_pack
from characters.editing.views.pages import page_context, page_or_post, revalidated, turn_away_remade
from characters.generator.eligibility import one_of
from characters.generator.way_in import goal_progress, next_class
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_LEVEL
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.storage.access import Access, open_character
from inventory.services.refusals import Refusal, Stale


def _gain(request: HttpRequest, access: Access, book: Rulebook) -> HttpResponse:
    choosing = "choose" in request.POST

    def propose(data: CharacterData) -> CharacterData:
        taken = data.build.levels
        # The form names the level that it was drawn at, so a second click finds that one gone.
        if request.POST.get("level") != str(len(taken)):
            raise Stale(f"{data.build.name} is now level {len(taken)}, so no further level was added.")
        key = request.POST.get("character_class") or next_class(book, data.build)
        if key not in book.classes or (book.classes[key].retired and key not in data.build.class_levels()):
            raise Refusal("Choose one of the classes on the list.")
        row = book.classes[key]
        if key not in data.build.class_levels() and stories(row) and key not in request.POST.getlist("story"):
            raise Refusal(f"To become {one_of(row).lower()}, tick the box: {'. '.join(stories(row))}.")
        return (levels.level_up_bare if choosing else levels.level_up)(book, data, key, Random())

    def ledger_line(before: CharacterData, after: CharacterData) -> str:
        return f"Got {after.loadout.items[-1].name} with level {len(after.build.levels)}."

    try:
        before, after = save_with_pack(request.user, access.character, propose, ledger_line)
    except Stale as refusal:
        messages.warning(request, refusal.message)
        return redirect(access.url)
    except (Refusal, ValueError) as refusal:
        messages.error(request, str(refusal))
        key = request.POST.get("character_class", "")
        chosen = {"class": key} if key in book.classes else {}
        return redirect(reverse("characters:level_up", args=[access.character.pk], query=chosen))
    said, page = gains(book, before, after), access.url + level_place(len(after.build.levels))
    if choosing:
        messages.success(request, said)
        return redirect(page)
    links = '{} <a href="{}">Change the picks</a> or <a href="{}take-back/">take it back</a>.'
    messages.success(request, format_html(links, said, page, access.url))
    return redirect(access.url)


@page_or_post
@revalidated
def level_up(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    if turned_away := turn_away_remade(request, access):
        return turned_away
    if request.method == "POST":
        return _gain(request, access, book)
    sheet = compute_sheet(book, database.data_of(access.character))
    cards = class_cards(book, sheet.build, request.GET.get("class", "")) if sheet.level < MAX_LEVEL else []
    context = {
        "cards": cards,
        "goal": goal_progress(book, sheet.build),
        "open_cards": [card for card in cards if card.is_open],
        "closed_cards": [card for card in cards if not card.is_open],
    }
    return render(request, "characters/edit/level_up.html", page_context(access, sheet) | context)
