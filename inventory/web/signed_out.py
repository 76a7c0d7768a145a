"""Tells a visitor who has lost their session so, where they would otherwise hear that a page is gone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render, resolve_url

View = Callable[..., HttpResponse]


def says_when_signed_out(view: View) -> View:
    """Still a 404, and the same whether or not the thing exists. static/js/live.js reads the header."""

    @wraps(view)
    def checked(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except Http404:
            if request.user.is_authenticated:
                raise
        response = render(request, "signed_out.html", status=404)
        response["X-Sign-In"] = resolve_url(settings.LOGIN_URL)
        return response

    return checked
