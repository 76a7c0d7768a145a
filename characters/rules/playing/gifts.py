"""What a spell, item or power gives to one creature, and what receiving it does."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from math import inf

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.vocabulary import GONE
from characters.rules.build import PlayState, Timer
from characters.rules.playing import clock, play, shapes
from characters.rules.playing.wounds import SPELL, lose_ability, wound
from characters.rules.sheet import Sheet
from inventory.goods.phrases import counted

HEALING = "healing"  # the subschool of the spells that cure with positive energy
ABILITY_LOSSES = ("ability-damage", "ability-drain")
HARMS = ("damage", *ABILITY_LOSSES)
# In the order that they apply.
KINDS = ("off", "healing", "ability-healing", "shape", "on", "temporary-hp", *HARMS)
# Where a spell's row and the hit points panel name a type differently.
_DAMAGE_TYPES = {"negative": "negative-energy", "positive": "positive-energy", "nonlethal": ""}


@dataclass(frozen=True, slots=True)
class Gift:
    kind: str  # one of KINDS. A shape's key is its way's and its creature's, with a space between
    key: str = ""  # a type of damage, an ability, or the switch or timer that temporary hit points end with
    amount: int = 0
    rounds: int | None = None
    case: str = ""  # when it holds, if not always
    on_caster: bool = False
    hit_dice: int = 0  # temporary hit points add the receiver's Constitution modifier for each
    critical: int = 0  # the damage that a critical hit with its touch adds


@dataclass(frozen=True, slots=True)
class Parcel:
    """Gifts that arrive together."""

    name: str  # such as "Bless"
    source: str  # such as "from Mira"
    gifts: tuple[Gift, ...]
    caster_level: int = 0
    save_for_half: str = ""  # against its damage, such as "Reflex DC 17"
    mundane: bool = False  # its damage is no magic, so damage reduction counts

    @property
    def only_harms(self) -> bool:
        return bool(self.gifts) and all(gift.kind in HARMS for gift in self.gifts)

    def after_save(self) -> "Parcel":
        """Half of the damage, and nothing else."""
        wounds = (gift for gift in self.gifts if gift.kind == "damage")
        return replace(self, gifts=tuple(replace(each, amount=max(each.amount // 2, 1)) for each in wounds))

    @property
    def cases(self) -> list[str]:
        return list(dict.fromkeys(gift.case for gift in self.gifts if gift.case))

    def share(self, cases: Collection[str], *, target: bool, caster: bool) -> "Parcel":
        """What holds in these cases for someone who is its target, its caster or both."""
        held = (gift for gift in self.gifts if not gift.case or gift.case in cases)
        return replace(self, gifts=tuple(gift for gift in held if (caster if gift.on_caster else target)))


@dataclass(frozen=True, slots=True)
class Turning:
    """An attempt to turn or rebuke, as it was rolled. Its numbers are Hit Dice."""

    total: int
    most: int  # of any one creature
    weak: int  # one with no more is destroyed or commanded
    level: int  # the most that can be commanded at once
    turns: str = ""  # a creature type or subtype
    rebukes: str = ""


@dataclass(frozen=True, slots=True)
class Offer:
    """What a step leaves to be done with one more tap."""

    parcel: Parcel
    reach: str = "several"  # or one, or self
    cost_cp: int = 0
    xp: int = 0
    # What a fight's page needs to roll for the targets:
    save: str = ""  # fort, ref or will
    dc: int = 0
    saving: str = ""  # what a successful save does: one of SAVE_EFFECTS
    against_resistance: int | None = None  # the caster's bonus, if spell resistance applies
    descriptors: Sequence[str] = ()  # such as fear, which a target may be immune to
    touches: Sequence[Sequence[int]] = ()  # each touch attack's die and total, and those of any confirmation
    at_range: bool = False  # they are ranged touch attacks
    aim: str = ""  # "area", "creatures" if it picks them out, or empty
    only_on: Sequence[str] = ()  # the creature types that it is limited to
    turning: Turning | None = None
    lingers: str = ""  # the timer that a target in a fight gets for `rounds`, if no gift shows the spell
    # A spell that waits for a creature to be chosen, to summon or to change into:
    spell: str = ""
    rounds: int | None = None
    switches: Sequence[str] = ()  # that what it summons arrives with

    @property
    def is_resisted(self) -> bool:
        return bool(self.save) or self.against_resistance is not None

    @property
    def has_sides(self) -> bool:
        """Its targets get different things, as allies and foes do, so it is handed out in parts."""
        return self.reach == "several" and len(self.parcel.cases) > 1

    @property
    def is_only_for_a_fight(self) -> bool:
        """It has nothing for a sheet to hand out, but something for a fight's page to roll."""
        return not (self.parcel.gifts or self.spell) and (self.is_resisted or self.turning is not None)


