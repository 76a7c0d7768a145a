"""What a request asks for, read so that no value can make a query fail."""

from uuid import UUID

from django.http import HttpRequest, QueryDict

LONGEST_SEARCH = 100
NOBODY = UUID(int=0)


def is_htmx(request: HttpRequest) -> bool:
    return request.headers.get("HX-Request") == "true"


def typed_text(data: QueryDict, name: str = "q") -> str:
    return data.get(name, "").replace("\0", "")[:LONGEST_SEARCH]


def number(text: str | None) -> int:
    """An id from a request. What is no id reads as one that nothing has."""
    return int(text) if text and text.isascii() and text.isdigit() and len(text) < 19 else 0


def as_uuid(text: str | None) -> UUID:
    try:
        return UUID(text or "")
    except ValueError:
        return NOBODY


def partner_id(request: HttpRequest, name: str = "with") -> UUID:
    return as_uuid(request.POST.get(name) or request.GET.get(name))
