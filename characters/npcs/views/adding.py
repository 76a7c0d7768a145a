"""Making saved characters NPCs of a party."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.models import Character, Party
from characters.npcs.saving import make_npcs
from characters.parties.access import open_party
from inventory.goods.naming import fold
from inventory.goods.phrases import listed
from inventory.services.refusals import BadInput, Refusal, Stale
from inventory.web.request_values import typed_text

_PAGE_SIZE = 30


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def add_npcs(request: HttpRequest, pk: UUID) -> HttpResponse:
    party = open_party(request, pk, as_game_master=True).party
    own = Character.objects.kept().filter(owner=request.user.pk).defer("build", "play")
    problem = ""
    if request.method == "POST":
        try:
            return _add(request, party, own)
        except Refusal as refusal:
            problem = refusal.message
    search = typed_text(request.GET)
    found = own.exclude(membership__in=party.members.filter(npc=True)).select_related("membership__party")
    for word in fold(search).split():
        found = found.filter(name_key__contains=word)
    context = {
        "party": party,
        "page": Paginator(found.order_by("-created_at", "pk"), _PAGE_SIZE).get_page(request.GET.get("page")),
        "search": search,
        "ticked": request.POST.getlist("character"),
        "problem": problem,
    }
    return render(request, "npcs/add.html", context, status=409 if problem else 200)


def _add(request: HttpRequest, party: Party, own: QuerySet[Character]) -> HttpResponse:
    ticked = set(request.POST.getlist("character"))
    if not ticked:
        raise BadInput("Tick at least one character.")
    if len(ticked) > _PAGE_SIZE:
        raise BadInput(f"Add at most {_PAGE_SIZE} at a time.")
    ids = [pk for pk in own.values_list("pk", flat=True) if str(pk) in ticked]
    if len(ids) < len(ticked):
        raise Stale("One of those is no longer among your characters, so nobody was added.")
    characters = list(own.filter(pk__in=ids).order_by("name_key"))
    make_npcs(request.user, party, characters)
    names, are = listed(each.name for each in characters), pluralize(characters, "is an NPC,are NPCs")
    messages.success(request, f"{names} {are} of {party.name}, hidden from the players.")
    return redirect(f"{party.get_absolute_url()}#npcs")
