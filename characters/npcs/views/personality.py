"""Changing the personality of a saved character."""

from random import Random
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.npcs.personality import clean_personality, personalities
from characters.rules.book.people import MAX_PERSONALITY
from characters.rules.build import CharacterData
from characters.storage import database
from characters.storage.access import open_character
from characters.storage.rulebook import current_rulebook


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def edit_personality(request: HttpRequest, pk: UUID) -> HttpResponse:
    character, sent = open_character(request, pk).character, request.POST
    member = getattr(character, "membership", None)
    back_url = (
        f"{member.party.get_absolute_url()}#npcs" if member and member.npc else character.get_absolute_url()
    )
    saved = character.build.get("personality", "")
    line, was, problem = sent.get("personality", saved), sent.get("was", saved), ""

    def replace_line(data: CharacterData) -> None:
        new = clean_personality(line)
        if data.build.personality not in (was, new):
            raise ValueError(
                f"It was changed elsewhere to “{data.build.personality}”. Save again to replace that."
            )
        data.build.personality = new

    if "reroll" in sent:
        line = next(personalities(current_rulebook(), Random()))
    elif request.method == "POST":
        try:
            database.change(character, replace_line)
        except ValueError as refusal:
            problem, was = str(refusal), character.build.get("personality", "")
        else:
            messages.success(request, f"Saved the personality of {character.name}.")
            return redirect(back_url)
    context = {
        "character": character,
        "line": line,
        "was": was,
        "problem": problem,
        "most": MAX_PERSONALITY,
        "back_url": back_url,
    }
    return render(request, "npcs/personality.html", context, status=422 if problem else 200)