def in_words(book: Rulebook, parcel: Parcel) -> str:
    said = []
    for gift in parcel.gifts:
        name = clock.name_of(book, gift.key)
        lasting = f" for {clock.in_words(gift.rounds)}" if gift.rounds else ""
        words = {
            "healing": f"heals {gift.amount}",
            "temporary-hp": counted(gift.amount, "temporary hit point"),
            "ability-healing": "heals ability damage",
            "damage": f"{gift.amount} {plain(gift.key)}".strip() + " damage",
            "ability-damage": f"{gift.amount} {gift.key.title()} damage",
            "ability-drain": f"{gift.amount} {gift.key.title()} drain",
            "on": f"{name}{lasting}",
            "shape": f"{plain(gift.key.partition(' ')[2])} shape{lasting}",
            "off": f"ends {name}",
        }
        if gift.kind in HARMS or words[gift.kind] not in said:
            said.append(words[gift.kind])
    save = f" ({parcel.save_for_half} half)" if parcel.save_for_half else ""
    return ", ".join(said) + save


def receive(book: Rulebook, sheet: Sheet, parcel: Parcel) -> str:
    """Says what it did. It is never refused, since it is spent either way."""
    state, said = sheet.play, []
    for gift in sorted(parcel.gifts, key=lambda gift: KINDS.index(gift.kind)):
        timer = Timer(parcel.source, parcel.caster_level, gift.rounds)
        if gift.kind == "healing":
            said.append(_heal(sheet, gift.amount))
        elif gift.kind == "temporary-hp":
            amount = max(gift.amount + gift.hit_dice * sheet.scores["con"].modifier, gift.hit_dice)
            said.append(_add_temporary(state, replace(gift, amount=amount), timer))
        elif gift.kind == "ability-healing":
            said += _heal_ability(state, gift)
        elif gift.kind == "damage":
            said.append(_harm(book, sheet, gift, parcel.mundane))
        elif gift.kind in ABILITY_LOSSES:
            said.append(lose_ability(sheet, gift.key, gift.amount, gift.kind == "ability-drain"))
        elif gift.kind == "shape":
            way, _, creature = gift.key.partition(" ")
            said.append(shapes.be_changed(book, sheet, way, creature, timer))
        elif gift.kind == "on":
            said.append(_switch_on(book, state, gift, timer))
        elif gift.key in state.active:
            said.append(play.switch_off(book, state, gift.key))
    return " ".join(said) or "It changes nothing."


def _heal(sheet: Sheet, amount: int) -> str:
    if sheet.health.state in GONE:
        return "Healing does nothing for the dead."
    try:
        return play.heal(sheet.play, amount)
    except play.PlayRefused as unhurt:
        return str(unhurt)


def _harm(book: Rulebook, sheet: Sheet, gift: Gift, mundane: bool) -> str:
    """Damage reduction does nothing against a spell."""
    kind = _DAMAGE_TYPES.get(gift.key, gift.key)
    return wound(book, sheet, gift.amount, kind, () if mundane else (SPELL,), gift.key != "nonlethal")


def _heal_ability(state: PlayState, gift: Gift) -> list[str]:
    """A gift that names no ability goes to the one that is damaged most."""
    lost = state.ability_damage
    ability = gift.key or max(lost, key=lost.__getitem__, default="")
    if ability not in lost:
        return []
    return [play.set_ability_damage(state, ability, max(lost[ability] - gift.amount, 0))]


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
