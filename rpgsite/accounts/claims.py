"""A guest has no password, so a cookie is their claim to what they saved.

The session cookie is too frail for that. Every site on one computer shares it, since cookies ignore ports,
and one that does not know the session replaces it. So does this site on the wrong database or secret key.
The claim is a second cookie that no site replaces or deletes. Each database ties it to a guest of its own,
without the secret key.
"""

import hashlib
import re
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.crypto import get_random_string

from rpgsite.accounts.belongings import hand_over
from rpgsite.accounts.models import User

CLAIM_COOKIE = "rpgsite_guest"
# A guest from before there were claims has only a session. A site that does not know it keeps its key here.
SPARE_COOKIE = "rpgsite_earlier_session"
# Renewing on every request would make each page view a write.
RENEW_AFTER = timedelta(days=1)
_NEW_TOKEN = "rpgsite.claim"


class _Unchecked(signing.Signer):
    """Reads a session that comes from our own database, whichever secret key signed it."""

    def unsign(self, signed_value: str) -> str:
        return signed_value.partition(self.sep)[0]


def _cookie(request: HttpRequest, name: str) -> str:
    value = request.COOKIES.get(name, "")
    return value if re.fullmatch(r"[A-Za-z0-9]{32}", value) else ""


def _set_cookie(response: HttpResponseBase, name: str, value: str) -> None:
    age, secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=age, secure=secure, httponly=True, samesite="Lax")


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _token(request: HttpRequest) -> str:
    """A browser's first is the guest's session key, on which requests that arrive together agree."""
    new = request.session.session_key or get_random_string(32)
    return _cookie(request, CLAIM_COOKIE) or str(request.META.setdefault(_NEW_TOKEN, new))


def claimed_guest(request: HttpRequest) -> User | None:
    """The guest of a browser whose session names nobody."""
    guests = User.objects.filter(is_guest=True, is_active=True)
    if (token := _cookie(request, CLAIM_COOKIE)) and (guest := guests.filter(claim=_hashed(token)).first()):
        return guest
    keys = {_cookie(request, settings.SESSION_COOKIE_NAME), _cookie(request, SPARE_COOKIE)} - {""}
    sessions = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    users = [_Unchecked().unsign_object(session.session_data).get(SESSION_KEY) for session in sessions]
    return guests.filter(pk__in=users).first()


def record_claim(request: HttpRequest, guest: User) -> None:
    """Ties the guest to this browser. Another guest of that browser, as after a double click, joins it."""
    claim = _hashed(_token(request))
    if guest.claim == claim:
        return
    # If a request beside this one records the claim first, the next request joins the two.
    with suppress(IntegrityError), transaction.atomic():
        if other := User.objects.filter(claim=claim).exclude(pk=guest.pk).first():
            User.objects.filter(pk=other.pk).update(claim=None)
            if other.is_active:
                hand_over(other.pk, guest)
        User.objects.filter(pk=guest.pk).update(claim=claim)
        guest.claim = claim


def renew_claim(request: HttpRequest, response: HttpResponseBase, guest: User) -> None:
    """A guest's `last_login` is their last visit, to within a day."""
    record_claim(request, guest)
    now = timezone.now()
    is_due = not guest.last_login or now - guest.last_login > RENEW_AFTER
    if is_due:
        User.objects.filter(pk=guest.pk).update(last_login=now)
    if is_due or not _cookie(request, CLAIM_COOKIE):
        _set_cookie(response, CLAIM_COOKIE, _token(request))


def spare_session(request: HttpRequest, response: HttpResponseBase) -> None:
    """Keeps the key of a session that this site does not know, which may be someone's only claim."""
    key = _cookie(request, settings.SESSION_COOKIE_NAME)
    if key and not _cookie(request, CLAIM_COOKIE) and not _cookie(request, SPARE_COOKIE):
        _set_cookie(response, SPARE_COOKIE, key)
