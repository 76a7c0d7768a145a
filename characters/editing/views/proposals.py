"""Changes that are shown before they are made: a reroll, and taking back a level."""

from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from random import Random
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from characters.editing import rerolls
from characters.editing.differences import choice_changes, number_changes
from characters.editing.levels import take_back_level
from characters.editing.saving import save_with_pack
from characters.editing.views.pages import page_context, page_or_post, revalidated, turn_away_remade
from characters.generator.reroll import REROLLS
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage import database
from characters.storage.access import Access, open_character
from inventory.services.refusals import Refusal, Stale
from inventory.web.once import Done, act_once

Propose = Callable[[CharacterData], CharacterData]

SEEDS = 10**12
CHANGED = "This character changed after the preview was drawn, so nothing was replaced. Here is a new one."


def _digest(before: CharacterData, after: CharacterData) -> str:
    """Of a proposal and all that it would replace. Damage taken meanwhile does not spoil a preview."""
    gear = (before.loadout, after.loadout) if before.loadout != after.loadout else ()
    return blake2b(repr((before.build, after.build, gear)).encode(), digest_size=12).hexdigest()


def _ledger_line(book: Rulebook, before: CharacterData, after: CharacterData) -> str:
    changes = [each for each in choice_changes(book, before, after) if each.label != "Purse"]
    gone = ", ".join(name for each in changes for name in each.before) or "nothing"
    new = ", ".join(name for each in changes for name in each.after) or "nothing"
    return f"Rerolled the gear. Traded in {gone}. Got {new}."


def _preview_or_apply(
    request: HttpRequest, access: Access, book: Rulebook, propose: Propose, done: str, **context: Any
) -> HttpResponse:
    def as_previewed(data: CharacterData) -> CharacterData:
        after = propose(data)
        if _digest(data, after) != request.POST.get("digest"):
            raise Stale(CHANGED)
        return after

    def apply() -> Done:
        save_with_pack(request.user, access.character, as_previewed, partial(_ledger_line, book))
        return Done(access.url, done)

    if turned_away := turn_away_remade(request, access):
        return turned_away
    refused = ""
    try:
        if request.method == "POST":
            try:
                return act_once(request, apply)
            except Refusal as refusal:
                refused = refusal.message
        before = database.data_of(access.character)
        after = propose(before)
    except ValueError as error:
        messages.error(request, str(error))
        return redirect("characters:edit", access.character.pk)
    old, new = compute_sheet(book, before), compute_sheet(book, after)
    context |= page_context(access, old) | {
        "refused": refused,
        "digest": _digest(before, after),
        "changes": choice_changes(book, before, after),
        "numbers": number_changes(old, new),
        "problems": [problem.message for problem in new.problems if problem not in old.problems],
    }
    return render(request, "characters/edit/proposal.html", context, status=409 if refused else 200)


@page_or_post
@revalidated
def reroll(request: HttpRequest, pk: UUID, part: str) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    if part not in REROLLS:
        raise Http404
    digits = request.POST.get("seed", "")
    seed = int(digits) if digits.isdecimal() and len(digits) <= 12 else Random().randrange(SEEDS)
    propose = partial(rerolls.reroll, book, part=part, seed=seed)
    return _preview_or_apply(request, access, book, propose, f"Rerolled the {part}.", part=part, seed=seed)


@page_or_post
@revalidated
def take_back(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    book = access.book()
    keep_known = "keep-spells" in request.GET
    propose = partial(take_back_level, book, keep_known=keep_known)
    done = f"Took back level {access.character.level}."
    return _preview_or_apply(request, access, book, propose, done, keep_known=keep_known)
