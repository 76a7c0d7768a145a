"""What the inventory app asks of a character: who may touch its pack, and what its gear does to the sheet."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from django.db.models import Q, UUIDField
from django.http import HttpRequest

from characters.formats.build_json import build_from_json
from characters.generator.shopping import advice
from characters.models import Character, Member, Party
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import COMPANION_KINDS
from characters.rules.build import CharacterData
from characters.rules.effects.gather import handling_rows
from characters.rules.levels.makeup import race_for
from characters.rules.levels.proficiency import can_wear, can_wield
from characters.rules.making.spellbooks import forget, own_spells
from characters.rules.playing.daily_powers import daily_powers
from characters.rules.playing.play import PlayRefused
from characters.rules.sheet import Load, Sheet
from characters.sheet.changes import changes_between, differences_between, full_attack
from characters.sheet.pack_steps import MEMO
from characters.sheet.panels import render_panels
from characters.sheet.play_log import undo_followers, undo_play
from characters.sheet.stamps import renewed_stamp
from characters.sheet.steps.making import LEARNED
from characters.storage import database
from characters.storage.access import Access, Role, role_of
from characters.storage.database import usual_size
from characters.storage.party_rights import (
    GAME_MASTER,
    companion_of,
    is_game_master_of,
    knows_secrets_of,
    party_partners,
)
from characters.storage.recent_sheets import Replays, sheet_of
from characters.storage.rulebook import book_of, current_rulebook
from characters.storage.versions import gist_if_known, source_of
from inventory.goods.alike import remembered
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear, Loadout
from inventory.goods.hands import in_two_hands
from inventory.goods.item_spells import spells_in
from inventory.goods.qualities import armor_values
from inventory.models import Inventory
from inventory.models.prepared import Among, Prepared
from inventory.services.keepers import Bearer, Difference, Keeper, Right, StoreTerms, Visitor
from inventory.services.refusals import Stale

_CARRIERS = Prepared(
    Character.objects.select_related("membership__party").filter(inventory__in=Among("packs", UUIDField()))
)


def packs_of(user: Visitor) -> Q:
    """With its companions'. What a summoned creature held would vanish with it."""
    own = Q(owner=user.pk, kind="character", character__deleted_at=None, character__foe=False)
    companion = Q(
        character__master__deleted_at=None, character__master__foe=False, character__post__in=COMPANION_KINDS
    )
    return own & (Q(character__master=None) | companion)


def _capacity_lb(load: Load) -> int:
    return 2 * load.limits[2]


def _takes_effect(book: Rulebook, gear: Gear) -> bool:
    spells = spells_in(gear, book.catalogue.type_of(gear))
    return any(key in book.spells for key in spells) or bool(daily_powers(book, gear))


@dataclass
class _Table:
    """What the keepers of one party's players have in common, when they are read together."""

    game_master_id: int
    names: dict[object, str] = field(default_factory=dict)  # of the other users' characters there


