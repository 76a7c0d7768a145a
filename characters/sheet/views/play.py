"""Playing from the sheet: a step, a roll, an undo, and the log of them."""

from collections.abc import Iterable
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from characters.models import PlayLine
from characters.rules.playing.play import PlayRefused
from characters.sheet import steps
from characters.sheet.offer_forms import open_offer
from characters.sheet.play_log import MOST_LINES, take_step, undo_step
from characters.sheet.real_dice import redo_step
from characters.sheet.steps.attack import ATTACK, attack_named
from characters.sheet.views.page import sheet_reply
from characters.storage.access import Access, Role, open_character
from inventory.display.panels import ActionFields
from inventory.web.once import already_done, request_token
from inventory.web.request_values import number

UNDO_ADDRESSES = ("undo", "undo-rest")  # the second is a released one


@require_POST
def act(request: HttpRequest, pk: UUID, step: str) -> HttpResponse:
    access = open_character(request, pk, in_play=True)
    if step in UNDO_ADDRESSES:
        return _undo(request, access)
    if step == "real-dice":
        return _redo(request, access)
    if step not in steps.STEPS:
        raise Http404
    found = steps.STEPS[step]
    status = 200 if _take(request, access, found) else 422
    return sheet_reply(request, access, section=found.section, status=status, with_pack=found.uses_pack)


@require_POST
def roll(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk, in_play=True)
    section = "skills" if request.POST.get("roll", "").startswith("skill:") else steps.ROLL.section
    step = ATTACK if attack_named(request.POST) else steps.ROLL
    status = 200 if _take(request, access, step) else 409
    return sheet_reply(request, access, section=section, status=status, with_pack=step.uses_pack)


def _take(request: HttpRequest, access: Access, step: steps.Step) -> bool:
    """Leaves a message either way. False if the step was refused."""
    token = request_token(request, request.user.pk)
    try:
        taken = take_step(request.user, access.character, step, request.POST, token=token)
    except steps.Question as refusal:
        ask_again(request, refusal)
        return False
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return False
    line = taken.line
    said: str = format_html_join(SafeString("<br>"), "{}", zip(line.parts))
    if taken.repeated:
        said = format_html(
            "{}{}{}", already_done(""), said, " It has since been undone." if line.undone else ""
        )
    if step.sweeping and not line.undone:
        said = _offer(request, said, f"{access.url}play/undo/", [("key", str(line.pk), "Undo")])
    said = _with_follow_up(request, access, said, line)
    messages.add_message(request, messages.INFO if taken.repeated or line.dice else messages.SUCCESS, said)
    return True


def ask_again(request: HttpRequest, question: steps.Question) -> None:
    """Leaves a message whose buttons repeat the request, each with its answer."""
    again = [(name, value) for name, values in request.POST.lists() for value in values]
    buttons = [(name, "1", words) for name, words in question.choices.items()]
    messages.warning(request, _offer(request, str(question), request.path, buttons, again))


def _with_follow_up(request: HttpRequest, access: Access, said: str, line: PlayLine) -> str:
    if not (offer := open_offer(access.character, line)):
        return said
    context = {"offer": offer, "sheet_url": access.url, "fields": ActionFields(request).once}
    return format_html("{}{}", said, render_to_string("characters/follow_up.html", context))


def _offer(
    request: HttpRequest,
    said: str,
    address: str,
    buttons: list[tuple[str, str, str]],
    hidden: Iterable[tuple[str, str]] = (),
) -> str:
    hidden = [(name, value) for name, value in hidden if name != "csrfmiddlewaretoken"]
    context = {"said": said, "address": address, "buttons": buttons, "hidden": hidden}
    return render_to_string("characters/offer.html", context, request)


def _redo(request: HttpRequest, access: Access) -> HttpResponse:
    token = request_token(request, request.user.pk)
    try:
        line = redo_step(request.user, access.character, request.POST, token=token).line
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return sheet_reply(request, access, section="log", status=422)
    said = format_html_join(SafeString("<br>"), "{}", zip(line.parts))
    messages.info(request, _with_follow_up(request, access, said, line))
    return sheet_reply(request, access, section="log", with_pack=True)


def _undo(request: HttpRequest, access: Access) -> HttpResponse:
    """It names its line, so a second request finds that one undone."""
    try:
        messages.success(request, undo_step(access.character, number(request.POST.get("key"))))
    except PlayRefused as refusal:
        messages.error(request, str(refusal))
        return sheet_reply(request, access, section="log", status=422)
    return sheet_reply(request, access, section="log", with_pack=True)


@require_safe
@never_cache
def log(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk, need=Role.READER)
    context = {
        "character": access.character,
        "can_edit": access.can_edit,
        "sheet_url": access.url,
        "log": access.character.log.defer("changes"),
        "most": MOST_LINES,
    }
    return render(request, "characters/log.html", context)
