"""What a visitor sees when a request fails. Only the page for a missing thing needs the database."""

import errno
import shutil
import sqlite3
import sys
from collections.abc import Iterator

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core import exceptions
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from rpgsite.accounts.returning import is_signed_out, sign_in_address

TOO_LARGE = (exceptions.RequestDataTooBig, exceptions.TooManyFieldsSent, exceptions.TooManyFilesSent)
POSTGRESQL_DISK_FULL = "53100"


def error_page(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    """HTMX gets plain text, which the open page shows as a message."""
    if request.headers.get("HX-Request"):
        return HttpResponse(f"{title}. {text}", status=status, content_type="text/plain; charset=utf-8")
    # Rendered without the request, so that no context processor asks for the session or the user.
    context = {"status": status, "title": title, "text": text, "sign_in": sign_in_address(request)}
    return HttpResponse(render_to_string("error.html", context), status=status)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error:
        yield error
        error = error.__context__


def _no_room_for_data() -> bool:
    try:
        return shutil.disk_usage(settings.DATA_DIR).free < 2**20
    except OSError:
        return False


def _is_disk_full(error: BaseException) -> bool:
    return (
        getattr(error, "errno", None) == errno.ENOSPC
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        # With no room for its side files, SQLite reports only an I/O error.
        or (isinstance(error, sqlite3.Error) and _no_room_for_data())
        or getattr(error, "sqlstate", None) == POSTGRESQL_DISK_FULL
    )


def disk_is_full(error: BaseException | None) -> bool:
    return any(_is_disk_full(cause) for cause in _causes(error))


def _outage(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    if disk_is_full(error):
        title = "The server's disk is full"
        text = "That could not be saved, but everything from before is safe. Tell the site's admin."
    elif any(isinstance(cause, OperationalError | InterfaceError) for cause in _causes(error)):
        title = "The database is not answering"
        text = "Everything already saved is safe. Try again in a moment."
    else:
        return None
    response = error_page(request, 503, title, text)
    response["Retry-After"] = "10"
    return response


def too_large(request: HttpRequest) -> HttpResponse:
    text = (
        f"A request can hold {settings.MOST_REQUEST_BYTES // 2**20} MB in all, with at most "
        f"{settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB of text in "
        f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields. "
        "A character file can be 2 MB and a spreadsheet 10 MB. Nothing was saved."
    )
    return error_page(request, 413, "That is too large", text)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TOO_LARGE):
        return too_large(request)
    if isinstance(exception, exceptions.DisallowedHost):
        text = "The site's admin can add it to RPGSITE_HOSTS."
        return error_page(request, 400, "This site does not answer to that name", text)
    if isinstance(exception, exceptions.BadRequest) and not isinstance(exception, SessionInterrupted):
        return error_page(request, 400, "That request could not be read", f"{exception} Nothing was saved.")
    # Django reports a session that the database failed to save as a bad request.
    return _outage(request, exception) or error_page(
        request, 400, "That request could not be read", "Go back, reload the page and try again."
    )


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_page(request, 403, "That is not allowed", "Your account does not have permission for it.")


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    text = "Nothing was changed. Reload the page and try again; the site needs cookies to be allowed."
    return error_page(request, 403, "Your session has expired", text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    # An address that matches no route is missing for everyone.
    if request.resolver_match and is_signed_out(request):
        text = "Your session may have expired. If this belongs to your account, sign in to see it."
        return error_page(request, 404, "You are signed out", text)
    text = (
        "It may have been deleted, or your session may have expired. "
        "If it belongs to your account, sign in and try again."
    )
    return error_page(request, 404, "That is not here", text)


def server_error(request: HttpRequest) -> HttpResponse:
    text = "The error is in the server's log. Reload the page to see where things stand."
    return _outage(request, sys.exception()) or error_page(request, 500, "Something went wrong", text)
