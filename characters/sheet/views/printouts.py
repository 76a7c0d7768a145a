"""A character laid out for somewhere else: as a stat block to copy, or on paper."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.formats.paper import paper_sheet
from characters.formats.stat_block import stat_block
from characters.rules.compute import compute_sheet
from characters.sheet.views.dead_link import explains_dead_link
from characters.storage.access import Role, open_character


@require_safe
@explains_dead_link
def stat_block_page(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    book, data = access.book(), access.read()
    block = stat_block(book, data, compute_sheet(book, data))
    context = {"heading": access.character.name, "back_url": access.url, "blocks": [block]}
    return render(request, "characters/stat_blocks.html", context)


@require_safe
@explains_dead_link
def paper(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    book, data = access.book(), access.read()
    context = {"back_url": access.url, **paper_sheet(book, data, compute_sheet(book, data))}
    return render(request, "characters/paper.html", context)
