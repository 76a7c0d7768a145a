"""Tells a visitor whose session has ended, and brings anyone who signs in or up back to where they were."""

from typing import Any
from urllib.parse import urlencode, urlsplit, urlunsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.messages.storage.fallback import FallbackStorage
from django.http import HttpRequest
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme

# Namespaces and routes whose pages are the same whoever looks.
_FOR_ANYONE = {"", "accounts", "admin", "reference", "characters:shared", "characters:create"}
_THIS_PAGE_ONLY = "this-page-only"


def page_to_return_to(request: HttpRequest) -> str:
    """The address in `next`, or else the page whose link was followed. Empty unless it is on this site."""

    def is_ours(address: str) -> bool:
        return url_has_allowed_host_and_scheme(address, request.get_host(), request.is_secure())

    if asked := request.POST.get("next") or request.GET.get("next"):
        return asked if is_ours(asked) else ""
    came_from = request.headers.get("Referer", "")
    if request.method != "GET" or not is_ours(came_from):
        return ""
    page = urlunsplit(urlsplit(came_from)._replace(scheme="", netloc=""))
    is_about_accounts = page.startswith((reverse("accounts:account"), reverse("admin:index")))
    return page if is_ours(page) and not is_about_accounts else ""


def sign_in_address(request: HttpRequest) -> str:
    """Signing in there returns to this page."""
    query = f"?{urlencode({'next': request.get_full_path()})}" if request.method == "GET" else ""
    return reverse("accounts:sign-in") + query


def is_signed_out(request: HttpRequest) -> bool:
    """The browser has a session that has ended, as when the password was changed on another device."""
    has_cookie = bool(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    return (
        has_cookie and hasattr(request, "user") and request.user.is_anonymous and not request.session.keys()
    )


class SignedOutNotice(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> None:
        route = request.resolver_match
        is_page = request.method == "GET" and not request.headers.get("HX-Request")
        if (
            is_page
            and route
            and not _FOR_ANYONE & {route.namespace, route.view_name}
            and is_signed_out(request)
        ):
            text = 'You are signed out. <a href="{}">Sign in</a> to see your characters and parties.'
            messages.warning(request, format_html(text, sign_in_address(request)), extra_tags=_THIS_PAGE_ONLY)


class MessageStorage(FallbackStorage):
    """A notice that no page showed, as on a redirect, is not kept: the next page makes its own."""

    def _store(self, messages: list[Any], *args: Any, **kwargs: Any) -> Any:
        kept = [message for message in messages if message.extra_tags != _THIS_PAGE_ONLY]
        return super()._store(kept, *args, **kwargs)  # type: ignore[misc]
