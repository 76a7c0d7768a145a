"""Between a request on the fight's page and a move."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.fights.moves import Made, Move, make_move
from characters.fights.panels import Tracker
from characters.models import Party
from characters.rules.playing.play import PlayRefused
from characters.sheet.steps import Question
from characters.sheet.views.play import ask_again
from inventory.web.once import already_done, request_token
from inventory.web.request_values import is_htmx

MOST_SAID = 4  # rows of a message. The log has the rest.


def try_move(
    request: HttpRequest,
    party: Party,
    do: Callable[[Move], None],
    *,
    begins: bool = False,
    briefly: bool = False,
) -> Made | None:
    """Leaves a message either way. None if the move was refused. With `briefly`, the message is one row."""
    token = request_token(request, request.user.pk)
    try:
        made = make_move(request.user, party, do, request.POST, token=token, begins=begins)
    except Question as question:
        ask_again(request, question)
        return None
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return None
    if made.line and made.repeated:
        messages.info(request, already_done(made.line.said[0]))
    elif made.line:
        said = made.line.said[: 1 if briefly else None]
        rows = said if len(said) <= MOST_SAID else [*said[: MOST_SAID - 1], "The log has the rest."]
        messages.success(request, format_html_join(SafeString("<br>"), "{}", zip(rows)))
    return made


def live(tracker: Tracker, *, screen: bool = False, swap: bool = False) -> SafeString:
    address = f"{tracker.url}{'screen/' * screen}poll/"
    return render_to_string("parties/live.html", {"address": address, "stamp": tracker.stamp, "swap": swap})


def fight_reply(request: HttpRequest, party: Party, made: Made | None) -> HttpResponse:
    """The panels that changed and any message or, without HTMX, the way back to the page."""
    if not is_htmx(request):
        return redirect("fights:page", party.pk)
    tracker = Tracker(request, party, made.move if made else None)
    swaps = [*tracker.render(swap=True).values(), live(tracker, swap=True)]
    swaps.append(render_to_string("characters/reply.html", {"fields": tracker.fields}, request))
    return HttpResponse("".join(swaps), status=200 if made else 422)
