"""My parties, a party's page, and the polls that keep it and a member's sheet up to date."""

from uuid import UUID

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from characters.models import Party
from characters.models.parties import STASH_KIND
from characters.parties import membership, watching
from characters.parties.access import Seat, open_party
from characters.parties.forms import PartyForm
from characters.parties.panels import TABS, Table, render_swaps
from characters.sheet.panels import render_fight_panel
from characters.sheet.views.page import changed_parts
from characters.storage.access import Role, open_character
from characters.storage.party_rights import played_by
from inventory.display.panels import Panels
from inventory.models import Inventory
from inventory.services.pack import Pack
from inventory.web.limits import LimitReached, allow_new
from inventory.web.once import Done, act_once
from inventory.web.signed_out import says_when_signed_out
from inventory.web.visitors import saving_user


@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    user, status = request.user, 200
    owned = Inventory.objects.filter(owner=user.pk)
    form = PartyForm(request.POST if request.method == "POST" else None)

    def start() -> Done:
        allow_new(request, "parties", owned.filter(kind__in=[STASH_KIND, "stash"]).count())
        started = membership.start(saving_user(request), form.cleaned_data["name"])
        return Done(started.get_absolute_url(), f"Started {started.name}.", level=None)

    if form.is_valid():
        try:
            return act_once(request, start)
        except LimitReached as limit:
            form.add_error("name", str(limit))
            status = 429
    parties = Party.objects.filter(Q(game_master=user.pk) | Q(pk__in=played_by(user).values("party")))
    context = {
        "form": form,
        "parties": parties.annotate(size=Count("members", filter=Q(members__npc=False))).order_by(
            "-created_at"
        ),
        "stashes": owned.filter(kind="stash").order_by("name", "pk"),
    }
    return render(request, "parties/index.html", context, status=status)


def _stash_panels(request: HttpRequest, seat: Seat) -> Panels:
    return Panels(request, Pack(seat.party.stash))


@require_safe
@never_cache
@says_when_signed_out
def party(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk)
    table = Table(request, seat)
    tabs = {key: name for key, name in TABS.items() if seat.is_game_master or key != "npcs"}
    asked = request.GET.get("tab", "")
    context = {
        "tabs": tabs,
        "open_tab": asked if asked in tabs else "members",
        "seat": seat,
        "party": seat.party,
        "table": table,
        "panels": table.render(),
        "inventory": _stash_panels(request, seat),
    }
    return render(request, "parties/party.html", context)


@require_safe
@never_cache
@says_when_signed_out
def poll(request: HttpRequest, pk: UUID) -> HttpResponse:
    seat = open_party(request, pk)
    if watching.wants_stream(request):
        return watching.listen(request, *watching.party_topics(seat))
    if request.GET.get("seen") == watching.stamp(seat):
        return HttpResponse(status=204)
    return HttpResponse(_stash_panels(request, seat).render_swaps() + render_swaps(request, seat))


@require_safe
@never_cache
@says_when_signed_out
def poll_sheet(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk, need=Role.READER)
    character = access.character
    if watching.wants_stream(request):
        return watching.listen(request, *watching.sheet_topics(character))
    seen, current = request.GET.get("seen", ""), watching.sheet_stamp(character)
    if seen == current:
        return HttpResponse(status=204)
    if watching.only_the_fight_differs(seen, current):
        stamped = format_html('<div id="live" hidden data-seen="{}" hx-swap-oob="true"></div>', current)
        return HttpResponse(f"{render_fight_panel(request, access)}{stamped}")
    watch = watching.sheet_watch(request.user, character, current)
    live = render_to_string("parties/live.html", {**watch, "swap": True})
    with_pack = watching.the_pack_differs(seen, current)
    return HttpResponse(changed_parts(request, access, with_pack=with_pack) + live)
