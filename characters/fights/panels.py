"""The fight page's panels. The game master's templates know this as `tracker`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import IntegerField
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

from characters.fights import blows, joining, public
from characters.fights.ending import Stakes
from characters.fights.forms import NumbersForm, numbers_form
from characters.fights.moves import Move
from characters.fights.rows import Row, read_rows
from characters.models import Fight, FightLine, Party
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing.hits import CIRCUMSTANCES
from characters.rules.sheet import Attack, Sheet
from characters.storage.fights import latest_fight
from characters.storage.recent_sheets import sheet_of
from characters.storage.rulebook import book_of, current_rulebook
from characters.storage.versions import Source
from inventory.display.panels import ActionFields
from inventory.goods.gear import Loadout
from inventory.models.prepared import Given, Prepared
from inventory.services.whole import loadout_of
from inventory.web.digests import digest, draw_changed

PANELS = ("bar", "opened", "blows", "powers", "order", "log")
PLAYERS_PANELS = ("seen",)
LINES_SHOWN = 6
_LOG = Prepared(
    FightLine.objects.filter(fight=Given("fight", IntegerField()), undone=False).defer("before")[:LINES_SHOWN]
)


def _stamp(fight: Fight | None, versions: Iterable[Source | None]) -> str:
    saved = (f"{pk.int} {at.timestamp()} {pack}" for pk, at, pack in filter(None, versions))
    return digest(*([fight.pk, fight.version, *saved] if fight else []))


@dataclass
class Opened:
    """The combatant whose attacks, spells and powers are at hand."""

    site_book: Rulebook
    row: Row
    rows: list[Row]
    party: Party

    @cached_property
    def book(self) -> Rulebook:
        return self.site_book if self.row.is_bare else book_of(self.row.character, self.site_book)

    @cached_property
    def loadout(self) -> Loadout:
        return loadout_of(self.row.character.inventory)

    @cached_property
    def sheet(self) -> Sheet | None:
        return None if self.row.is_bare else sheet_of(self.book, self.row.character, self.loadout)

    @cached_property
    def playable(self) -> bool:
        return not self.row.is_bare and self.row.character.owner_id == self.party.game_master_id

    @property
    def attacks(self) -> list[Attack]:
        return sorted(self.sheet.attacks, key=lambda attack: not attack.wielded) if self.sheet else []

    @property
    def can_attack(self) -> bool:
        line = self.row.line
        return line.attack is not None and bool(line.dice) if self.row.is_bare else self.playable

    @cached_property
    def _others(self) -> list[Row]:
        others = (row for row in self.rows if row is not self.row and not row.combatant.out)
        return sorted(
            (row for row in others if not row.summary.is_gone), key=lambda row: row.combatant.number
        )

    @property
    def enemies(self) -> list[Row]:
        """In the order that they joined, so that each keeps its button's place from turn to turn."""
        return [row for row in self._others if row.is_foe != self.row.is_foe]

    @property
    def friends(self) -> list[Row]:
        return [row for row in self._others if row.is_foe == self.row.is_foe]

    @property
    def absent_companions(self) -> dict[str, str]:
        return joining.absent_companions(self.book, self.row, self.sheet, self.rows) if self.sheet else {}

    @property
    def numbers_form(self) -> NumbersForm:
        return numbers_form(self.row.line, "opened")


class Tracker:
    def __init__(self, request: HttpRequest, party: Party, move: Move | None = None) -> None:
        """After a `move`, what it holds need not be read again."""
        self.request, self.party = request, party
        self.book = move.book if move else current_rulebook()
        self.latest = move.fight if move else latest_fight(party)
        self.fight = self.latest if self.latest and not self.latest.ended else None
        self.rows: list[Row] = []
        if self.fight:
            self.rows = move.rows if move and not move.added else read_rows(self.book, self.fight)
        self.stamp = _stamp(self.latest, (row.version for row in self.rows))

    @cached_property
    def fields(self) -> ActionFields:
        return ActionFields(self.request)

    @cached_property
    def url(self) -> str:
        return reverse("fights:page", args=[self.party.pk])

    def _row(self, pk: object) -> Row | None:
        return next((row for row in self.rows if row.combatant.pk == pk), None)

    @cached_property
    def acting(self) -> Row | None:
        return self._row(self.fight.acting) if self.fight else None

    @cached_property
    def opened(self) -> Opened | None:
        row = (self._row(self.fight.opened) if self.fight else None) or self.acting
        return Opened(self.book, row, self.rows, self.party) if row else None

    @property
    def heading(self) -> str:
        return public.heading_of(self.fight) if self.fight else "No fight is going on"

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes.of(self.rows)

    @property
    def has_foes_with_sheets(self) -> bool:
        return any(row.is_foe and not row.is_bare for row in self.rows)

    @property
    def lacks_initiative(self) -> bool:
        return any(row.combatant.initiative is None and not row.combatant.out for row in self.rows)

    @cached_property
    def waiting(self) -> list[blows.Waiting]:
        return blows.waiting(self.book, self.fight, self.rows)[::-1] if self.fight else []

    @cached_property
    def log(self) -> list[FightLine]:
        return _LOG.all(fight=self.latest.pk) if self.latest else []

    @cached_property
    def history(self) -> list[Fight]:
        return [] if self.fight else list(self.party.fights.all())

    def render(self, *, swap: bool = False) -> dict[str, SafeString]:
        values: dict[str, Any] = {
            "tracker": self,
            "fight": self.fight,
            "book": self.opened.book if self.opened else self.book,
            "fields": self.fields.lasting,
            "csrf_token": self.fields.csrf_token,
            "play_url": self.url,
            "circumstances": [(key, label) for key, (label, _) in CIRCUMSTANCES.items()],
        }
        tokens = [self.fields.csrf_token, self.fields.token]
        return draw_changed(self.request, "fights/panels", "fight", PANELS, values, tokens, swap=swap)

    def render_for_players(self, *, swap: bool = False) -> dict[str, SafeString]:
        values = {
            "seen": public.as_players_see(self.fight, self.rows) if self.fight else None,
            "told": public.told_lines(self.latest, LINES_SHOWN) if self.latest else [],
            "history": [fight for fight in self.history if fight.started],
        }
        return draw_changed(self.request, "fights/panels", "fight", PLAYERS_PANELS, values, [], swap=swap)
