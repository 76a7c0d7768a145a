"""What the buttons on a saved encounter's page do."""

from collections.abc import Callable, Sequence
from random import Random
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.fights.encounters import saved
from characters.fights.encounters.groups import Group, in_groups
from characters.fights.encounters.table import Table, fight_now
from characters.fights.encounters.views.page import show
from characters.fights.views.adding import copies_of_ticked
from characters.formats.wording import one_line
from characters.generator.creatures import find_creature
from characters.generator.encountered import MonsterRequest, meet_monster
from characters.generator.generate import DRAWN_SEEDS
from characters.generator.request import whole_number
from characters.models import Encounter
from characters.models.encounters import MOST_NOTES
from characters.npcs.drawing import check_hit_dice, draw_group, make_npc
from characters.npcs.sentence import read_briefs
from characters.rules.book.rulebook import Rulebook
from characters.storage.rulebook import current_rulebook
from inventory.goods.phrases import listed
from inventory.web.once import Done, act_once, end_once
from inventory.web.request_values import number, typed_text


def _address(request: HttpRequest, encounter: Encounter) -> str:
    """A search of the bestiary stays open."""
    search = typed_text(request.POST)[:30]
    return encounter.get_absolute_url() + f"?{urlencode({'q': search})}" * bool(search)


def _back(request: HttpRequest, encounter: Encounter, said: str) -> HttpResponse:
    messages.success(request, said)
    return redirect(_address(request, encounter))


def monsters_asked_for(request: HttpRequest, book: Rulebook, had: int = 0) -> list[Group]:
    count = whole_number(request.POST.get("count") or 1, "How many", 1, saved.MOST_FOES)
    saved.check_count(had + count)
    key, seeds = typed_text(request.POST, "creature"), Random().sample(range(DRAWN_SEEDS), count)
    check_hit_dice(count * find_creature(book, key).hit_dice)
    return in_groups(book, [meet_monster(book, MonsterRequest(key, seed)) for seed in seeds])


def add_groups(request: HttpRequest, encounter: Encounter, groups: Sequence[Group]) -> HttpResponse:
    rows = saved.rows_for(current_rulebook(), groups)
    saved.check_fit([*encounter.groups.all(), *rows])

    def add() -> Done:
        saved.add(encounter, rows)
        return Done(_address(request, encounter), f"Added {listed(map(str, rows))}.")

    return act_once(request, add)


def _add_sentence(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    book, sentence = current_rulebook(), request.POST.get("sentence", "").strip()
    if not sentence:
        raise ValueError("Say who the foes are first, such as “6 orcs”.")
    had = sum(encounter.groups.values_list("count", flat=True))
    asked = draw_group(book, read_briefs(book, sentence), Random().randrange(DRAWN_SEEDS))
    saved.check_count(had + len(asked))
    foes = [make_npc(book, each) for each in asked]
    return add_groups(request, encounter, in_groups(book, foes))


def add_monster(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    had = sum(encounter.groups.values_list("count", flat=True))
    return add_groups(request, encounter, monsters_asked_for(request, current_rulebook(), had))


def _add_characters(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    book = current_rulebook()
    groups = [group for copy in copies_of_ticked(request) for group in in_groups(book, [copy])]
    if not groups:
        raise ValueError("Tick at least one character.")
    return add_groups(request, encounter, groups)


def _recount(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    sent = request.POST
    count = 0 if "remove" in sent else whole_number(sent.get("count", ""), "How many", 1, saved.MOST_FOES)
    row = saved.recount(encounter, number(sent.get("group")), count)
    if row is None:
        return _back(request, encounter, "Those foes were already removed.")
    return _back(request, encounter, f"{row.name}: now {count}." if count else f"Removed {row.name}.")


def _describe(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    name = one_line(request.POST.get("name", ""))
    notes = request.POST.get("notes", "").replace("\r\n", "\n").replace("\0", "").strip()
    if not 0 < len(name) <= saved.LONGEST_NAME:
        raise ValueError(f"Give it a name of up to {saved.LONGEST_NAME} letters.")
    if len(notes) > MOST_NOTES:
        raise ValueError(f"Notes can have {MOST_NOTES:,} characters, and these have {len(notes):,}.")
    saved.describe(encounter, name, notes, number(request.POST.get("revision")))
    return _back(request, encounter, "Saved the name and notes.")


def _aim(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    table = Table.asked_for(request, request.POST)
    saved.aim(encounter, table.party, table.levels)
    return redirect(encounter)


STEPS: dict[str, Callable[[HttpRequest, Encounter], HttpResponse]] = {
    "sentence": _add_sentence,
    "monster": add_monster,
    "characters": _add_characters,
    "count": _recount,
    "describe": _describe,
    "party": _aim,
}


@require_POST
def change(request: HttpRequest, pk: UUID, step: str) -> HttpResponse:
    encounter = saved.open_encounter(request, pk)
    if step not in STEPS:
        raise Http404
    try:
        return STEPS[step](request, encounter)
    except ValueError as refusal:
        return show(request, encounter, str(refusal))


@require_POST
def run(request: HttpRequest, pk: UUID) -> HttpResponse:
    encounter = saved.open_encounter(request, pk)
    try:
        table = Table.asked_for(request, request.POST)
        return fight_now(request, table, saved.foes_of(current_rulebook(), encounter))
    except ValueError as refusal:
        return show(request, encounter, str(refusal))


@require_POST
def copy(request: HttpRequest, pk: UUID) -> HttpResponse:
    encounter = saved.open_encounter(request, pk)
    try:
        saved.check_room(request)
    except ValueError as refusal:
        return show(request, encounter, str(refusal))

    def make() -> Done:
        about = {name: getattr(encounter, name) for name in ("name", "notes", "levels", "revision")}
        made = saved.create(request, list(encounter.groups.all()), encounter.party, **about)
        return Done(made.get_absolute_url(), f"This is the copy, {made.name}.")

    return act_once(request, make)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    def end(encounter: Encounter) -> Done:
        encounter.delete()
        return Done(reverse("encounters:index"), f"Deleted {encounter.name}.")

    return end_once(request, lambda: saved.open_encounter(request, pk), end)
