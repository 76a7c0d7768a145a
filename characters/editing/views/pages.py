"""The pages that edit a character. Each posts to itself: to save, or only to see the draft judged."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from random import Random
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_safe

from characters.editing.differences import choice_changes, level_facts
from characters.editing.forms.basics import DetailsForm, Editor, ScoresForm, VariantsForm
from characters.editing.forms.level import LevelForm
from characters.editing.forms.skills import SkillsForm
from characters.editing.forms.spells import KnownForm, PreparedForm
from characters.editing.places import level_place, place_of
from characters.editing.saving import check_fits_a_file
from characters.editing.views.search import search_results
from characters.formats.build_json import build_from_json
from characters.formats.shapes import FileRefused
from characters.models import Party
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.makeup import remaker
from characters.rules.sheet import Sheet
from characters.sheet.changes import changes_between
from characters.storage import database
from characters.storage.access import Access, open_character
from inventory.web.request_values import is_htmx

MakeForm = Callable[[Rulebook, CharacterData, QueryDict | None], Editor]

page_or_post = require_http_methods(["GET", "HEAD", "POST"])
# Going back keeps what was typed, which the revision guards, but asks for a page that is opened afresh.
revalidated = cache_control(private=True, no_cache=True)


def page_context(access: Access, sheet: Sheet) -> dict[str, Any]:
    castings = {casting.character_class.casting for casting in sheet.casting}
    return {
        "character": access.character,
        "sheet_url": access.url,
        "sheet": sheet,
        "learns": bool(castings & set(KnownForm.kinds)),
        "prepares": bool(castings & set(PreparedForm.kinds)),
    }


def turn_away_remade(request: HttpRequest, access: Access) -> HttpResponse | None:
    """A skeleton's former levels are kept as they were, for the day when the template comes off."""
    book, written = access.book(), access.character.build
    row = remaker(book, build_from_json(written)) if "templates" in written else None
    if row is None:
        return None
    messages.info(
        request, f"{row.name} has set the levels aside. Remove it to change them, then add it again."
    )
    return HttpResponse(status=204) if is_htmx(request) else redirect(f"{access.url}edit/templates/")


def _problems_at(form: Editor, sheet: Sheet) -> list[str]:
    return [each.message for each in sheet.problems if form.concerns(sheet, each)]


@require_safe
@revalidated
def overview(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    sheet = compute_sheet(book, database.data_of(access.character))
    places = [place_of(book, sheet.build, problem) for problem in sheet.problems]
    levels = [
        (number, level_facts(book, level), places.count(level_place(number)))
        for number, level in enumerate(sheet.build.levels, 1)
    ]
    context = page_context(access, sheet) | {"levels": levels, "book": book, "can_edit": True}
    return render(request, "characters/edit/overview.html", context)


def _show(
    request: HttpRequest, access: Access, form: Editor, draft: CharacterData, status: int = 200, **extra: Any
) -> HttpResponse:
    book = form.book
    sheet = compute_sheet(book, draft)
    # Besides this page's own problems, those that the draft would cause elsewhere.
    old = (
        sheet.problems
        if request.method != "POST"
        else compute_sheet(book, database.data_of(access.character)).problems
    )
    caused = [problem.message for problem in sheet.problems if problem not in old]
    context = page_context(access, sheet) | {
        "form": form,
        "revision": request.POST.get("revision", access.character.revision),
        "problems": list(dict.fromkeys(_problems_at(form, sheet) + caused)),
    }
    context |= form.offers(draft, sheet) | extra
    return render(request, f"characters/{form.folder}/{form.page}.html", context, status=status)


def _sent_revision(request: HttpRequest) -> int:
    digits = request.POST.get("revision", "")
    return int(digits) if digits.isdecimal() and len(digits) < 12 else 0


def _edit(request: HttpRequest, access: Access, make_form: MakeForm) -> HttpResponse:
    book, character = access.book(), access.character
    saved, opened_at = database.data_of(character), character.revision
    if request.method != "POST":
        return _show(request, access, make_form(book, saved, None), saved)
    if request.POST.get("search-in"):
        return search_results(request, partial(make_form, book, saved))
    form, draft = make_form(book, saved, request.POST), deepcopy(saved)
    form.is_valid()
    form.apply(draft)
    try:
        check_fits_a_file(draft.build)
    except FileRefused as refusal:
        form.add_error(None, f"That cannot be saved: {refusal}")
        draft = saved
    if form.errors:
        return _show(request, access, form, draft, 422)
    if request.POST.keys() & {"fill", "add", "load"}:
        draft.play.prepared_lists = saved.play.prepared_lists  # these change only with a save
        draft = form.fill(draft, Random()) if "fill" in request.POST else draft
        return _show(request, access, make_form(book, draft, None), draft, unsaved=True)
    if "check" in request.POST:
        return _show(request, access, form, draft, unsaved=True)

    # Sending the same thing twice, as a double click does, overwrites nothing.
    changes = choice_changes(book, saved, draft)
    if draft.build != saved.build or draft.play.prepared_lists != saved.play.prepared_lists:
        try:
            database.change(character, form.apply, _sent_revision(request))
        except database.StaleEdit:
            return _show(request, access, form, draft, 409, stale=True, changes=changes, revision=opened_at)
    sheet = compute_sheet(book, draft)
    messages.success(request, " ".join(["Saved.", *changes_between(compute_sheet(book, saved), sheet)]))
    # A pick can open another, so the page stays while it has something left to check.
    if _problems_at(form, sheet):
        return redirect(access.url + form.place)
    return redirect(f"{access.url}#{form.section}" if form.section and not sheet.problems else access.url)


@page_or_post
@revalidated
def details(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _edit(request, open_character(request, pk), DetailsForm)


@page_or_post
@revalidated
def scores(request: HttpRequest, pk: UUID) -> HttpResponse:
    return _edit(request, open_character(request, pk), ScoresForm)


@page_or_post
@revalidated
def variants(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    deciding = Party.objects.filter(members__character=pk, members__npc=False, variants__isnull=False)
    if party := deciding.first():
        messages.info(request, f"The game master of {party.name} chooses the variants for every member.")
        return HttpResponse(status=204) if is_htmx(request) else redirect(f"{access.url}#about")
    return _edit(request, access, VariantsForm)


@page_or_post
@revalidated
def level(request: HttpRequest, pk: UUID, number: int) -> HttpResponse:
    access = open_character(request, pk)
    if not 1 <= number <= access.character.level:
        messages.error(request, f"{access.character.name} has no such level. It may have been taken back.")
        response = redirect("characters:edit", pk)
        return HttpResponse(status=204) if is_htmx(request) else response
    return turn_away_remade(request, access) or _edit(request, access, partial(LevelForm, number=number))


@page_or_post
@revalidated
def skills(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    return turn_away_remade(request, access) or _edit(request, access, SkillsForm)


@page_or_post
@revalidated
def known(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    return turn_away_remade(request, access) or _edit(request, access, KnownForm)


@page_or_post
@revalidated
def prepared(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    return turn_away_remade(request, access) or _edit(request, access, PreparedForm)
