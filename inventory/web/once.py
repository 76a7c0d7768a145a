"""A form that is sent twice acts once.

A ledger or a play log keeps the token beside what it tells of. An action that has neither, because it makes
or ends the very thing that would hold one, goes through `act_once`.
"""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta
from typing import TypeVar

from django.contrib import messages
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone

from inventory.models import Receipt
from inventory.web.visitors import sign_in_keeping_forms

T = TypeVar("T")

KEPT_FOR = timedelta(minutes=15)
# An unfinished receipt this old was left by a server that stopped.
ABANDONED_AFTER = timedelta(seconds=30)
# The reader's view of a pack goes along with an action, and is no part of it.
NOT_ASKED = ("csrfmiddlewaretoken", "find", "broken", "open")


@dataclass(frozen=True, slots=True)
class Done:
    address: str  # where the reply leads
    text: str
    level: int | None = messages.SUCCESS  # None if the page at that address says it all


def request_token(request: HttpRequest, sender: object) -> str | None:
    """The same for a request that is sent again. One page has one token, so what was asked is part of it."""
    if not request.POST.get("token"):
        return None
    sent = sorted((name, values) for name, values in request.POST.lists() if name not in NOT_ASKED)
    digest = hashlib.sha256(ascii((sender, request.get_full_path(), sent)).encode())
    for _, uploads in request.FILES.lists():
        for upload in uploads:
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
    return digest.hexdigest()


def already_done(text: str) -> str:
    return f"That was already done: {text}"


def act_once(request: HttpRequest, action: Callable[[], Done]) -> HttpResponse:
    """Runs `action`, unless this very request has been answered. One that raises can be sent again.

    The form needs `{% once_token %}`.
    """
    token = _browser_token(request)
    earlier = _wait_for_earlier(token) if token else None
    if earlier and _is_for(request, earlier):
        messages.info(request, already_done(earlier.text))
        return redirect(earlier.address)
    try:
        done = action()
    except Exception:
        Receipt.objects.filter(pk=token, address="").delete()
        raise
    Receipt.objects.filter(pk=token).update(user=request.user.pk, address=done.address, text=done.text)
    if done.level:
        messages.add_message(request, done.level, done.text)
    return redirect(done.address)


def end_once(request: HttpRequest, find: Callable[[], T], end: Callable[[T], Done]) -> HttpResponse:
    """`act_once`, for an action that ends the visitor's access. `find` loads the thing, or raises Http404."""
    try:
        find()
    except Http404:
        # A stranger is turned away before anything is written. Whoever ended it has a receipt by now.
        if not Receipt.objects.filter(pk=_browser_token(request)).exists():
            raise
    return act_once(request, lambda: end(find()))


def _browser_token(request: HttpRequest) -> str | None:
    """By browser and not by user, since the first of two requests may be the one that makes the user."""
    return request_token(request, request.META.get("CSRF_COOKIE"))


def forget_old_receipts() -> None:
    now = timezone.now()
    Receipt.objects.filter(Q(at__lt=now - KEPT_FOR) | Q(address="", at__lt=now - ABANDONED_AFTER)).delete()


def _wait_for_earlier(token: str) -> Receipt | None:
    """The finished receipt of an earlier request, or None if this one is to act.

    It waits outside any transaction, so that each action takes and frees its locks in its own order.
    """
    while True:
        forget_old_receipts()
        receipt, is_first = Receipt.objects.get_or_create(pk=token)
        if is_first:
            return None
        if receipt.address:
            return receipt
        time.sleep(0.1)


def _is_for(request: HttpRequest, receipt: Receipt) -> bool:
    """A browser drops the reply to the first half of a double click, and a new guest's session with it."""
    if request.user.is_anonymous and receipt.user and receipt.user.is_guest:
        sign_in_keeping_forms(request, receipt.user)
    return receipt.user_id == request.user.pk
