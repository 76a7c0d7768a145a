"""The read-only share link."""

import secrets
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.models import Character
from characters.sheet.views.page import sheet_reply
from characters.storage.access import open_character


@require_POST
def share(request: HttpRequest, pk: UUID) -> HttpResponse:
    access = open_character(request, pk)
    row = Character.objects.filter(pk=pk)
    if "revoke" in request.POST:
        row.update(share_token=None)
        messages.success(request, "Revoked the link. It no longer opens this sheet.")
    else:
        # A second click, or one from another tab, keeps the link that may already have been sent.
        row.filter(share_token=None).update(share_token=secrets.token_urlsafe(18))
        messages.success(request, "Made a read-only link.")
    access.character.refresh_from_db(fields=["share_token"])
    return sheet_reply(request, access, section="sharing")
