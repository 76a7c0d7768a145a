"""Public and read-only. Everything comes from the Rulebook, so a page costs one query."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from characters.reference.actions import ACTIONS
from characters.reference.classes import CLASSES
from characters.reference.conditions import CONDITIONS
from characters.reference.entry import Section, links
from characters.reference.feats import FEATS
from characters.reference.items import ITEMS
from characters.reference.monsters import MONSTERS
from characters.reference.races import RACES
from characters.reference.skills import SKILLS
from characters.reference.spells import SPELLS
from characters.reference.templates import TEMPLATES
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.storage.rulebook import current_rulebook
from inventory.goods.catalogue import Row
from inventory.goods.naming import fold

IN_ORDER: tuple[Section[Any], ...] = (
    RACES,
    CLASSES,
    FEATS,
    SKILLS,
    SPELLS,
    ITEMS,
    MONSTERS,
    TEMPLATES,
    ACTIONS,
    CONDITIONS,
)
SECTIONS = {section.key: section for section in IN_ORDER}
PAGE_SIZE = 50
PREVIEW_SIZE = 8
MAX_QUERY = 100


def _section(key: str) -> Section[Any]:
    if key not in SECTIONS:
        raise Http404
    return SECTIONS[key]


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\x00", "").strip()[:MAX_QUERY]


@per_rulebook
def _searchable(book: Rulebook, section: str) -> list[tuple[Row, str, str]]:
    rows, more = by_name(SECTIONS[section].table(book).values()), SECTIONS[section].more_words
    return [(row, fold(row.name), fold(f"{row.summary} {more(book, row)}")) for row in rows]


def _find(book: Rulebook, section: Section[Any], query: str, chosen: Mapping[str, str]) -> list[Row]:
    """Rows with every word of the query. A name that is it, or starts with it, comes first."""
    wanted = fold(query)
    words = wanted.replace(",", " ").split()
    rank = {}
    rows = []
    for row, name, summary in _searchable(book, section.key):
        if all(word in name or word in summary for word in words):
            rows.append(row)
            in_name = all(word in name for word in words)
            rank[row.key] = (name != wanted, not name.startswith(wanted), not in_name)
    return sorted(section.narrow(book, rows, chosen), key=lambda row: rank[row.key])


def _listed(book: Rulebook, section: Section[Any], rows: Sequence[Row]) -> list[dict[str, Any]]:
    return [
        {
            "link": link,
            "monster": row if section is MONSTERS else None,
            "summary": row.summary,
            "cells": [cell for cell in section.cells(book, row) if cell],
        }
        for row, link in zip(rows, links(section.key, rows), strict=True)
    ]


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    book, query = current_rulebook(), _query(request)
    results = []
    for section in IN_ORDER:
        found = _find(book, section, query, {})
        if found or not query:
            rows = _listed(book, section, found[:PREVIEW_SIZE]) if query else []
            results.append({"section": section, "count": len(found), "rows": rows})
    return render(request, "reference/index.html", {"sections": IN_ORDER, "query": query, "results": results})


@require_safe
def section_list(request: HttpRequest, section_key: str) -> HttpResponse:
    book, section, query = current_rulebook(), _section(section_key), _query(request)
    filters = section.filters(book)
    chosen = {
        each.parameter: request.GET[each.parameter]
        for each in filters
        if request.GET.get(each.parameter) in each.options
    }
    page = Paginator(_find(book, section, query, chosen), PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "sections": IN_ORDER,
        "section": section,
        "query": query,
        "filters": [(each, chosen.get(each.parameter)) for each in filters],
        "page": page,
        "rows": _listed(book, section, page),
    }
    return render(request, "reference/list.html", context)


@require_safe
def detail(request: HttpRequest, section_key: str, key: str) -> HttpResponse:
    """A retired rule still has its page, because sheets link to it."""
    book, section = current_rulebook(), _section(section_key)
    row = section.table(book).get(key)
    if row is None:
        raise Http404
    context = {"sections": IN_ORDER, "section": section, "row": row, "entry": section.entry(book, row)}
    return render(request, section.template, context)
