"""Whom an encounter is for: one of the visitor's parties, or some typed levels."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse

from characters.fights.encounters.odds import Odds, read_levels
from characters.fights.joining import add_foes
from characters.fights.summaries import summaries
from characters.models import Party
from characters.parties import membership
from characters.parties.access import members_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.playing.play import PlayRefused
from characters.storage.versions import source_of
from inventory.goods.phrases import counted
from inventory.web.limits import allow_new
from inventory.web.once import Done, act_once
from inventory.web.visitors import saving_user

FIRST_PARTY = "My table"


@dataclass
class Table:
    parties: list[Party]  # that the visitor runs, the newest first
    party: Party | None  # None only if there is none
    levels: list[int] = field(default_factory=list)  # typed ones

    @classmethod
    def of(cls, request: HttpRequest, party_id: object = None, levels: Sequence[int] = ()) -> "Table":
        """With the newest party, unless the visitor runs the one that is named."""
        run = Party.objects.filter(game_master=request.user.pk).order_by("-created_at")
        parties = list(run) if request.user.is_authenticated else []
        named = [each for each in parties if str(each.pk) == str(party_id)]
        return cls(parties, next(iter(named or parties), None), list(levels))

    @classmethod
    def asked_for(cls, request: HttpRequest, sent: QueryDict) -> "Table":
        """Raises ValueError, with a message to show."""
        table = cls.of(request, sent.get("party"), read_levels(sent.get("levels", "")))
        if sent.get("party") and not (table.party and str(table.party.pk) == sent["party"]):
            raise ValueError("That party is closed, or you do not run it.")
        return table

    @property
    def typed_levels(self) -> str:
        return ", ".join(map(str, self.levels))

    def odds(self, book: Rulebook, ratings: Sequence[float] = ()) -> Odds:
        if self.levels or not self.party:
            return Odds(ratings, self.levels)
        players = [member.character for member in members_of(self.party) if not member.npc]
        found = summaries(book, [source_of(each) for each in players])
        known = [found[each.pk] for each in players if each.pk in found]
        return Odds(ratings, [each.level or 1 for each in known], [each.name for each in known])


def fight_now(request: HttpRequest, table: Table, foes: Sequence[CharacterData]) -> HttpResponse:
    """Leads to the fight, and starts a party if there is none. Raises ValueError, with a message to show."""
    if not foes:
        raise ValueError("Say who the foes are first, such as “6 orcs”.")

    def begin() -> Done:
        if not table.party:
            allow_new(request, "parties", 0)
        party = table.party or membership.start(saving_user(request), FIRST_PARTY)
        add_foes(request.user, party, foes, hidden="hidden" in request.POST)
        started = "" if table.party else f" Your new party is called {party.name}."
        said = f"{counted(len(foes), 'foe')} joined the fight.{started}"
        return Done(reverse("fights:page", args=[party.pk]), said)

    try:
        return act_once(request, begin)
    except PlayRefused as refusal:
        raise ValueError(str(refusal)) from None
