"""The sheet's panels, and the tabs that they stand in."""

from secrets import token_hex
from typing import NamedTuple

from django.db.models import UUIDField
from django.http import HttpRequest
from django.template import Context, Engine
from django.utils.safestring import SafeString

from characters.models import PlayLine
from characters.rules.book.rulebook import Rulebook
from characters.rules.personal.overlay import site_book
from characters.rules.sheet import Sheet
from characters.sheet.panel_inputs import READS, Inputs
from characters.storage.access import Access
from characters.storage.rulebook import current_rulebook
from inventory.display.panels import ActionFields
from inventory.goods.gear import Loadout
from inventory.models.prepared import Given, Prepared
from inventory.web.digests import (
    as_panel,
    digest_of_html,
    digest_of_values,
    draw_changed,
    has_no_panels,
    held_digests,
)

FOLDER = "characters/panels"
# Each tab's columns, and each column's panels: partials in that folder of templates.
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
_APART_FROM_THE_PACK = ("incoming", "effects", "log", "sharing")  # no change of items or coins reaches these
LINES_SHOWN = 6
_LOG = Prepared(PlayLine.objects.filter(character=Given("pk", UUIDField())).defer("changes")[:LINES_SHOWN])


class Basics(NamedTuple):
    pk: object
    master_id: object
    inventory_id: object
    has_minions: bool
    name: str
    portrait_digest: str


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


def _rules_version(book: Rulebook, sheet: Sheet) -> object:
    """The same in every process. A book that has been replaced meanwhile matches no other."""
    token, latest = current_rulebook.held or ("", None)
    return (token, sheet.build.personal) if site_book(book) is latest else token_hex()


def render_panels(
    request: HttpRequest,
    access: Access,
    book: Rulebook,
    sheet: Sheet,
    loadout: Loadout,
    *,
    swap: bool = False,
    before: tuple[Sheet, Loadout] | None = None,
) -> dict[str, SafeString]:
    """With `swap`, those that the page lacks. A page that sends no digests is taken to show `before`."""
    if swap and has_no_panels(request):
        return {}
    fields, character = ActionFields(request), access.character
    basics = Basics(*(getattr(character, name) for name in Basics._fields))
    reader = digest_of_values(access.url, access.can_edit, basics, _rules_version(book, sheet))
    # A minion's master, and a companion that has a sheet of its own, are read from the database.
    serves = basics.has_minions or basics.master_id
    listed = [name for name in READS if not (serves and name in ("minions", "companions"))]

    inputs, held = Inputs(book, sheet, loadout), held_digests(request) if swap else []
    others = [name for name in PANELS if name not in listed]
    if before and not held:
        earlier = Inputs(book, *before)
        listed = [name for name in listed if inputs.values(name) != earlier.values(name)]
        others = [name for name in others if name not in _APART_FROM_THE_PACK]
    common = {"fields": fields.lasting, "csrf_token": fields.csrf_token, "book": book}
    common |= {"can_edit": access.can_edit, "sheet_url": access.url}
    tokens = [fields.csrf_token, fields.token]
    log = _LOG.all(pk=character.pk) if "log" in others and not access.token else None
    values = common | {"character": character, "sheet": sheet, "log": log}
    panels = draw_changed(request, FOLDER, "panel", others, values, tokens, swap=swap)

    for name in listed:
        if (mark := inputs.digest(name, reader)) in held:
            continue
        unlisted: list[str] = []
        values = common | {"character": basics} | inputs.given_to(name, unlisted)
        template = Engine.get_default().get_template(f"{FOLDER}/{name}.html")
        html = template.render(Context(values, use_l10n=False))
        # Where the listed inputs were not all, their digest cannot speak for the panel.
        shown = digest_of_html(name, html, tokens) if unlisted else mark
        if shown not in held:
            panels[name] = as_panel(f"panel-{name}", shown, html, swap=swap)
    return {name: panels[name] for name in PANELS if name in panels}


def render_fight_panel(request: HttpRequest, access: Access) -> str:
    """The one panel that others in a fight can change, if it differs. It needs no sheet."""
    fields = ActionFields(request)
    values = {"fields": fields.lasting, "character": access.character, "can_edit": access.can_edit}
    tokens = [fields.csrf_token, fields.token]
    drawn = draw_changed(request, FOLDER, "panel", ["fight"], values, tokens, swap=True)
    return drawn.get("fight", "")
