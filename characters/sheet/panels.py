"""The sheet's panels."""

from django.http import HttpRequest
from django.utils.safestring import SafeString

from characters.rules.book.rulebook import Rulebook
from characters.rules.sheet import Sheet
from characters.storage.access import Access
from inventory.display.panels import ActionFields
from inventory.goods.gear import Loadout
from inventory.web.digests import draw_changed, has_no_panels

# Each names a partial in templates/characters/panels/, which sheet.html places.
PANELS = (
    "identity", "sections", "problems", "health", "armor", "saves", "pace", "attacks", "abilities",
    "defenses", "powers", "spells", "skills", "feats", "features", "companions", "about", "sharing",
    "incoming", "effects", "switches", "actions", "log",
)  # fmt: skip
LINES_SHOWN = 6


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
