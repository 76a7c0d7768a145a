"""Between a request and an action: access, the token, and the reply with or without HTMX."""

from collections.abc import Callable, Sequence
from uuid import UUID

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string

from inventory.display.panels import ActionFields, Panels
from inventory.models import Inventory
from inventory.services.action import Change, Need, act
from inventory.services.keepers import Right, keeper_of
from inventory.services.pack import Pack
from inventory.services.refusals import BadInput, NotAllowed, Question, Refusal
from inventory.web.once import request_token
from inventory.web.request_values import is_htmx

# Draws the out-of-band HTML of the page that the user is on.
Draw = Callable[[HttpRequest, Pack], str]
# The form that holds what the user typed, bound to the request.
Typed = Callable[[Pack], Form | None]


def open_pack(request: HttpRequest, pk: UUID, right: Right = "view") -> Pack:
    """For reading. A stranger gets 404."""
    keeper = keeper_of(get_object_or_404(Inventory, pk=pk))
    if not keeper.may(request.user, right):
        raise Http404
    return Pack(keeper.inventory, keeper)


def draw_panels(request: HttpRequest, pack: Pack) -> str:
    return Panels(request, pack).render_swaps() + pack.bearer.render_panels(request)


def perform(
    request: HttpRequest,
    needs: Sequence[Need],
    change: Change,
    *,
    draw: Draw = draw_panels,
    back: str | None = None,
    typed: Typed | None = None,
    undoable: bool = True,
    is_undo: bool = False,
) -> HttpResponse:
    """Runs `act` for a POST. The first need is the inventory that the user is looking at.

    HTMX gets fresh panels and a message, all out of band, so forms use hx-swap="none". The page
    needs at least one of `ActionFields.lasting`, whose token the reply renews. A browser without HTMX
    goes to `back`, by default the keeper's page, or after a refusal gets the `typed` form to correct.
    Read the form inside `change`: a stranger is then turned away before bad input is.
    """
    try:
        outcome = act(
            request.user,
            needs,
            change,
            token=request_token(request, request.user.pk),
            accepted=request.POST.getlist("accept"),
            undoable=undoable,
            is_undo=is_undo,
        )
    except Refusal as refusal:
        # Read again: the refused action may have changed its packs in memory.
        return _refuse(request, open_pack(request, needs[0][0]), refusal, draw, back, typed)
    pack = outcome.packs[0]
    level = messages.INFO if outcome.repeated else messages.SUCCESS
    if is_htmx(request):
        return _swap(request, pack, draw, outcome.message, messages.DEFAULT_TAGS[level])
    messages.add_message(request, level, outcome.message)
    return redirect(back or f"{pack.keeper.url()}#pack")


def sent_again(request: HttpRequest) -> list[tuple[str, str]]:
    """The hidden fields of a form that repeats this request."""
    sent = (each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    return [(name, value) for name, values in sent for value in values]


def _refuse(
    request: HttpRequest, pack: Pack, refusal: Refusal, draw: Draw, back: str | None, typed: Typed | None
) -> HttpResponse:
    if isinstance(refusal, NotAllowed):
        return HttpResponse(refusal.message, status=403, content_type="text/plain; charset=utf-8")
    status = 422 if isinstance(refusal, BadInput) else 409
    again = sent_again(request)
    offer = {"remedy": refusal.remedy, "again": again, "action": request.get_full_path()}
    if is_htmx(request):
        level = "warning" if isinstance(refusal, Question) else "error"
        response = _swap(request, pack, draw, refusal.message, level, **offer)
        response.status_code = status
        return response
    back = back or f"{pack.keeper.url()}#pack"
    context: dict[str, object] = {"message": refusal.message, "back": back, "name": pack.name, **offer}
    if refusal.remedy:
        return render(request, "inventory/remedy_page.html", context, status=status)
    if form := typed and typed(pack):
        form.label_suffix = ""
        others = [(name, value) for name, value in again if name not in form.fields]
        context |= {"form": form, "again": others}
        return render(request, "inventory/retry_page.html", context, status=status)
    messages.error(request, refusal.message)
    return redirect(back)


def _swap(
    request: HttpRequest, pack: Pack, draw: Draw, message: str, level: str, **offer: object
) -> HttpResponse:
    context = {"message": message, "level": level, "fields": ActionFields(request), **offer}
    return HttpResponse(draw(request, pack) + render_to_string("inventory/reply.html", context))
