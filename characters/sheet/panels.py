"""The sheet's panels, and the tabs that they stand in."""

from typing import NamedTuple

from django.http import HttpRequest
from django.utils.safestring import SafeString

from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet
from characters.storage.access import Access
from inventory.display.panels import ActionFields
from inventory.goods.gear import Loadout
from inventory.web.digests import draw_changed, has_no_panels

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
LINES_SHOWN = 6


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
    values = {
        "csrf_token": fields.csrf_token,
        "fields": fields.lasting,
        "character": access.character,
        "can_edit": access.can_edit,
        "sheet_url": access.url,
        "book": book,
        "sheet": sheet,
        "items": loadout.items,
        "log": None if access.token else access.character.log.defer("changes")[:LINES_SHOWN],
    }
    tokens = [fields.csrf_token, fields.token]
    return draw_changed(request, "characters/panels", "panel", PANELS, values, tokens, swap=swap)


def render_fight_panel(request: HttpRequest, access: Access) -> str:
    """The one panel that others in a fight can change, if it differs. It needs no sheet."""
    fields = ActionFields(request)
    values = {"fields": fields.lasting, "character": access.character, "can_edit": access.can_edit}
    tokens = [fields.csrf_token, fields.token]
    drawn = draw_changed(request, "characters/panels", "panel", ["fight"], values, tokens, swap=True)
    return drawn.get("fight", "")
