"""Training a companion, and opening its sheet."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from characters.editing.forms.training import TrainingForm
from characters.editing.views.pages import page_context, page_or_post, revalidated
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.playing.play import PlayRefused
from characters.storage import database, minions
from characters.storage.access import open_character
from inventory.web.request_values import number, typed_text


@page_or_post
@revalidated
def train(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    sheet = compute_sheet(book, database.data_of(access.character))
    kind = request.GET.get("kind") or next(iter(sheet.bonds), "")
    bond, posted = sheet.bonds.get(kind), request.method == "POST"
    form = TrainingForm(book, bond, request.POST if posted else None) if bond else None
    if form and form.is_valid():
        training = form.training

        def save(data: CharacterData) -> None:
            data.build.training[kind] = training

        try:
            # Sending the same thing twice, as a double click does, overwrites nothing.
            if training != sheet.build.training.get(kind):
                database.change(access.character, save, number(request.POST.get("revision")))
        except database.StaleEdit as stale:
            form.add_error(None, str(stale))
        else:
            messages.success(request, "The companion's choices are saved.")
            return redirect(f"{access.url}#companions")
    context = page_context(access, sheet) | {"form": form, "kind": kind}
    return render(request, "characters/edit/companion.html", context, status=422 if posted else 200)


@require_POST
def open_sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    try:
        return redirect(minions.minion_at(access.character, typed_text(request.POST, "kind")))
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return redirect(access.url)
