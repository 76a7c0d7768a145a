"""Finds who a request is from, keeps their cookies alive, and hands a guest's things on at sign-in."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY, get_user
from django.db.models import BigIntegerField
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.utils.functional import SimpleLazyObject

from inventory.models.prepared import Given, Prepared
from rpgsite.accounts import claims
from rpgsite.accounts.belongings import hand_over
from rpgsite.accounts.models import User

RENEW_AFTER_SECONDS = int(claims.RENEW_AFTER.total_seconds())
VISITING_GUEST = "rpgsite.guest"
_ARRIVED_AS = "rpgsite.arrived_as"
_BACKEND = "django.contrib.auth.backends.ModelBackend"
_ACTIVE = Prepared(User.objects.filter(pk=Given("pk", BigIntegerField()), is_active=True))


def keep_sessions(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        # Lazy, like Django's own, so a page that is the same for everyone asks the database nothing.
        request.user = SimpleLazyObject(lambda: _visitor(request))  # type: ignore[assignment]
        # By the time that Django announces a sign-in, on the admin's page too, it has forgotten the guest.
        if request.method == "POST" and isinstance(request.user, User) and request.user.is_guest:
            request.META[VISITING_GUEST] = request.user.pk
        response = get_response(request)
        if request.session.accessed:
            if response.status_code < 400:
                _renew(request, response)
            _keep_unknown_session(request, response)
        return response

    return middleware


def _signed_in_user(request: HttpRequest) -> Any:
    """A session that is in order needs only the prepared query. Django judges every other."""
    session = request.session
    if SESSION_KEY in session and session.get(BACKEND_SESSION_KEY) == _BACKEND:
        user = _ACTIVE.first(pk=session[SESSION_KEY])
        if user and constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
            return user
    return get_user(request)


def _visitor(request: HttpRequest) -> Any:
    user = _signed_in_user(request)
    if user.is_anonymous:
        user = claims.claimed_guest(request) or user
    request.META[_ARRIVED_AS] = user
    return user


def _renew(request: HttpRequest, response: HttpResponse) -> None:
    now = int(time.time())
    if now - request.session.get("renewed", now) > RENEW_AFTER_SECONDS:
        request.session["renewed"] = now
    if isinstance(request.user, User) and request.user.is_guest:
        claims.renew_claim(request, response, request.user)


def _keep_unknown_session(request: HttpRequest, response: HttpResponse) -> None:
    """It may be good on another site, or on this one once that is started rightly."""
    if isinstance(request.META.get(_ARRIVED_AS), User):
        return
    if request.COOKIES.get(settings.SESSION_COOKIE_NAME) != request.session.session_key:
        claims.spare_session(request, response)
        # Django deletes the cookie only if it finds it here.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)


def signed_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    request.session["renewed"] = int(time.time())
    if request.META.get(VISITING_GUEST, user.pk) != user.pk:
        hand_over(request.META[VISITING_GUEST], user)
    if user.is_guest:
        claims.record_claim(request, user)
