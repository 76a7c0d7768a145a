"""A combat action, skill or condition with one character's numbers: in place on the sheet, or as a page."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from characters.reference.conditions import CONDITIONS
from characters.rules.book.names import by_name
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.effects.gather import amount_limit
from characters.rules.numbers import movement
from characters.rules.numbers.combat_actions import action_view, body_of, switched_on
from characters.rules.numbers.odds import task_lines
from characters.rules.numbers.skills import skill_lines
from characters.sheet.changes import differences_between
from characters.storage import database
from characters.storage.access import Role, open_character
from inventory.display.panels import ActionFields
from inventory.goods.catalogue import Row
from inventory.web.request_values import is_htmx

Values = dict[str, Any]


def _action(book: Rulebook, data: CharacterData, key: str) -> Values:
    if key not in book.actions:
        raise Http404
    action = book.actions[key]
    switch = book.conditions.get(action.switch)
    return {
        "row": action,
        "view": action_view(book, data, action),
        "switch": switch if switch and not switch.amount_label else None,
        "is_on": action.switch in data.play.active,
    }


def _skill(book: Rulebook, data: CharacterData, key: str) -> Values:
    body = body_of(book, data)
    line = skill_lines(body, movement.speed(body).total).get(key)
    if line is None:
        raise Http404
    return {"row": line.skill, "line": line, "tasks": task_lines(body.modifiers, line)}


def _condition(book: Rulebook, data: CharacterData, key: str) -> Values:
    """What it does to this character is the difference between the sheets without it and with it."""
    if key not in book.conditions:
        raise Http404
    condition, is_on = book.conditions[key], key in data.play.active
    values = {"row": condition, "effects": CONDITIONS.entry(book, condition).effects, "is_on": is_on}
    others = {other: amount for other, amount in data.play.active.items() if other != key}
    without = compute_sheet(book, replace(data, play=replace(data.play, active=others)))
    if key not in without.switches and not is_on:
        return values | {"holds": key in without.states}
    under = compute_sheet(book, switched_on(data, key, 1 if condition.amount_label else 0))
    return values | {
        "switch": condition,
        "differences": differences_between(without, under),
        "suspended": under.suspended.get(key),
        "amount": under.play.active[key],
        "limit": amount_limit(condition, without.base_attack.total),
    }


_OPENERS: dict[str, Callable[[Rulebook, CharacterData, str], Values]] = {
    "actions": _action,
    "skills": _skill,
    "conditions": _condition,
}


@require_safe
@never_cache
def rule(
    request: HttpRequest, section_key: str, key: str = "", pk: UUID | None = None, token: str = ""
) -> HttpResponse:
    """Without a key, it lists the section."""
    access = open_character(request, pk, token, need=Role.READER)
    if section_key not in _OPENERS:
        raise Http404
    book, data = access.book(), database.data_of(access.character)
    context = {
        "character": access.character,
        "can_edit": access.can_edit,
        "sheet_url": access.url,
        "fields": ActionFields(request).lasting if access.can_edit else "",
        "section_key": section_key,
        "body": f"characters/at_hand/{section_key if key else 'list'}.html",
    }
    if key:
        context |= _OPENERS[section_key](book, data, key)
    else:
        context["rows"] = _listed(book, data, section_key)
    return render(request, f"characters/at_hand/{'opened' if is_htmx(request) else 'page'}.html", context)


def _listed(book: Rulebook, data: CharacterData, section_key: str) -> list[Row]:
    """Of the many buffs, only those that are on."""
    if section_key != "conditions":
        table: Mapping[str, Row] = book.actions if section_key == "actions" else book.skills
        return by_name(table.values())
    return by_name(
        row
        for row in book.conditions.values()
        if row.kind in ("condition", "state") or row.key in data.play.active
    )
