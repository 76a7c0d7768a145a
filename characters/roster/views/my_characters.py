"""My characters: search, sort, duplicate, and delete with a way back."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from characters.models import Character
from characters.parties.membership import give_up_seat, take_seat_back
from characters.storage import database
from characters.storage.access import as_known_to, open_character
from characters.storage.minions import with_minions
from characters.storage.portraits import portrait_of
from inventory.goods.naming import has_words
from inventory.services.offers import withdraw_offers
from inventory.services.refusals import Refusal
from inventory.web.limits import LimitReached
from inventory.web.once import Done, act_once, end_once

PAGE_SIZE = 24
SORTS = {
    "newest": ("Newest first", ("-created_at",)),
    "changed": ("Last changed", ("-updated_at",)),
    "name": ("Name", ("name_key", "-created_at")),
    "level": ("Highest level", ("-level", "name_key")),
    "class": ("Class", ("class_line", "name_key")),
}


def _matching(characters: QuerySet[Character], search: str) -> QuerySet[Character]:
    """Every word must be in the name, the race or the classes. No database ignores accents by itself."""
    if not search.strip():
        return characters
    rows = characters.values_list("pk", "name", "race_name", "class_line")
    return characters.filter(pk__in=[pk for pk, *texts in rows if has_words(" ".join(texts), search)])


@require_safe
def roster(request: HttpRequest) -> HttpResponse:
    search = "".join(sign for sign in request.GET.get("q", "")[:100] if sign.isprintable())
    sort = request.GET.get("sort", "")
    sort = sort if sort in SORTS else "newest"
    in_bin = "deleted" in request.GET
    mine = (
        Character.objects.filter(owner=request.user, foe=False, master=None)
        if request.user.is_authenticated
        else Character.objects.none()
    )
    deleted = mine.filter(deleted_at__isnull=False)
    shown = _matching(deleted if in_bin else mine.kept(), search)
    rows = shown.defer("build", "play").order_by(*SORTS[sort][1], "pk")
    context = {
        "page": Paginator(rows, PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "sort": sort,
        "sorts": {key: label for key, (label, _) in SORTS.items()},
        "in_bin": in_bin,
        "deleted_count": deleted.count(),
        # The one that was just deleted, offered back at the top of the list.
        "undo": deleted.filter(pk=request.session.pop("just_deleted", None)).first(),
    }
    return render(request, "characters/roster.html", context)


def _list_address(request: HttpRequest) -> str:
    """With the search, sort and page that the form's address carried."""
    query = request.GET.urlencode()
    return reverse("characters:list") + (f"?{query}" if query else "")


@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    original = open_character(request, pk).character

    def copy() -> Done:
        data = as_known_to(request.user, original, with_minions(original, database.data_of(original)))
        data.portrait = portrait_of(original)
        database.save_new(database.new_owner(request), data)
        return Done(_list_address(request), f"Made a copy of {original.name}, gear and all.")

    try:
        return act_once(request, copy)
    except LimitReached as limit:
        messages.error(request, str(limit))
        return redirect(_list_address(request))


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = open_character(request, pk, deleted_too=True).character
    give_up_seat(request.user, character)
    withdraw_offers(request.user, character.inventory_id)  # so that nobody's item is left on the table
    Character.objects.kept().filter(pk=pk).update(deleted_at=timezone.now())
    request.session["just_deleted"] = str(pk)
    return redirect(_list_address(request))


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = open_character(request, pk, deleted_too=True).character
    Character.objects.filter(pk=pk).update(deleted_at=None)
    try:
        party = take_seat_back(request.user, character)
    except Refusal as refusal:
        messages.warning(request, f"{character.name} is back, but not in the party. {refusal.message}")
    else:
        messages.success(request, f"{character.name} is back{f', and in {party.name}' if party else ''}.")
    return redirect(_list_address(request))


@require_POST
def erase(request: HttpRequest, pk: UUID) -> HttpResponse:
    """For good, and only what is already deleted."""

    def erase_it(character: Character) -> Done:
        if not character.deleted_at:
            raise Refusal(f"{character.name} is not among the deleted, so nothing was erased.")
        character.inventory.delete()  # which takes the character with it
        return Done(_list_address(request), f"Erased {character.name} for good.")

    try:
        return end_once(request, lambda: open_character(request, pk, deleted_too=True).character, erase_it)
    except Refusal as refusal:
        messages.error(request, refusal.message)
        return redirect(_list_address(request))
