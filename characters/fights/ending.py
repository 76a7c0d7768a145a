"""How hard the fight is, and what the party gets when it ends."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from django.core.exceptions import ValidationError
from django.http import QueryDict

from characters.fights.moves import Move
from characters.fights.rows import Row
from characters.models import Character
from characters.models.fights import PARTY
from characters.parties import loot
from characters.rules.book import encounters
from characters.rules.playing.play import MOST_XP, PlayRefused
from characters.sheet.forms import whole_number
from characters.sheet.steps import STEPS
from inventory.goods.gear import Coins
from inventory.goods.money import add, format_coins
from inventory.goods.phrases import counted, listed
from inventory.models import Deed
from inventory.services.action import Need, act
from inventory.services.pack import Pack
from inventory.services.refusals import Refusal
from inventory.services.whole import move_everything


@dataclass
class Stakes:
    """These foes against this party. Whoever has no known rating or level is left out of the sums."""

    foes: Sequence[Row]
    party: Sequence[Row]

    @classmethod
    def of(cls, rows: Sequence[Row], foes: Sequence[Row] | None = None) -> "Stakes":
        party = sorted(
            (row for row in rows if row.combatant.side == PARTY), key=lambda row: row.combatant.number
        )
        return cls([row for row in rows if row.is_foe] if foes is None else foes, party)

    @cached_property
    def ratings(self) -> list[float]:
        """A companion or summons is part of its master's rating."""
        return [row.summary.rating for row in self.foes if row.summary.rating and not row.combatant.master_id]

    @cached_property
    def levels(self) -> list[int]:
        return [row.summary.level for row in self.party if row.summary.level]

    @property
    def level(self) -> str:
        return encounters.in_words(encounters.encounter_level(self.ratings))

    @property
    def difficulty(self) -> str:
        encounter = encounters.encounter_level(self.ratings)
        return encounters.difficulty(encounter, encounters.party_level(self.levels)) if self.levels else ""

    @property
    def shares(self) -> list[tuple[Row, int]]:
        """One whose level is not known still takes a share, worked out as for the party's mean."""
        usual = round(sum(self.levels) / len(self.levels)) if self.levels else 1
        levels = [row.summary.level or usual for row in self.party]
        return list(zip(self.party, encounters.xp_shares(levels, self.ratings), strict=True))

    @property
    def has_gaps(self) -> bool:
        """Some foe is too weak or too strong to earn someone XP."""
        return any(
            encounters.award(level, each) is None for level in {*self.levels} for each in {*self.ratings}
        )


def is_beaten(row: Row) -> bool:
    """What the ending screen ticks at first."""
    return row.is_foe and (row.summary.is_down or row.combatant.out or row.summary.current == 0)


def defeated(rows: Sequence[Row], sent: QueryDict) -> list[Row]:
    return [row for row in rows if row.is_foe and row.id in sent.getlist("defeated")]


def end_fight(move: Move) -> None:
    """An XP field that is left empty gives what the rules do."""
    fight, sent, beaten = move.fight, move.sent, defeated(move.rows, move.sent)
    if sent.get("fight") != str(fight.pk):
        raise PlayRefused("That fight has already ended.")
    awards = [(row, _typed_xp(row, sent, xp)) for row, xp in Stakes.of(move.rows, beaten).shares]
    seen = [row for row in move.rows if row.is_foe and not row.combatant.hidden and fight.started]
    fight.ended, fight.title = True, _title(seen)
    move.say("The fight is over.", f"Defeated: {listed(row.name for row in beaten)}." if beaten else "")
    move.told += ["The fight is over."] * fight.started
    _end_passing_effects(move)
    _loot(move, [row for row in move.rows if row.is_foe and row.id in sent.getlist("looted")])
    for xp in sorted({xp for _, xp in awards if xp}, reverse=True):
        _award(move, [row for row, each in awards if each == xp], xp)


def _title(foes: Sequence[Row]) -> str:
    kinds = [row.shown_as.rstrip("0123456789 ") or row.shown_as for row in foes]
    title = listed(
        f"{kind}{f' ×{kinds.count(kind)}' * (kinds.count(kind) > 1)}" for kind in dict.fromkeys(kinds)
    )
    return title[:200]


def _typed_xp(row: Row, sent: QueryDict, usual: int) -> int:
    typed = sent.get(f"xp-{row.id}", "").replace(",", "").strip()
    try:
        return int(whole_number(f"The XP of {row.name}", 0, MOST_XP).clean(typed)) if typed else usual
    except ValidationError as error:
        raise PlayRefused(error.messages[0]) from None


def _end_passing_effects(move: Move) -> None:
    """Those that last for the fight, such as the fatigue after a rage."""
    for row in move.rows:
        for key, timer in row.character.play.get("timers", {}).items() if row.is_member else ():
            if timer.get("for_the_fight") and key in {effect.key for effect in row.summary.effects}:
                sent = QueryDict(mutable=True)
                sent["key"] = key
                move.say(f"{row.name}: {move.play(row, STEPS['switch-off'], sent).text}")


def _on_the_stash(move: Move, change: Callable[..., None], others: Sequence[Need] = ()) -> None:
    token = secrets.token_hex(16)
    needs: list[Need] = [(move.fight.party.stash_id, "manage"), *others]
    try:
        said = act(move.user, needs, change, token=token).packs[0].said
    except Refusal as refusal:
        raise PlayRefused(refusal.message) from refusal
    move.deeds += Deed.objects.filter(token=token).values_list("pk", flat=True)
    move.say(*said)
    move.told += said


def _loot(move: Move, foes: Sequence[Row]) -> None:
    """The stash's ledger is the players' to read, so it names no foe."""

    def take_all(stash: Pack, *bodies: Pack) -> None:
        items, coins = sum(len(body.items) for body in bodies), Coins()
        for body in bodies:
            coins = add(coins, body.purse)
            move_everything(body, stash, unidentified="unidentified" in move.sent)
        found = [counted(items, "item")] * bool(items) + [format_coins(coins)] * bool(coins.count)
        stash.said[:] = [f"The party took {listed(found) or 'nothing'} from its foes."]

    bodies = Character.objects.filter(combatants__in=[row.combatant for row in foes]).order_by(
        "combatants__number"
    )
    if packs := list(bodies.values_list("inventory", flat=True)):
        _on_the_stash(move, take_all, [(pack, "manage") for pack in packs])


def _award(move: Move, rows: Sequence[Row], xp: int) -> None:
    if winners := [row.character for row in rows if row.is_member]:
        _on_the_stash(move, lambda stash: loot.award_xp(stash, winners, xp))
    for row in rows:
        if row.is_bare:
            move.say(f"{row.name} earns {xp:,} XP, to be noted on paper.")
            move.tell(row, f"earns {xp:,} XP.")
