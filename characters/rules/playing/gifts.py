"""What a spell, item or power gives to one creature, and what receiving it does."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import inf

from characters.rules.book.rulebook import Rulebook
from characters.rules.build import PlayState, Timer
from characters.rules.playing import clock, play
from characters.rules.sheet import Sheet
from inventory.goods.phrases import counted


@dataclass(frozen=True, slots=True)
class Gift:
    kind: str  # healing, temporary-hp, on or off
    key: str = ""  # of the switch or timer; temporary hit points end with it
    amount: int = 0
    rounds: int | None = None
    case: str = ""  # when it holds, if not always
    on_caster: bool = False


@dataclass(frozen=True, slots=True)
class Parcel:
    """Gifts that arrive together."""

    name: str  # such as "Bless"
    source: str  # such as "from Mira"
    gifts: tuple[Gift, ...]
    caster_level: int = 0

    @property
    def cases(self) -> list[str]:
        return list(dict.fromkeys(gift.case for gift in self.gifts if gift.case))

    def share(self, cases: Collection[str], *, target: bool, caster: bool) -> "Parcel":
        """What holds in these cases for someone who is its target, its caster or both."""
        held = (gift for gift in self.gifts if not gift.case or gift.case in cases)
        return replace(self, gifts=tuple(gift for gift in held if (caster if gift.on_caster else target)))


@dataclass(frozen=True, slots=True)
class Offer:
    """What a step leaves to be done with one more tap."""

    parcel: Parcel
    reach: str = "several"  # or one, or self
    cost_cp: int = 0
    xp: int = 0


def in_words(book: Rulebook, parcel: Parcel) -> str:
    said = []
    for gift in parcel.gifts:
        name = clock.name_of(book, gift.key)
        lasting = f" for {clock.in_words(gift.rounds)}" if gift.rounds else ""
        words = {
            "healing": f"heals {gift.amount}",
            "temporary-hp": counted(gift.amount, "temporary hit point"),
            "on": f"{name}{lasting}",
            "off": f"ends {name}",
        }
        said.append(words[gift.kind])
    return ", ".join(said)


def receive(book: Rulebook, sheet: Sheet, parcel: Parcel) -> str:
    """Says what it did. It is never refused, since it is spent either way."""
    state, said = sheet.play, []
    for gift in sorted(
        parcel.gifts, key=lambda gift: ("off", "healing", "on", "temporary-hp").index(gift.kind)
    ):
        timer = Timer(parcel.source, parcel.caster_level, gift.rounds)
        if gift.kind == "healing":
            said.append(_heal(sheet, gift.amount))
        elif gift.kind == "temporary-hp":
            said.append(_add_temporary(state, gift, timer))
        elif gift.kind == "on":
            said.append(_switch_on(book, state, gift, timer))
        elif gift.key in state.active:
            said.append(play.switch_off(book, state, gift.key))
    return " ".join(said) or "It changes nothing."


def _heal(sheet: Sheet, amount: int) -> str:
    if sheet.health.state == "dead":
        return "Healing does nothing for the dead."
    try:
        return play.heal(sheet.play, amount)
    except play.PlayRefused as unhurt:
        return str(unhurt)


def _switch_on(book: Rulebook, state: PlayState, gift: Gift, timer: Timer) -> str:
    """The same effect twice does not stack: the stronger holds, or else the longer."""
    name, row = clock.name_of(book, gift.key), book.conditions.get(gift.key)
    if row is None and not gift.key.startswith(clock.SPELL):
        return f"The rules have no “{name}”."
    amount, old = gift.amount, state.timers.get(gift.key, Timer())
    if gift.key in clock.in_effect(state):
        had = state.active.get(gift.key, 0)
        left = old.rounds or (inf if row and not row.ends_with_rest else 0)
        if row and any(effect.target == "negative-levels" for effect in row.effects):
            amount = min(had + amount, row.amount_max or 99)  # these alone add up
            timer = old if left > (timer.rounds or inf) else timer
        elif (had, left) > (amount, timer.rounds or inf):
            return f"{name} is already on, stronger or for longer."
        timer = replace(timer, temporary_hp=old.temporary_hp)
    if row:
        state.active[gift.key] = amount
    state.timers[gift.key] = timer
    if not timer.rounds:
        return f"{name} is on."
    return f"{name} {'is on for' if row else 'lasts'} {clock.in_words(timer.rounds)}."


def _add_temporary(state: PlayState, gift: Gift, timer: Timer) -> str:
    """They add to those from other sources, and overlap those from the same one."""
    left = state.temporary_hp
    for key, each in sorted(state.timers.items(), key=lambda pair: -(pair[1].rounds or inf)):
        state.timers[key] = replace(each, temporary_hp=min(each.temporary_hp, left))
        left -= state.timers[key].temporary_hp
    timer = state.timers.get(gift.key, timer)
    gained = min(max(gift.amount - timer.temporary_hp, 0), max(play.MOST_POINTS - state.temporary_hp, 0))
    state.temporary_hp += gained
    if gift.key:
        state.timers[gift.key] = replace(timer, temporary_hp=timer.temporary_hp + gained)
    return f"Gained {counted(gained, 'temporary hit point')}."
