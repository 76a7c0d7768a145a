"""The party page's own panels. Their templates know this as `table`."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import segno
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from characters.models import Hoard, PartyNote
from characters.models.treasure import HIGHEST_ENCOUNTER
from characters.parties import notes, rule_fields
from characters.parties.access import PackName, Player, Seat, with_builds
from characters.parties.loot import contents_of
from characters.parties.npc_rows import NpcRows
from characters.parties.overview import Drawn, Glance, drawn_members, glances
from characters.parties.together import secret_checks
from characters.parties.watching import news, stamp
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import USUAL
from characters.sheet.keeper import CharacterKeeper
from characters.storage.rulebook import book_of, current_rulebook
from inventory.display.panels import ActionFields, Panels
from inventory.display.shelves import choices, offer_cards_of
from inventory.forms.trade import RollForm
from inventory.goods.catalogue import Catalogue
from inventory.goods.money import divide, format_coins, format_cp
from inventory.goods.phrases import counted
from inventory.goods.pricing import value_cp
from inventory.goods.stacks import charges_left, label
from inventory.models import Inventory, LedgerLine, Merchant
from inventory.services.merchants import merchants_of
from inventory.services.pack import Pack
from inventory.services.rows import read_all_states
from inventory.services.undo import undoable_line
from inventory.web.digests import draw_changed, has_no_panels, held_digests

PANELS = ("title", "overview", "share", "merchants", "ledger", "seats", "notes", "variants")
GAME_MASTER_PANELS = ("invitation", "hoard", "awards", "together", "npcs")
# The page's tabs, by the key that `?tab=` names. The fight has a page of its own.
TABS = {"members": "Members", "loot": "Loot", "shops": "Shops", "npcs": "NPCs", "notes": "Notes"}
LEDGER_LINES = 6
LOOPBACK = ("127.0.0.1", "localhost", "[::1]")


@dataclass(frozen=True, slots=True)
class HoardPreview:
    id: int
    level: int
    coins: str
    items: list[tuple[str, str]]  # each with its facts
    worth: str

    @property
    def is_empty(self) -> bool:
        return not (self.coins or self.items)


def preview(hoard: Hoard, catalogue: Catalogue) -> HoardPreview:
    treasure, items = contents_of(hoard), []
    worth = treasure.purse.total_cp
    for gear in treasure.items:
        worth += (value := value_cp(gear, catalogue))
        charges = charges_left(gear, catalogue)
        facts = [
            format_cp(value),
            "" if gear.size == "medium" else gear.size.title(),
            "" if charges is None else counted(charges, "charge"),
        ]
        items.append((label(gear), " · ".join(filter(None, facts))))
    coins = format_coins(treasure.purse) if treasure.purse.count else ""
    return HoardPreview(hoard.pk, hoard.level, coins, items, format_cp(worth))


@lru_cache(maxsize=256)  # finding the best mask takes as long as drawing the rest of the page
def qr_code(address: str) -> str:
    """As the address of an image."""
    return segno.make_qr(address).svg_data_uri(light="white", omitsize=True)


class MemberRow(NamedTuple):
    member: Player
    drawn: Drawn
    may_open: bool
    traders: tuple[PackName, ...]  # those of the visitor's characters that could trade with it


class Table:
    highest_encounter = HIGHEST_ENCOUNTER
    longest_note = notes.LONGEST_NOTE

    def __init__(self, request: HttpRequest, seat: Seat) -> None:
        self.request, self.seat = request, seat
        self.stamp = stamp(seat)
        # Before the panels are read, so that they show whatever it tells of.
        self.news = news(seat.user, [member.character for member in seat.mine])
        self.fields = ActionFields(request)

    @cached_property
    def book(self) -> Rulebook:
        return current_rulebook()

    @cached_property
    def glances(self) -> list[Glance]:
        return glances(self.book, self.seat.players)

    @property
    def member_rows(self) -> list[MemberRow]:
        seat = self.seat
        drawn = drawn_members(self.book, [place.source for place in seat.places if not place.npc])
        return [
            MemberRow(
                each,
                drawn[each.pk],
                seat.is_game_master or each in self.own,
                tuple(own.pack for own in self.own if own != each),
            )
            for each in seat.roster
            if each.pk in drawn
        ]

    @cached_property
    def own(self) -> tuple[Player, ...]:
        return tuple(each for each in self.seat.roster if each.owner_id == self.seat.user.pk)

    @cached_property
    def npc_rows(self) -> NpcRows:
        return NpcRows(self.book, self.seat, self.fields.lasting)

    @cached_property
    def own_inventories(self) -> list[Inventory]:
        return [member.character.inventory for member in self.seat.mine]

    @cached_property
    def packs(self) -> list[Pack]:
        """Of the visitor's own characters."""
        inventories = with_builds(self.own_inventories)
        packs = []
        for inventory, states in zip(
            inventories, read_all_states([each.pk for each in inventories]), strict=True
        ):
            keeper = CharacterKeeper(inventory)
            # Or each would ask the database whether the rules have changed.
            keeper.book = book_of(keeper.character, self.book)
            packs.append(Pack(inventory, keeper, states))
        return packs

    @cached_property
    def shoppers(self) -> list[Panels]:
        shoppers = [Panels(self.request, pack) for pack in self.packs]
        all_cards = offer_cards_of([each.pk for each in self.own_inventories])
        for shopper, cards in zip(shoppers, all_cards, strict=True):
            shopper.offers = cards  # or each would ask the database for its own
        return shoppers

    @property
    def shopper(self) -> Panels | None:
        """As whom a player's Buy and trade panel opens. The game master's opens as the stash."""
        return self.shoppers[0] if not self.seat.is_game_master and self.packs else None

    @property
    def market_choices(self) -> list[Inventory]:
        """All that the visitor can shop and trade as."""
        return [self.seat.party.stash] * self.seat.is_game_master + self.own_inventories

    @property
    def invitation_code(self) -> str:
        return qr_code(self.request.build_absolute_uri(self.seat.party.invitation_url))

    @property
    def variant_fields(self) -> SafeString:
        return rule_fields.variant_fields(self.seat.party.chosen_variants or USUAL)

    @property
    def secret_checks(self) -> tuple[tuple[str, str], ...]:
        return tuple(secret_checks(self.book).items())

    @property
    def note_rows(self) -> list[tuple[PartyNote, bool]]:
        """Each note, and whether the visitor may change it."""
        return [(note, notes.may_change(self.seat, note)) for note in notes.notes_of(self.seat)]

    @property
    def link_is_local(self) -> bool:
        """The invitation is built from the address in the game master's browser."""
        return split_domain_port(self.request.get_host())[0] in LOOPBACK

    @property
    def offerings(self) -> list[tuple[Pack, list[tuple[str, str]]]]:
        """What each of the visitor's characters could put in the stash."""
        return [(pack, choices(pack, pack)) for pack in self.packs]

    @property
    def split_preview(self) -> str:
        purse, count = self.seat.party.stash.purse, len(self.seat.roster)
        if not count or purse.total_cp < count:
            return "There is nothing to split yet." if count else "Nobody has joined yet."
        share, left = divide(purse, count)
        return f"{format_coins(share)} each" + (f", and {format_coins(left)} stays." if left.count else ".")

    @property
    def party_level(self) -> int:
        levels = [each.level for each in self.seat.roster] or [1]
        return max(1, round(sum(levels) / len(levels)))

    @cached_property
    def hoard(self) -> HoardPreview | None:
        hoard = Hoard.objects.filter(party=self.seat.party).first()
        return preview(hoard, self.book.catalogue) if hoard else None

    @property
    def store_field(self) -> SafeString:
        party = self.seat.party
        return rule_fields.store_field(self.book, party.settlement_id, party.store_closed)

    @property
    def merchant_fields(self) -> SafeString:
        return rule_fields.merchant_fields(self.book)

    @property
    def roll_form(self) -> RollForm:
        return RollForm(auto_id="open-%s")

    @cached_property
    def closed_merchants(self) -> list[Merchant]:
        return [merchant for merchant in merchants_of(self.seat.user) if merchant not in self.seat.merchants]

    @property
    def undo(self) -> LedgerLine | None:
        return undoable_line(self.seat.party.stash_id, self.seat.user)

    @property
    def ledger(self) -> list[LedgerLine]:
        lines = self.seat.party.stash.ledger.defer("before", "after").order_by("-id")
        return list(lines[:LEDGER_LINES])

    def render(self, *, swap: bool = False) -> dict[str, SafeString]:
        seat, fields = self.seat, self.fields
        values = {
            "csrf_token": fields.csrf_token,
            "table": self,
            "seat": seat,
            "is_game_master": seat.is_game_master,
            "party": seat.party,
            "url": seat.party.get_absolute_url(),
            "fields": fields.lasting,
        }
        names, tokens = PANELS + GAME_MASTER_PANELS * seat.is_game_master, [fields.csrf_token, fields.token]
        panels = draw_changed(self.request, "parties/panels", "party", names, values, tokens, swap=swap)
        if "npcs" in panels:
            panels["npcs"] = self.npc_rows.put_in(panels["npcs"])
        elif seat.is_game_master:
            panels["npcs"] = self.npc_rows.swaps(set(held_digests(self.request)))
        return panels


def render_swaps(request: HttpRequest, seat: Seat) -> str:
    """All of the party page but the stash's own panels, as out-of-band HTML."""
    if has_no_panels(request):
        return ""
    table = Table(request, seat)
    context = {"table": table, "party": seat.party, "panels": table.render(swap=True).values(), "swap": True}
    return render_to_string("parties/swaps.html", context)
