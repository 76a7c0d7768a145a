"""Saving a monster from its reference page."""

from random import Random
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.generator.creatures import creature_called
from characters.generator.encountered import MonsterRequest, meet_monster
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.request import shown, whole_number
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import MAX_HIT_DICE
from characters.storage import database
from characters.storage.rulebook import current_rulebook
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once

_TEMPLATE_FIELDS = ("template", "second_template")


def _save(request: HttpRequest, book: Rulebook) -> Done:
    sent, dice = request.POST, request.POST.get("hit_dice", "").strip()
    wanted = MonsterRequest(
        sent.get("monster", ""),
        Random().randrange(DRAWN_SEEDS),
        hit_dice=whole_number(dice, "Hit Dice", 1, MAX_HIT_DICE) if dice else None,
        templates=tuple(filter(None, map(sent.get, _TEMPLATE_FIELDS))),
        rolled_hp=sent.get("hit_points") == "rolled",
        purse_cp=None if "treasure" in sent else 0,
    )
    data = meet_monster(book, wanted)
    character = database.save_new(database.new_owner(request), data)
    return Done(character.get_absolute_url(), f"Saved {character.name}.", level=None)


@require_POST
def save_monster(request: HttpRequest) -> HttpResponse:
    book = current_rulebook()
    try:
        return act_once(request, lambda: _save(request, book))
    except (ValueError, LimitReached) as refusal:
        messages.error(request, str(refusal))
    row = creature_called(book, request.POST.get("monster", ""))
    if row is None:
        return redirect("reference:list", "monsters")
    fields = ("hit_points", "hit_dice", "treasure", *_TEMPLATE_FIELDS)
    typed = urlencode({name: shown(request.POST.get(name, "")) for name in fields})
    return redirect(f"{reverse('reference:detail', args=['monsters', row.key])}?{typed}")
