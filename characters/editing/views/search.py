"""Searching one of a page's pickers as the player types. It saves nothing."""

from collections.abc import Callable
from copy import deepcopy

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from characters.editing.differences import would_change
from characters.editing.forms.basics import Editor
from characters.editing.pickers import Option, legal_first
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from inventory.goods.naming import has_words

MOST_FOUND = 60
MOST_TRIED = 12  # each takes a whole sheet
LONGEST_SEARCH = 100


def _applied(form: Editor) -> CharacterData:
    draft = deepcopy(form.character)
    form.is_valid()
    form.apply(draft)
    return draft


def _found(options: list[Option], wanted: str) -> list[Option]:
    """By name first, and then by summary."""
    found = [
        option for option in legal_first(options) if has_words(f"{option.name} {option.summary}", wanted)
    ]
    return sorted(found, key=lambda option: not has_words(option.name, wanted))


def search_results(request: HttpRequest, make_form: Callable[[QueryDict], Editor]) -> HttpResponse:
    """The page sends its whole form, the name of the picker, and its place among those of that name."""
    name, place = request.POST["search-in"], request.POST.get("search-at", "")
    form = make_form(request.POST)
    draft = _applied(form)
    sheet = compute_sheet(form.book, draft)
    alike = [picker for picker in form.pickers(draft, sheet) if picker.name == name]
    at = next((at for at in range(len(alike)) if str(at) == place), None)
    found = [] if at is None else _found(alike[at].options, request.POST.get("search", "")[:LONGEST_SEARCH])

    def change(option: Option) -> str:
        sent, values = request.POST.copy(), request.POST.getlist(name)
        sent.setlist(name, [option.value if index == at else value for index, value in enumerate(values)])
        return would_change(sheet, compute_sheet(form.book, _applied(make_form(sent))))

    tried = MOST_TRIED if form.moves_numbers else 0
    rows = [
        (option, change(option) if index < tried else "") for index, option in enumerate(found[:MOST_FOUND])
    ]
    return render(request, "characters/edit/found.html", {"rows": rows, "more": len(found) - len(rows)})
