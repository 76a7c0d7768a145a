"""The sheet's panels, and the tabs that they stand in."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import UUIDField
from django.http import HttpRequest
from django.utils.safestring import SafeString

from characters.models import PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet
from characters.sheet.last_drawn import Drawn, Watched, last_drawn
from characters.storage.access import Access
from inventory.display.panels import ActionFields
from inventory.goods.gear import Loadout
from inventory.models.prepared import Given, Prepared
from inventory.web.digests import draw_changed, has_no_panels, held_digests

# Each tab's columns, and each column's panels: partials in templates/characters/panels/.
# A phone shows the columns one below the other. Gear holds the inventory's own panels.
TABS: dict[str, list[list[str]]] = {
    "fight": [
        ["fight", "health", "attacks", "minions", "pins", "powers"],
        ["effects", "armor", "saves", "pace"],
        ["switches", "actions", "defenses", "log"],
    ],
    "spells": [["spells"]],
    "skills": [["abilities", "skills"], ["feats", "features"]],
    "gear": [],
    "about": [["about", "companions"], ["portrait", "personal", "sharing"]],
}
_ABOVE_THE_TABS = ("identity", "bar", "incoming", "problems")
PANELS = (*_ABOVE_THE_TABS, *(name for columns in TABS.values() for column in columns for name in column))
# These get no items, no log, and of the character only its `Basics`, and must ask nothing of the database or
# the request. In return, a click draws one only if something that it read of the sheet has changed.
OF_THE_SHEET_ALONE = (
    *("bar", "health", "powers", "armor", "saves", "pace", "switches", "actions", "defenses"),
    *("spells", "abilities", "skills", "feats", "features", "about"),
)
LINES_SHOWN = 6
_LOG = Prepared(PlayLine.objects.filter(character=Given("pk", UUIDField())).defer("changes")[:LINES_SHOWN])


class Basics(NamedTuple):
    pk: object
    master_id: object
    has_minions: bool


class Tab(NamedTuple):
    key: str
    columns: list[list[str]]  # of drawn panels
    is_empty: bool  # it stays on the page unseen, since a reply may hold any panel


def arrange(panels: dict[str, str], sheet: Sheet) -> list[Tab]:
    return [
        Tab(
            key,
            [[panels[name] for name in column] for column in columns],
            key == "spells" and not sheet.casting,
        )
        for key, columns in TABS.items()
    ]


def render_panels(
    request: HttpRequest,
    access: Access,
    book: Rulebook,
    sheet: Sheet,
    loadout: Loadout,
    *,
    swap: bool = False,
) -> dict[str, SafeString]:
    if swap and has_no_panels(request):
        return {}
    fields = ActionFields(request)
    url, can_edit, character = access.url, access.can_edit, access.character
    basics = Basics(character.pk, character.master_id, character.has_minions)
    # A companion that has a sheet of its own is read from the database.
    alone = OF_THE_SHEET_ALONE if basics.has_minions else (*OF_THE_SHEET_ALONE, "companions")
    common = {"fields": fields.lasting, "can_edit": can_edit, "sheet_url": url, "book": book}
    tokens = [fields.csrf_token, fields.token]
    digests: dict[str, str] = {}

    def draw(names: Iterable[str], **values: Any) -> dict[str, SafeString]:
        return draw_changed(
            request, "characters/panels", "panel", names, common | values, tokens, swap=swap, digests=digests
        )

    panels = draw(
        [name for name in PANELS if name not in alone],
        csrf_token=fields.csrf_token,
        character=character,
        sheet=sheet,
        items=loadout.items,
        log=None if access.token else _LOG.all(pk=character.pk),
    )
    drawn, held = last_drawn(book, (url, can_edit, basics)), held_digests(request) if swap else []
    for name in alone:
        last = drawn.get(name)
        if not (last and last.digest in held and last.holds_for(sheet)):
            watched = Watched(sheet)
            panels |= draw([name], sheet=watched, character=basics)
            drawn[name] = Drawn(digests[name], watched.values_read)
    return {name: panels[name] for name in PANELS if name in panels}


def render_fight_panel(request: HttpRequest, access: Access) -> str:
    """The one panel that others in a fight can change, if it differs. It needs no sheet."""
    fields = ActionFields(request)
    values = {"fields": fields.lasting, "character": access.character, "can_edit": access.can_edit}
    tokens = [fields.csrf_token, fields.token]
    drawn = draw_changed(request, "characters/panels", "panel", ["fight"], values, tokens, swap=True)
    return drawn.get("fight", "")