class CharacterKeeper(Keeper):
    _table: _Table | None = None

    @classmethod
    def read_together(cls, keepers: Sequence[Self]) -> None:
        site, by_pack = current_rulebook(), {keeper.inventory.pk: keeper for keeper in keepers}
        tables: dict[object, _Table] = {}
        for character in _CARRIERS.all(packs=list(by_pack)):
            keeper = by_pack[character.inventory_id]
            keeper.inventory.character, keeper.book = character, book_of(character, site)
            if (member := getattr(character, "membership", None)) and not member.npc:
                keeper._table = tables.setdefault(member.party_id, _Table(member.party.game_master_id))
            if (gist := gist_if_known(site, source_of(character))) and gist.in_own_shape:
                keeper.spare_lb = _capacity_lb(gist.load) - gist.load.weight_lb

    def _is_game_master(self, user: Visitor) -> bool:
        return (
            user.pk == self._table.game_master_id if self._table else is_game_master_of(user, self.character)
        )

    def _companion(self, user: Visitor) -> str:
        names = self._table.names if self._table else {}
        if user.pk not in names:
            names[user.pk] = companion_of(user, self.character)
        return names[user.pk]

    @cached_property
    def character(self) -> Character:
        if not Inventory.character.is_cached(self.inventory):
            self.inventory.character = _CARRIERS.get(packs=[self.inventory.pk])
        return self.inventory.character

    @cached_property
    def book(self) -> Rulebook:
        return book_of(self.character)

    @cached_property
    def size(self) -> str:  # type: ignore[override]
        return usual_size(self.book, self.character)

    @cached_property
    def is_nonhumanoid(self) -> bool:  # type: ignore[override]
        return not race_for(self.book, build_from_json(self.character.build)).nature.humanoid_shape

    def may(self, user: Visitor, right: Right) -> bool:
        if self.character.deleted_at:
            return False
        if user.pk == self.character.owner_id:
            return True
        if right == "trade":
            return bool(companion_of(user, self.character))
        return right in ("view", "award") and self._is_game_master(user)

    @cached_property
    def party_id(self) -> object | None:
        return (
            Member.objects.filter(character=self.character.seated_as).values_list("party", flat=True).first()
        )

    def knows_secrets(self, user: Visitor) -> bool:
        return knows_secrets_of(user, self.character)

    def shoots_in_one_hand(self, gear: Gear) -> bool:
        return bool(handling_rows(self.book, gear, "one-hand"))

    @cached_property
    def _url(self) -> str:
        return self.character.get_absolute_url()

    def url(self) -> str:
        return self._url

    def name_of(self, user: Visitor) -> str:
        if user.pk == self.character.owner_id:
            return self.character.name
        if self._is_game_master(user):
            return GAME_MASTER
        return self._companion(user) or "someone at the table"

    def trade_partners(self, user: Visitor) -> Q:
        return super().trade_partners(user) | party_partners(self.character)

    def receivers(self, user: Visitor) -> Q:
        seat = Member.objects.filter(character=self.character)
        return super().receivers(user) | Q(pk__in=seat.values("party__stash"))

    def identify_url(self) -> str:
        return f"{self.url()}play/identify/"

    @cached_property
    def store_terms(self) -> StoreTerms:
        parties = Party.objects.filter(members__character=self.character.seated_as, members__npc=False)
        party = parties.select_related("settlement").first()
        return party.store_terms if party else StoreTerms()

    def use_url(self, gear: Gear) -> str:
        works = remembered(self.book.derived, _takes_effect, self.book, gear)
        return f"{self.url()}play/use-item/" if works else ""

    def workshop_url(self) -> str:
        return "" if self.character.master_id else f"{self.url()}workshop/"

    def spells_to_loot(self, *, fallen: bool) -> list[tuple[str, int]]:
        """A player's own spells never go into a book for free, or the book could be sold again and again."""
        if not fallen and not Member.objects.filter(character=self.character, npc=True).exists():
            return []
        return list(own_spells(self.book, build_from_json(self.character.build)).items())

    def put_back(self, memo: Mapping[str, Any]) -> str:
        """The effect of a used item goes with it, and so does a spell that was copied."""
        if learned := memo.get(LEARNED):
            database.change(self.character, lambda data: forget(data.build, *learned))
        line = self.character.log.filter(pk=memo[MEMO]).first()
        if line is None:
            return "Its effect is too old for the play log, and stays."
        try:
            undo_followers(self.character, line)
            undo_play(self.character, line.pk)
        except PlayRefused as refusal:
            raise Stale(str(refusal)) from refusal
        return ""

    def catalogue(self) -> Catalogue:
        return self.book.catalogue

    @cached_property
    def _replays(self) -> Replays:
        return {}

    def bearer(self, loadout: Loadout) -> "SheetBearer":
        sheet = sheet_of(self.book, self.character, loadout, self._replays)
        return SheetBearer(
            capacity_lb=_capacity_lb(sheet.load),
            load_limits=sheet.load.limits,
            attacks={
                attack.index: full_attack(attack)
                for attack in sheet.attacks
                if attack.index is not None and not attack.mode
            },
            character=self.character,
            book=self.book,
            loadout=loadout,
            sheet=sheet,
        )


@dataclass(kw_only=True)
class SheetBearer(Bearer):
    character: Character
    book: Rulebook
    loadout: Loadout
    sheet: Sheet

    def can_use(self, gear: Gear) -> bool:
        item = self.book.catalogue.type_of(gear)
        spells = [gear.spell] if gear.spell and item.kind != "potion" else []
        spells += item.spells if item.kind == "staff" else []
        lists = {casting.character_class.spell_list for casting in self.sheet.casting}
        castable = any(
            lists & self.book.spells[key].levels.keys() for key in spells if key in self.book.spells
        )
        return (castable or not spells) and not self._untrained_in(gear)

    def _untrained_in(self, gear: Gear) -> str:
        """What it costs to use the gear without proficiency; empty for one who has it."""
        catalogue, proficiencies = self.book.catalogue, self.sheet.proficiencies
        item = catalogue.type_of(gear)
        if item.is_weapon:
            two_hands = in_two_hands(gear, catalogue, self.sheet.race.size)
            return "" if can_wield(item, proficiencies, two_hands) else "-4 to attack"
        if can_wear(armor_values(gear, catalogue).category, proficiencies):
            return ""
        return "any check penalty applies to attacks too"

    def drawback(self, gear: Gear) -> str:
        cost = self._untrained_in(gear)
        return cost and f"{self.character.name} is not proficient with {gear.name}: {cost}."

    def good_buys(self, means_cp: int, dearest_cp: float) -> list[tuple[Gear, Gear | None]]:
        data = CharacterData(self.sheet.build, self.loadout)
        return advice.good_buys(self.book, data, means_cp, dearest_cp, upgrades=not self.character.master_id)

    def compared_with(self, before: Bearer) -> list[Difference]:
        assert isinstance(before, SheetBearer)
        return differences_between(before.sheet, self.sheet)

    def changes_since(self, before: Bearer) -> list[str]:
        assert isinstance(before, SheetBearer)
        had_on = {gear.id for gear in before.loadout.items if gear.slot}
        warnings = [
            warning
            for gear in self.loadout.items
            if gear.slot and gear.id not in had_on and (warning := self.drawback(gear))
        ]
        return changes_between(before.sheet, self.sheet) + warnings

    def render_panels(self, request: HttpRequest) -> str:
        access = Access(self.character, role_of(request.user, self.character))
        if access.role < Role.READER:
            return ""
        character, before, live = self.character, None, ""
        if isinstance(self.before, SheetBearer):
            before = self.before.sheet, self.before.loadout
            live = renewed_stamp(request, character, character.updated_at, character.inventory.version - 1)
        panels = render_panels(request, access, self.book, self.sheet, self.loadout, swap=True, before=before)
        return "".join(panels.values()) + live
