"""What the equipped, pack and purse panels show. Templates know it as `inventory`."""

import secrets
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

from django.http import HttpRequest, QueryDict
from django.middleware.csrf import get_token
from django.template import Engine
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from inventory.display.item_rows import ItemDetails, Row, make_rows, truth_of
from inventory.display.shelves import OfferCard, offer_cards
from inventory.goods import money, pricing, qualities
from inventory.goods.catalogue import ItemType
from inventory.goods.naming import has_words
from inventory.goods.owned import Owned
from inventory.goods.phrases import listed
from inventory.goods.stacks import pounds
from inventory.goods.words import SLOTLESS
from inventory.models import Inventory, LedgerLine
from inventory.services import purse, wear
from inventory.services.equipping import SLOT_NAMES
from inventory.services.pack import Pack
from inventory.services.undo import undoable_line
from inventory.services.wishes import wishers
from inventory.web.request_values import typed_text

_MASKED = "rpgsite.masked_csrf"
# Down each side of the figure, which faces the reader.
LEFT_SLOTS = ("helmet", "neck", "chestpiece", "arms", "ring-1", "main-hand", "feet")
RIGHT_SLOTS = ("eyes", "shoulders", "vest", "hands", "ring-2", "off-hand", "waist")


@dataclass(frozen=True, slots=True)
class LoadBar:
    weight: str
    category: str
    limits: tuple[int, ...]
    filled: float  # this and the marks are percentages of the bar
    marks: list[tuple[float, int]]


def _csrf_token(request: HttpRequest) -> str:
    """One for the whole reply, unless signing in changes the secret. Each costs 32 calls to the system."""
    secret, token = request.META.get(_MASKED, (None, ""))
    if not token or secret != request.META.get("CSRF_COOKIE"):
        token = get_token(request)
        request.META[_MASKED] = request.META["CSRF_COOKIE"], token
    return str(token)


class ActionFields:
    """The hidden fields of an action's form. The token makes a request that is sent twice act once."""

    def __init__(self, request: HttpRequest) -> None:
        self.csrf_token = _csrf_token(request)
        self.token = secrets.token_urlsafe(9)

    def _fields(self, css_class: str) -> SafeString:
        return format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="token" value="{}" class="{}">',
            self.csrf_token,
            self.token,
            css_class,
        )

    @cached_property
    def once(self) -> SafeString:
        """For a form that every reply draws anew."""
        return self._fields("")

    @cached_property
    def lasting(self) -> SafeString:
        """For a form that stays on the page: every reply gives it a new token."""
        return self._fields("lasting-token")


