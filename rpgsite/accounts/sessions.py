"""A guest's session is their only claim to what they saved, so it is renewed, and handed on at sign-in."""

import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from rpgsite.accounts.belongings import hand_over
from rpgsite.accounts.models import User

RENEW_AFTER_SECONDS = 24 * 60 * 60
VISITING_GUEST = "rpgsite.guest"


def keep_sessions(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        # By the time that Django announces a sign-in, on the admin's page too, it has forgotten the guest.
        if request.method == "POST" and isinstance(request.user, User) and request.user.is_guest:
            request.META[VISITING_GUEST] = request.user.pk
        response = get_response(request)
        # Once a day, because renewing on every request would make each page view a write.
        if response.status_code < 400 and request.session.accessed:
            now = int(time.time())
            if now - request.session.get("renewed", now) > RENEW_AFTER_SECONDS:
                request.session["renewed"] = now
        return response

    return middleware


def signed_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    request.session["renewed"] = int(time.time())
    if request.META.get(VISITING_GUEST, user.pk) != user.pk:
        hand_over(request.META[VISITING_GUEST], user)
