"""Downloads for Foundry: one character's actor, and a zip of several."""

from collections.abc import Sequence
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.formats.foundry.actor import actor_bytes, file_stem, zip_of_actors
from characters.rules.build import CharacterData
from characters.sheet.views.dead_link import explains_dead_link
from characters.storage.access import Role, open_character
from characters.storage.rulebook import current_rulebook


def _download(content: bytes, content_type: str, name: str) -> HttpResponse:
    disposition = content_disposition_header(True, name) or ""
    return HttpResponse(content, content_type=content_type, headers={"Content-Disposition": disposition})


@require_safe
@never_cache
@explains_dead_link
def actor(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    content = actor_bytes(access.book(), access.read_for_file(request.user))
    name = file_stem(access.character.name, "character")
    return _download(content, "application/json", f"{name}-foundry.json")


def zip_download(name: str, characters: Sequence[CharacterData]) -> HttpResponse:
    content = zip_of_actors(current_rulebook(), characters)
    return _download(content, "application/zip", f"{file_stem(name, 'foes')}-foundry.zip")
