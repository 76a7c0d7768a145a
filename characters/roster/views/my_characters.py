"""My characters: search, sort, duplicate, and delete with a way back."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from characters.models import Character
from characters.parties.membership import leave
from characters.storage import database
from characters.storage.access import open_character
from inventory.goods.naming import fold
from inventory.services.offers import withdraw_offers
from inventory.web.limits import LimitReached

PAGE_SIZE = 24
SORTS = {
    "newest": ("Newest first", ("-created_at",)),
    "changed": ("Last changed", ("-updated_at",)),
    "name": ("Name", ("name_key", "-created_at")),
    "level": ("Highest level", ("-level", "name_key")),
    "class": ("Class", ("class_line", "name_key")),
}


def _matching(characters: QuerySet[Character], search: str) -> QuerySet[Character]:
    """Every word must be in the name, the race or the classes."""
    for word in search.split()[:8]:
        characters = characters.filter(
            Q(name_key__contains=fold(word)) | Q(race__name__icontains=word) | Q(class_line__icontains=word)
        )
    return characters


@require_safe
def roster(request: HttpRequest) -> HttpResponse:
    search = "".join(sign for sign in request.GET.get("q", "")[:100] if sign.isprintable())
    sort = request.GET.get("sort", "")
    sort = sort if sort in SORTS else "newest"
    in_bin = "deleted" in request.GET
    mine = (
        Character.objects.filter(owner=request.user)
        if request.user.is_authenticated
        else Character.objects.none()
    )
    deleted = mine.filter(deleted_at__isnull=False)
    shown = _matching(deleted if in_bin else mine.kept(), search)
    rows = shown.select_related("race").defer("build", "play").order_by(*SORTS[sort][1], "pk")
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


def _back_to_the_list(request: HttpRequest) -> HttpResponse:
    """With the search, sort and page that the form's address carried."""
    query = request.GET.urlencode()
    return redirect(reverse("characters:list") + (f"?{query}" if query else ""))


@require_POST
def duplicate(request: HttpRequest, pk: UUID) -> HttpResponse:
    original = open_character(request, pk).character
    try:
        database.save_new(database.new_owner(request), database.data_of(original))
    except LimitReached as limit:
        messages.error(request, str(limit))
    else:
        messages.success(request, f"Made a copy of {original.name}, gear and all.")
    return _back_to_the_list(request)


@require_POST
def delete(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = open_character(request, pk, deleted_too=True).character
    leave(request.user, character)
    withdraw_offers(request.user, character.inventory_id)  # so that nobody's item is left on the table
    Character.objects.kept().filter(pk=pk).update(deleted_at=timezone.now())
    request.session["just_deleted"] = str(pk)
    return _back_to_the_list(request)


@require_POST
def restore(request: HttpRequest, pk: UUID) -> HttpResponse:
    character = open_character(request, pk, deleted_too=True).character
    Character.objects.filter(pk=pk).update(deleted_at=None)
    messages.success(request, f"{character.name} is back.")
    return _back_to_the_list(request)


@require_POST
def erase(request: HttpRequest, pk: UUID) -> HttpResponse:
    """For good, and only what is already deleted."""
    character = open_character(request, pk, deleted_too=True).character
    if character.deleted_at:
        character.inventory.delete()  # which takes the character with it
        messages.success(request, f"Erased {character.name} for good.")
    else:
        messages.error(request, f"{character.name} is not among the deleted, so nothing was erased.")
    return _back_to_the_list(request)
