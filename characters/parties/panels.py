"""The party page's own panels, each a partial in templates/parties/panels/. Templates know this as `table`.

As on the sheet, every panel carries a digest, and a reply leaves out those that the browser already has.
"""

from functools import cached_property
from hashlib import blake2b

from django.http import HttpRequest
from django.template import Context, Engine
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.parties.access import Seat
from characters.parties.overview import Glance, glances
from characters.rulebook import current_rulebook
from inventory.models import LedgerLine
from inventory.panels import ActionFields, Panels
from inventory.services.pack import Pack

PANELS = ("title", "overview", "ledger", "seats")
GAME_MASTER_PANELS = ("invitation", "npcs")
LEDGER_LINES = 6


def digest(*shown: object) -> str:
    return blake2b(ascii(shown).encode(), digest_size=8).hexdigest()


def stamp(seat: Seat) -> str:
    """Changes whenever something on this visitor's party page does. Take it before reading the rest."""
    party = seat.party
    members = [
        (each.pk, each.character.updated_at, each.character.inventory.version) for each in seat.members
    ]
    merchants = [(each.pk, each.inventory.version) for each in seat.merchants]
    return digest(party.name, party.invitation, party.stash.version, members, merchants)


class Table:
    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.seat = request, seat
        self.stamp = stamp(seat)
        self.fields = ActionFields(request)

    @cached_property
    def glances(self) -> list[Glance]:
        return glances(current_rulebook(), self.seat.players)

    @cached_property
    def packs(self) -> list[Pack]:
        """Of the visitor's own characters."""
        return [Pack(member.character.inventory) for member in self.seat.mine]

    @cached_property
    def shopper(self) -> Panels | None:
        """Whose Buy and trade panel a player's page has. The game master's has the stash's."""
        return Panels(self.request, self.packs[0]) if not self.seat.is_game_master and self.packs else None

    @property
    def ledger(self) -> list[LedgerLine]:
        lines = self.seat.party.stash.ledger.defer("before", "after").order_by("-id")
        return list(lines[:LEDGER_LINES])

    def render(self, *, swap: bool = False) -> dict[str, SafeString]:
        """Every panel by name or, with `swap`, those that the browser lacks, marked to swap out of band."""
        seat, fields = self.seat, self.fields
        held = self.request.headers.get("X-Panels", "").split() if swap else []
        values = {
            "request": self.request,
            "csrf_token": fields.csrf_token,
            "table": self,
            "seat": seat,
            "party": seat.party,
            "url": seat.party.get_absolute_url(),
            "fields": fields.lasting,
        }
        context, engine = Context(values, use_l10n=False), Engine.get_default()
        out_of_band = SafeString(' hx-swap-oob="true"' if swap else "")
        panels = {}
        for name in PANELS + GAME_MASTER_PANELS * seat.is_game_master:
            html = engine.get_template(f"parties/panels/{name}.html").render(context)
            content = digest(name, html.replace(fields.csrf_token, "").replace(fields.token, ""))
            if content not in held:
                panels[name] = format_html(
                    '<div id="party-{}" data-digest="{}"{}>{}</div>', name, content, out_of_band, html
                )
        return panels


def render_swaps(request: HttpRequest, seat: Seat) -> str:
    """All of the party page but the stash's own panels, as out-of-band HTML."""
    if request.headers.get("X-Panels") == "none":  # one of the stash's other pages
        return ""
    table = Table(request, seat)
    context = {"table": table, "party": seat.party, "panels": table.render(swap=True).values(), "swap": True}
    return render_to_string("parties/swaps.html", context)
