"""What stands between the network and the views."""

import codecs
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from inventory.web.limits import LimitReached
from rpgsite.hosting import errors

Handler = Callable[[HttpRequest], HttpResponse]


def visitor_address(get_response: Handler) -> Handler:
    """Puts the visitor's own address in REMOTE_ADDR, which the limits count by."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # Each proxy appends the address that it saw. Anything before those is the visitor's to invent.
        seen = request.headers.get("X-Forwarded-For", "").replace(",", " ").split()
        if 0 < settings.PROXIES <= len(seen):
            with suppress(ValueError):
                request.META["REMOTE_ADDR"] = str(ip_address(seen[-settings.PROXIES]))
        return get_response(request)

    return middleware


def health_under_any_name(get_response: Handler) -> Handler:
    """A load balancer asks each instance at its own address, which is not among the site's names."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info == "/healthz":
            request.META["HTTP_HOST"] = "localhost"
        return get_response(request)

    return middleware


class Limits(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        length = request.headers.get("Content-Length", "")
        if length.isdecimal() and float(length) > settings.MOST_REQUEST_BYTES:
            return errors.too_large(request)
        # Other encodings can spell a lone surrogate, which no database or page can hold.
        if request.encoding and codecs.lookup(request.encoding).name != "utf-8":
            return errors.error_page(request, 400, "That request could not be read", "Send it as UTF-8.")
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, LimitReached):
            return errors.error_page(request, 429, "That is over a limit", str(exception))
        return None
