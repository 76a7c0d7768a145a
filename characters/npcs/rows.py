"""The game master's list of NPCs. A row is drawn again only when its character has changed."""

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.formats.stat_block import trade_of
from characters.models import Character
from characters.npcs.views.in_party import Npc
from characters.parties.access import Seat
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.storage.versions import ByVersion

# Stand in for what differs by party and by request. A user's text is escaped, so it cannot spell them.
_URL, _FIELDS = SafeString("<url>"), SafeString("<fields>")


def _draw(book: Rulebook, character: Character, data: CharacterData) -> str:
    npc = Npc(character, data, compute_sheet(book, data), trade_of(book, data))
    values = {"npc": npc, "character": character, "sheet": npc.sheet, "url": _URL, "fields": _FIELDS}
    return render_to_string("parties/npc_row.html", values)


_drawn = ByVersion(_draw)


def npc_rows(book: Rulebook, seat: Seat, fields: SafeString) -> SafeString:
    sources = [place.source for place in seat.places if place.npc]
    drawn = _drawn(book, sources)
    rows = "".join(drawn.get(source.character_id, "") for source in sources)
    return SafeString(rows.replace(_URL, seat.party.get_absolute_url()).replace(_FIELDS, fields))
