"""The sheet, its file, and the reply that every action on it gives."""

import re
from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.safestring import SafeString
from django.utils.text import slugify
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from characters.formats.character_file import file_bytes, write_character
from characters.models import Character
from characters.rules.compute import compute_sheet
from characters.sheet.entries import entries, matching
from characters.sheet.keeper import CharacterKeeper, SheetBearer
from characters.sheet.panels import arrange, render_panels
from characters.sheet.stamps import renewed_stamp
from characters.sheet.views.dead_link import explains_dead_link
from characters.storage.access import Access, Role, open_character, read_again
from characters.storage.portraits import portrait_of
from characters.storage.rulebook import current_rulebook
from inventory.display.panels import ActionFields, Panels
from inventory.services.pack import Pack
from inventory.web.request_values import is_htmx, typed_text

# The pack repeats what these show: its owner's name, each weapon's attack, and the load limits.
ECHOED_BY_THE_PACK = {"identity", "attacks", "defenses"}
MOST_FOUND = 20


def _draw(request: HttpRequest, access: Access, *, swap: bool) -> tuple[dict[str, str], Panels]:
    inventory = access.character.inventory
    keeper = CharacterKeeper(inventory)
    pack = Pack(inventory, keeper)
    bearer = pack.bearer
    assert isinstance(bearer, SheetBearer)
    panels = render_panels(request, access, keeper.book, bearer.sheet, bearer.loadout, swap=swap)
    return dict(panels), Panels(request, pack)


def changed_parts(request: HttpRequest, access: Access, *, with_pack: bool) -> str:
    """What the page lacks, as out-of-band HTML. `with_pack` is for when items or coins may have changed."""
    panels, inventory = _draw(request, access, swap=True)
    pack = inventory.render_swaps() if with_pack or ECHOED_BY_THE_PACK & panels.keys() else ""
    return "".join([*panels.values(), pack])


def _master_shown(request: HttpRequest, access: Access) -> Character | None:
    """A minion can be played from its master's sheet, and then that is the one to draw again."""
    master = access.character.master
    if master is None:
        return None
    is_open = master.get_absolute_url() in request.headers.get("HX-Current-URL", "")
    return master if is_open or request.GET.get("on") == "master" else None


def sheet_reply(
    request: HttpRequest, access: Access, *, section: str = "", status: int = 200, with_pack: bool = False
) -> HttpResponse:
    """Ends an action: the panels that changed and any messages or, without HTMX, the way back to the sheet.

    The form has hx-swap="none". `section` is the id that a full page load scrolls to. `with_pack` is for an
    action that may have changed items or coins.
    """
    if master := _master_shown(request, access):
        access, section = replace(access, character=master, opened_at=None), "minions"
    if not is_htmx(request):
        return redirect(f"{access.url}#{section}" if section else access.url)
    opened, access = access.opened_at, replace(access, character=read_again(access.character))
    # A change to the pack may be someone else's, which a poll has to announce.
    is_same_pack = opened and opened[1] == access.character.inventory.version
    live = renewed_stamp(request, access.character, *opened) if opened and is_same_pack else ""
    swaps = changed_parts(request, access, with_pack=with_pack)
    end = render_to_string("characters/reply.html", {"fields": ActionFields(request)}, request)
    return HttpResponse(f"{swaps}{live}{end}", status=status)


@require_safe
# Going back must not show the numbers from before the last few clicks.
@cache_control(private=True, no_store=True)
@explains_dead_link
def sheet(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    panels, inventory = _draw(request, access, swap=False)
    bearer = inventory.pack.bearer
    assert isinstance(bearer, SheetBearer)
    # The panels go in last, or each level of the template would copy them all.
    marks: dict[str, str] = {name: SafeString(f"<!--panel {name}-->") for name in panels}
    tabs = arrange(marks, bearer.sheet)
    tab_keys = [tab.key for tab in tabs if not tab.is_empty]
    context = {
        "tabs": tabs,
        "tab_keys": tab_keys,
        "open_tab": request.GET["tab"] if request.GET.get("tab") in tab_keys else "",
        "character": access.character,
        "can_edit": access.can_edit,
        "sheet_url": access.url,
        "class_level": bearer.sheet.level,
        "panels": marks,
        "inventory": inventory,
    }
    page = render_to_string("characters/sheet.html", context | _found(request, access, inventory), request)
    pieces = re.split(r"<!--panel (\w+)-->", page)
    pieces[1::2] = [panels[name] for name in pieces[1::2]]
    return HttpResponse(pieces)


def _found(request: HttpRequest, access: Access, inventory: Panels) -> dict[str, Any]:
    """What found.html shows for the search in the address."""
    query = typed_text(request.GET, "q").strip()
    if not query:
        return {}
    bearer = inventory.pack.bearer
    assert isinstance(bearer, SheetBearer)
    hits = matching(entries(bearer.book, bearer.sheet, access.url, inventory.rows.values()).values(), query)
    return {
        "query": query,
        "entries": hits[:MOST_FOUND],
        "more": len(hits[MOST_FOUND:]),
        "sheet": bearer.sheet,
        "sheet_url": access.url,
        "can_edit": access.can_edit,
        "fields": inventory.fields.lasting,
    }


@require_safe
@cache_control(private=True, no_store=True)
def search(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    """The results alone. Without JavaScript the search box asks the sheet's own address."""
    access = open_character(request, pk, token, need=Role.READER)
    inventory = access.character.inventory
    found = _found(request, access, Panels(request, Pack(inventory, CharacterKeeper(inventory))))
    return render(request, "characters/found.html", found)


@require_safe
@explains_dead_link
def export(request: HttpRequest, pk: UUID | None = None, token: str = "") -> HttpResponse:
    access = open_character(request, pk, token, need=Role.READER)
    book, character, data = access.book(), access.character, access.read_for_file(request.user)
    data.portrait = portrait_of(character)
    file = write_character(book, data, compute_sheet(book, data))
    response = HttpResponse(file_bytes(file), content_type="application/json")
    name = slugify(character.name, allow_unicode=True)[:60] or "character"
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.json") or ""
    return response


@require_safe
def spell(request: HttpRequest, key: str) -> HttpResponse:
    """What opens under a spell's name."""
    found = current_rulebook().spells.get(key)
    if not found:
        raise Http404
    facts = [
        ("Components", found.components),
        ("Casting time", found.casting_time),
        ("Range", found.range),
        ("Target", found.target),
        ("Duration", found.duration),
        ("Save", found.saving_throw),
        ("Resistance", found.spell_resistance),
    ]
    return render(request, "characters/spell.html", {"spell": found, "facts": facts})