class Panels:
    def __init__(self, request: HttpRequest, pack: Pack, view: QueryDict | None = None) -> None:
        """`view` holds the reader's search, filter and open item; by default, from the request."""
        if view is None:
            view = request.POST if request.method == "POST" else request.GET
        self.request, self.pack = request, pack
        self.find = typed_text(view, "find").strip()
        self.only_broken = bool(view.get("broken"))
        self.open = view.get("open", "")
        self.url = pack.inventory.get_absolute_url()
        self.fields = ActionFields(request)
        self.may_manage = pack.keeper.may(request.user, "manage")
        # A share link shows the panels without opening the inventory's own pages.
        self.may_view = self.may_manage or pack.keeper.may(request.user, "view")
        self.row_template = cache(Engine.get_default().get_template)  # each row asks

    def render_swaps(self) -> str:
        """Everything that an action can change, as out-of-band HTML."""
        return render_to_string("inventory/swaps.html", {"inventory": self, "swap": True})

    @cached_property
    def rows(self) -> dict[Owned, Row]:
        pack, user = self.pack, self.request.user
        rows = make_rows(pack, self.url, self.may_manage, pack.keeper.taker_sizes(user))
        hidden = [item for item in rows if item.secret]
        for item in hidden if hidden and self.may_view and pack.keeper.knows_secrets(user) else ():
            rows[item].truth = truth_of(item, pack.catalogue)
        wishes = wishers(pack) if self.takers else {}
        for item, row in rows.items() if wishes else ():
            wanting = wishes.get(item.id, [])
            row.wanted_by = listed(each.name for each in wanting)
            row.own_wish = next((str(each.pk) for each in wanting if each.owner_id == user.pk), "")
        return rows

    @cached_property
    def details(self) -> ItemDetails | None:
        """Of the open item."""
        item = next((item for item in self.pack.items if str(item.id) == self.open), None)
        return ItemDetails(self.pack, item, self.rows[item]) if item and self.may_view else None

    @cached_property
    def takers(self) -> list[Inventory]:
        return self.pack.keeper.takers(self.request.user)

    @cached_property
    def taker_options(self) -> SafeString:
        """Every row repeats them."""
        takers = ((each.pk, each.name) for each in self.takers)
        return format_html_join("", '<option value="{}">{}</option>', takers)

    # The figure

    @cached_property
    def worn(self) -> dict[str, Row]:
        return {item.slot: row for item, row in self.rows.items() if item.slot}

    @property
    def figure_classes(self) -> str:
        return " ".join(f"has-{slot}" for slot in self.worn)

    @property
    def sides(self) -> list[list[tuple[str, Row | None]]]:
        return [
            [(SLOT_NAMES[slot], self.worn.get(slot)) for slot in side] for side in (LEFT_SLOTS, RIGHT_SLOTS)
        ]

    @property
    def slotless(self) -> list[Row]:
        return [row for item, row in self.rows.items() if item.slot == SLOTLESS]

    # The pack

    def _matches(self, item: Owned) -> bool:
        return (item.broken or not self.only_broken) and has_words(item.name, self.find)

    @cached_property
    def listed(self) -> list[Row]:
        """When searching, whatever matches."""
        if self.find or self.only_broken:
            return [row for item, row in self.rows.items() if not item.slot and self._matches(item)]
        return self.nested

    @cached_property
    def nested(self) -> list[Row]:
        """All that is not worn, each container followed by its contents."""
        inside = defaultdict(list)
        for item in self.pack.items:
            if not item.slot:
                inside[item.container if item.container and not item.container.slot else None].append(item)
        rows, waiting = [], [(item, 0) for item in reversed(inside[None])]
        while waiting:
            item, depth = waiting.pop()
            self.rows[item].depth = min(depth, 3)
            rows.append(self.rows[item])
            waiting += [(piece, depth + 1) for piece in reversed(inside[item])]
        return rows

    @property
    def equipped_matches(self) -> list[str]:
        return [item.name for item in self.pack.items if self.find and item.slot and self._matches(item)]

    @cached_property
    def load(self) -> LoadBar:
        weight = qualities.carried_weight(self.pack.shown, self.pack.catalogue)
        bearer = self.pack.bearer
        limits = bearer.load_limits or ((int(bearer.capacity_lb),) if bearer.capacity_lb else ())
        names = ("Light load", "Medium load", "Heavy load") if bearer.load_limits else ("",)
        fits = (name for name, limit in zip(names, limits, strict=False) if weight <= limit)
        scale = max(weight, *limits, 1) / 100
        marks = [(round(limit / scale, 1), limit) for limit in limits]
        return LoadBar(
            pounds(weight),
            next(fits, "Overloaded" if limits else ""),
            limits,
            round(weight / scale, 1),
            marks,
        )

    @cached_property
    def repairs(self) -> dict[str, object] | None:
        items = wear.repairable(self.pack)
        cost = wear.repair_cp(self.pack, items)
        return {"count": len(items), "cp": cost, "cost": money.format_cp(cost)} if items else None

    @cached_property
    def undo(self) -> LedgerLine | None:
        pack = self.pack
        return (
            undoable_line(pack.inventory.pk, self.request.user, pack.latest_line) if self.may_view else None
        )

    @cached_property
    def offers(self) -> list[OfferCard]:
        return offer_cards(self.pack)

    # The purse

    @property
    def coins(self) -> list[tuple[str, str]]:
        return [(coin, f"{count:,}") for coin, count in money.counts(self.pack.purse).items()]

    @property
    def total(self) -> str:
        return money.format_coins(money.coins_for(self.pack.purse.total_cp, platinum=True))

    @property
    def total_in_gold(self) -> str:
        total = self.pack.purse.total_cp
        return money.format_cp(total) if total >= money.COIN_CP["pp"] else ""

    @property
    def coin_weight(self) -> str:
        return pounds(self.pack.purse.count / qualities.COINS_A_POUND)

    @cached_property
    def gems(self) -> str:
        value = purse.gems_cp(self.pack)
        return money.format_cp(value) if value else ""

    @property
    def wealth(self) -> str:
        return money.format_cp(pricing.wealth_cp(self.pack.shown, self.pack.catalogue))

    @property
    def gem_types(self) -> list[ItemType]:
        return self.pack.catalogue.gems
