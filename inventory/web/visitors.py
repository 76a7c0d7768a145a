"""Who a saved thing belongs to. A visitor needs no account: their first save makes them a guest."""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user_model, login
from django.http import HttpRequest

from inventory.web.limits import count_new


def saving_user(request: HttpRequest) -> Any:
    """The signed-in user, or a new guest. Call it once the input is known to be good."""
    if request.method != "POST":
        raise ValueError("Only a POST may make a guest.")
    if request.user.is_authenticated:
        return request.user
    count_new(request, "new guests and accounts", settings.MOST_GUESTS_AN_HOUR)
    guest = get_user_model().objects.create_user(f"guest-{secrets.token_hex(12)}", is_guest=True)
    sign_in_keeping_forms(request, guest)
    return guest


def sign_in_keeping_forms(request: HttpRequest, user: Any) -> None:
    """Signing in changes the CSRF secret, which would break the forms that the visitor already has open."""
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    if csrf_secret:
        request.META["CSRF_COOKIE"] = csrf_secret
