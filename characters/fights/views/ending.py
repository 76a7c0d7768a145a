"""The screen that ends a fight."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from characters.fights import ending
from characters.fights.panels import Tracker
from characters.fights.views.replies import try_move
from characters.parties.access import open_party
from inventory.web.request_values import is_htmx


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def end(request: HttpRequest, pk: UUID) -> HttpResponse:
    """With `preview`, it only works the XP out again for the foes that are ticked."""
    party, sent = open_party(request, pk, as_game_master=True).party, request.POST
    asked = request.method == "POST"
    ending_it = asked and "preview" not in sent
    if ending_it and try_move(request, party, ending.end_fight):
        return redirect("fights:page", pk)
    tracker = Tracker(request, party)
    if tracker.fight is None:
        return redirect("fights:page", pk)
    foes = sorted((row for row in tracker.rows if row.is_foe), key=lambda row: row.combatant.number)
    beaten = ending.defeated(foes, sent) if asked else [row for row in foes if ending.is_beaten(row)]
    fallen = [row.id for row in beaten if row.summary.is_down or not row.combatant.out]
    stakes = ending.Stakes.of(tracker.rows, beaten)
    context = {
        "party": party,
        "tracker": tracker,
        "foes": foes,
        "defeated": [row.id for row in beaten],
        "looted": sent.getlist("looted") if asked else fallen,
        "stakes": stakes,
        "shares": [(row, xp, sent.get(f"xp-{row.id}", "")) for row, xp in stakes.shares],
    }
    template = "fights/end_xp.html" if is_htmx(request) and not ending_it else "fights/end.html"
    return render(request, template, context, status=422 if ending_it else 200)
