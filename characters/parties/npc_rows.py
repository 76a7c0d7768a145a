"""The game master's list of NPCs. A row is drawn, and sent, again only when its character has changed."""

from collections.abc import Collection
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.formats.stat_block import trade_of
from characters.parties.access import Seat
from characters.rules.book.rulebook import Rulebook
from characters.storage.versions import ByVersion, Worked
from inventory.web.digests import digest

# Stand in for what differs by party and by request. A user's text is escaped, so it cannot spell them.
_URL, _FIELDS, _ATTRIBUTES = SafeString("<url>"), SafeString("<fields>"), SafeString("<attributes>")


class _Row(NamedTuple):
    digest: str
    html: str


def _draw(book: Rulebook, worked: Worked) -> _Row:
    character, data, sheet = worked
    values = {
        "character": character,
        "sheet": sheet,
        "trade": trade_of(book, data),
        "has_loot": bool(data.loadout.items or data.loadout.purse.count),
    }
    marks = {"url": _URL, "fields": _FIELDS, "attributes": _ATTRIBUTES}
    html = render_to_string("parties/npc_row.html", values | marks)
    return _Row(digest(html), html)


_drawn = ByVersion(_draw)


class NpcRows:
    """The panel is drawn around `mark`, so its digest says only who is listed. Each row has its own."""

    def __init__(self, book: Rulebook, seat: Seat, fields: SafeString) -> None:
        sources = [place.source for place in seat.places if place.npc]
        drawn = _drawn(book, sources)
        listed = [source.character_id for source in sources if source.character_id in drawn]
        self.rows = [drawn[pk] for pk in listed]
        self.mark = SafeString(f"<rows {digest(*(pk.int for pk in listed))}>" if listed else "")
        self.url, self.fields = seat.party.get_absolute_url(), fields

    def _html(self, rows: list[_Row], swap: str = "") -> str:
        html = "".join(row.html.replace(_ATTRIBUTES, f'data-digest="{row.digest}"{swap}') for row in rows)
        return html.replace(_URL, self.url).replace(_FIELDS, self.fields)

    def put_in(self, panel: SafeString) -> SafeString:
        return SafeString(panel.replace(self.mark, self._html(self.rows))) if self.rows else panel

    def swaps(self, held: Collection[str]) -> SafeString:
        """For a browser that has the panel already."""
        changed = [row for row in self.rows if row.digest not in held]
        return SafeString(self._html(changed, ' hx-swap-oob="true"'))
