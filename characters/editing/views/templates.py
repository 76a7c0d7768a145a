"""Adding a template to a character, and taking one off."""

from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render

from characters.editing.saving import check_fits_a_file
from characters.editing.template_offers import held_templates, template_offers
from characters.editing.views.pages import page_context, page_or_post, revalidated
from characters.formats import wording
from characters.generator.templating import add_template, remove_template
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.templates import TemplatePick
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.sheet.changes import changes_between
from characters.storage import database
from characters.storage.access import Access, open_character
from inventory.web.once import Done, act_once

PLACE = "edit/templates/"


def _changed(book: Rulebook, data: CharacterData, sent: QueryDict) -> CharacterData:
    if "remove" in sent:
        return remove_template(book, data, sent.get("remove", ""))
    row = book.templates.get(sent.get("template", ""))
    if row is None or row.retired:
        raise ValueError("Choose one of the templates on the list.")
    abilities = tuple(dict.fromkeys(sent.getlist("abilities")))
    if row.optional_abilities and not 1 <= len(abilities) <= row.most_optional:
        raise ValueError(f"{row.name}: tick from 1 to {row.most_optional} of its abilities.")
    animal = sent.get("animal", "") if row.animal_type else ""
    return add_template(book, data, TemplatePick(row.key, animal, abilities), Random())


def _change(request: HttpRequest, access: Access, book: Rulebook) -> Done:
    def edit(data: CharacterData) -> str:
        after = _changed(book, data, request.POST)
        check_fits_a_file(after.build)
        old, new = compute_sheet(book, data), compute_sheet(book, after)
        said = [f"{data.build.name} is now: {new.race.name}.", *changes_between(old, new)]
        if after.build.alignment != data.build.alignment:
            said.append(f"The alignment is now {wording.alignment(after.build).lower()}.")
        data.build, data.play = after.build, after.play
        return " ".join(said)

    return Done(access.url + PLACE, database.change(access.character, edit))


@page_or_post
@revalidated
def templates(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    if request.method == "POST":
        try:
            return act_once(request, lambda: _change(request, access, book))
        except ValueError as refusal:
            messages.error(request, str(refusal))
            return redirect(access.url + PLACE)
    sheet = compute_sheet(book, database.data_of(access.character))
    offers = template_offers(book, sheet.build)
    context = page_context(access, sheet) | {
        "can_edit": True,
        "book": book,
        "held": held_templates(book, sheet.build),
        "open_offers": [offer for offer in offers if offer.varieties],
        "closed_offers": [offer for offer in offers if not offer.varieties],
    }
    return render(request, "characters/edit/templates.html", context)
