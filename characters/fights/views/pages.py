"""The fight's page for the game master and for the players, its poll, and a fight's whole log."""

from collections.abc import Iterable, Mapping
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.fights import public
from characters.fights.encounters.saved import encounters_of
from characters.fights.forms import DAMAGE_TYPES, numbers_form
from characters.fights.panels import Tracker
from characters.fights.views.replies import live
from characters.models import Character
from characters.models.fights import SIDES
from characters.parties.access import open_party
from characters.parties.watching import listen, wants_stream
from characters.rules.book.names import by_name
from characters.storage.changes import fight_topic
from inventory.models.fields import labelled
from inventory.web.signed_out import says_when_signed_out

MOST_LISTED = 300  # of the game master's characters, the newest
KINDS_OF_SWITCH = {"tactic": "Rages and tactics", "condition": "Conditions", "buff": "Spells and songs"}


def own_characters(request: HttpRequest) -> Iterable[Mapping[str, object]]:
    """Those that can be copied as foes, which leaves out any that plays in a party."""
    own = Character.objects.kept().filter(owner=request.user.pk).exclude(membership__npc=False)
    return own.order_by("-created_at").values("pk", "name", "class_line")[:MOST_LISTED]


@require_safe
@never_cache
@says_when_signed_out
def fight_page(request: HttpRequest, pk: UUID, screen: bool = False) -> HttpResponse:
    """`screen` gives the game master the players' page too, for a screen that the whole table sees."""
    seat = open_party(request, pk)
    tracker = Tracker(request, seat.party)
    if screen or not seat.is_game_master:
        shown = {"panels": tracker.render_for_players(), "live": live(tracker, screen=True)}
        # A message that waits for the game master may name a hidden foe.
        silent = {"messages": ()} if screen else {}
        return render(request, "fights/screen.html", {"party": seat.party, **shown, **silent})
    conditions = by_name(tracker.book.conditions.values())
    context = {
        "party": seat.party,
        "tracker": tracker,
        "panels": tracker.render(),
        "live": live(tracker),
        "fields": tracker.fields.lasting,
        "play_url": tracker.url,
        "saved": own_characters(request),
        "encounters": encounters_of(request).only("name"),
        "sides": SIDES.items(),
        "numbers_form": numbers_form(None, "new"),
        "damage_types": labelled(DAMAGE_TYPES),
        "switches": [
            (label, [each for each in conditions if each.kind == kind and not each.retired])
            for kind, label in KINDS_OF_SWITCH.items()
        ],
    }
    return render(request, "fights/fight.html", context)


@require_safe
@never_cache
@says_when_signed_out
def poll(request: HttpRequest, pk: UUID, screen: bool = False) -> HttpResponse:
    party = open_party(request, pk, as_game_master=not screen).party
    if wants_stream(request):
        return listen(request, fight_topic(party.pk))
    tracker = Tracker(request, party)
    if request.GET.get("seen") == tracker.stamp:
        return HttpResponse(status=204)
    panels = tracker.render_for_players(swap=True) if screen else tracker.render(swap=True)
    return HttpResponse("".join([*panels.values(), live(tracker, screen=screen, swap=True)]))


@require_safe
@never_cache
def log(request: HttpRequest, pk: UUID, fight_id: int) -> HttpResponse:
    seat = open_party(request, pk)
    fight = get_object_or_404(seat.party.fights, pk=fight_id)
    if seat.is_game_master:
        shown: dict[str, object] = {"log": fight.log.defer("before")}
    else:
        shown = {"told": public.told_lines(fight)}
    context = {"party": seat.party, "title": str(fight), "began": fight.created_at, **shown}
    return render(request, "fights/log.html", context)
