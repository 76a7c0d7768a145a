"""A combatant without a sheet: a name, and whatever numbers are known."""

from dataclasses import asdict, dataclass, field, replace
from math import inf

from characters.fights import stand_in
from characters.fights.summaries import SAVES, Effect, Summary, armor_parts_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.playing import clock
from characters.rules.playing.gifts import Gift
from characters.rules.playing.hits import Armor, armor_of
from characters.rules.playing.play import MOST_POINTS
from characters.rules.sheet import Part, Protections, Sheet, Stat
from inventory.goods.phrases import counted

DEAD_AT = -10


@dataclass(slots=True, kw_only=True)
class BareLine:
    hp: int | None = None
    ac: int | None = None
    touch: int | None = None
    flat_footed: int | None = None
    fort: int | None = None
    ref: int | None = None
    will: int | None = None
    initiative: int | None = None
    attack: int | None = None
    dice: str = ""  # its attack's damage
    rating: float | None = None  # a foe's challenge rating, or the level of one of the party
    damage: int = 0
    nonlethal: int = 0
    stable: bool = False
    effects: dict[str, int | None] = field(default_factory=dict)  # rounds left, by key
    amounts: dict[str, int] = field(default_factory=dict)  # of the effects that have one

    def as_json(self) -> dict[str, object]:
        return asdict(self)

    @property
    def states(self) -> tuple[str, ...]:
        left = inf if self.hp is None else self.hp - self.damage
        if left <= DEAD_AT or "dead" in self.effects:
            return ("dead",)
        if left < 0:
            return ("stable" if self.stable else "dying",)
        if self.nonlethal > left:
            return ("unconscious",)
        if left == self.nonlethal:
            return ("staggered" if left else "disabled",)
        return ()

    def _stand_in(self, book: Rulebook) -> tuple[Sheet, Sheet] | None:
        """What it loses when flat-footed is taken for its Dexterity bonus."""
        agility = max(self.ac - self.flat_footed, 0) if self.ac and self.flat_footed else 0
        effects = {key: self.amounts.get(key, 0) for key in self.effects}
        return stand_in.without_and_with(book, effects, int(self.rating or 1), agility) if effects else None

    def attack_changes(self, book: Rulebook) -> tuple[int, int]:
        """What its effects add to its attack, taken to be in melee, and to its damage."""
        if not (sheets := self._stand_in(book)):
            return 0, 0
        before, after = (sheet.attacks[0] for sheet in sheets)
        return after.attack.total - before.attack.total, after.damage_bonus.total - before.damage_bonus.total

    def summary(self, book: Rulebook) -> Summary:
        sheets, typed = self._stand_in(book), self._as_typed(book)
        return _changed(typed, *sheets) if sheets else typed

    def _as_typed(self, book: Rulebook) -> Summary:
        return Summary(
            hp=self.hp,
            damage=self.damage,
            nonlethal=self.nonlethal,
            states=self.states,
            dying="dying" in self.states,
            armor=Armor(self.ac, self.touch, self.flat_footed),
            saves={save: getattr(self, save) for save in SAVES},
            initiative=self.initiative or 0,
            effects=tuple(Effect(key, clock.name_of(book, key), left) for key, left in self.effects.items()),
            rating=self.rating,
            level=max(int(self.rating), 1) if self.rating else None,
            hit_dice=max(int(self.rating), 1) if self.rating else 0,
        )

    def hurt(self, amount: int, lethal: bool = True) -> str:
        if not lethal:
            self.nonlethal = min(self.nonlethal + amount, MOST_POINTS)
            return f"Took {amount} nonlethal damage."
        self.damage, self.stable = min(self.damage + amount, MOST_POINTS), False
        return f"Took {amount} damage."

    def receive(self, book: Rulebook, gift: Gift) -> str:
        name = clock.name_of(book, gift.key)
        if gift.kind == "damage":
            return self.hurt(gift.amount, gift.key != "nonlethal")
        if gift.kind == "healing":
            if "dead" in self.states:
                return "Healing does nothing for the dead."
            healed = min(gift.amount, self.damage)
            self.damage, self.nonlethal = self.damage - healed, max(self.nonlethal - gift.amount, 0)
            self.stable = "dying" in self.states or self.stable
            return f"Healed {counted(healed, 'hit point')}."
        if gift.kind == "on":
            self.effects[gift.key], self.amounts[gift.key] = gift.rounds, gift.amount
            return f"{name} is on{f' for {clock.in_words(gift.rounds)}' if gift.rounds else ''}."
        if gift.kind == "off":
            return f"{name} is off." if self.effects.pop(gift.key, 0) != 0 else ""
        return f"A bare line keeps no count of this: {gift.kind.replace('-', ' ')} {gift.amount}."

    def count_down(self, book: Rulebook, keys: list[str]) -> str:
        for key in keys:
            self.effects[key] = (self.effects[key] or 1) - 1
        ended = [key for key in keys if not self.effects[key]]
        self.effects = {key: left for key, left in self.effects.items() if key not in ended}
        return " ".join(f"{clock.name_of(book, key)} has ended." for key in ended)


def _changed(typed: Summary, before: Sheet, after: Sheet) -> Summary:
    """Each known number moves as the stand-in's did. Hit points and damage taken are left alone."""

    def moved(number: int | None, name: str) -> int | None:
        return None if number is None else number + getattr(after, name).total - getattr(before, name).total

    def with_notes(save: str) -> Stat:
        own = Part("As typed", "base", "untyped", (typed.saves[save] or 0) - getattr(before, save).total)
        stat = getattr(after, save)
        return Stat(stat.total + own.value, [own, *stat.parts], stat.notes)

    armor, protections = typed.armor, after.protections
    return replace(
        typed,
        armor=replace(
            armor_of(after),
            usual=moved(armor.usual, "ac"),
            touch=moved(armor.touch, "touch_ac"),
            flat_footed=moved(armor.flat_footed, "flat_footed_ac"),
        ),
        armor_parts=armor_parts_of(after),
        saves={save: moved(typed.saves[save], save) for save in SAVES},
        save_parts={save: with_notes(save) for save in SAVES},
        initiative=moved(typed.initiative, "initiative") or 0,
        protections=Protections(
            miss_in_melee=protections.miss_in_melee, miss_at_range=protections.miss_at_range
        ),
    )
