"""What stands between the network and the views."""

import codecs
import secrets
from collections.abc import Callable
from contextlib import suppress
from gzip import GzipFile
from io import BytesIO
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin

from inventory.web.limits import LimitReached
from rpgsite.hosting import errors

Handler = Callable[[HttpRequest], HttpResponse]


def one_block_of_stack(get_response: Handler) -> Handler:
    """Saves up to a fifth of the time of a page that nests many templates.

    Python keeps its frames in blocks of 16 kB. At a block's end, each call maps a new one and each return
    unmaps it (https://github.com/python/cpython/issues/142183). A frame that claims to be huge gets a
    block of twice its size, whose other half holds all the calls of a request.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        return get_response(request)

    middleware.__code__ = middleware.__code__.replace(co_stacksize=2**15)
    return middleware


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


class QuickGZip(GZipMiddleware):
    """Django's level of 6 takes three times as long over a large page, to make it a sixth smaller."""

    LARGE_BYTES = 20_000
    LEVEL = 2

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.get("Content-Type", "").startswith("text/html")
            and len(response.content) > self.LARGE_BYTES
            and "gzip" in request.META.get("HTTP_ACCEPT_ENCODING", "")
        ):
            return super().process_response(request, response)
        # As in Django's own, a name of random length keeps the size from giving a secret away (BREACH).
        name, zipped = "a" * secrets.randbelow(self.max_random_bytes), BytesIO()
        with GzipFile(name, "wb", self.LEVEL, zipped, mtime=0) as file:
            file.write(response.content)
        response.content = zipped.getvalue()
        response["Content-Length"], response["Content-Encoding"] = len(response.content), "gzip"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response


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
