"""Showing, uploading and removing a portrait."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST, require_safe

from characters.formats.portrait import MOST_BYTES, make_portrait
from characters.formats.shapes import FileRefused
from characters.sheet.views.page import sheet_reply
from characters.storage.access import Role, open_character
from characters.storage.portraits import portrait_of, set_portrait


@require_safe
# The browser asks each time, so a revoked link stops showing it.
@cache_control(private=True, no_cache=True)
def picture(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    character = open_character(request, pk, token, need=Role.READER).character
    if not character.portrait_digest:
        raise Http404
    etag = f'"{character.portrait_digest}"'
    return get_conditional_response(request, etag=etag) or HttpResponse(
        portrait_of(character), content_type="image/jpeg", headers={"ETag": etag}
    )


@require_POST
def change(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    try:
        jpeg = b"" if "remove" in request.POST else _uploaded(request)
    except FileRefused as refusal:
        messages.error(request, str(refusal))
        return sheet_reply(request, access, section="portrait", status=422)
    set_portrait(access.character, jpeg)
    messages.success(request, "Saved the portrait." if jpeg else "Removed the portrait.")
    return sheet_reply(request, access, section="portrait")


def _uploaded(request: HttpRequest) -> bytes:
    if "picture" not in request.FILES:
        raise FileRefused("Choose a picture first.")
    return make_portrait(request.FILES.getlist("picture")[0].read(MOST_BYTES + 1))
