"""The address of a page about one row. A sheet asks for dozens, and Django's `reverse` is slow."""

from functools import cache
from uuid import UUID

from django.urls import get_script_prefix, reverse

_ANY = str(UUID(int=0))


@cache
def _pattern(route: str, script_prefix: str) -> str:
    return reverse(route, args=[_ANY])


def address_of(route: str, pk: UUID) -> str:
    return _pattern(route, get_script_prefix()).replace(_ANY, str(pk))
