"""What the reader of a share link sees once it has been revoked."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

View = Callable[..., HttpResponse]


def explains_dead_link(view: View) -> View:
    """The site's own 404 page advises signing in, which is of no use here."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            if not kwargs.get("token"):
                raise
        return render(request, "characters/dead_link.html", status=404)

    return checked
