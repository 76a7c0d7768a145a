"""One owned item and everything a character carries, in the shape of the character file."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class WeaponEnd:
    """How the second end of a double weapon is made."""

    masterwork: bool = False
    enhancement: int = 0
    material: str | None = None
    abilities: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Secret:
    """What an unidentified item really is. Only `unidentified.py` opens it."""

    mark: str  # random, so that two finds never stack and so show that they are alike
    make: str = field(repr=False)  # the true item's fields, as JSON
    baffled: tuple[str, ...] = ()  # the inventories of those who failed a check that allows no retry


@dataclass(slots=True, kw_only=True)
class Gear:
    type: str
    name: str
    quantity: int = 1  # single pieces
    slot: str | None = None
    size: str = "medium"
    hp: int | None = None  # hit points left; None is undamaged
    inside: int | None = None  # the container's index in the same list
    notes: str = ""
    generated: bool = False  # bought by the generator, so rerolling gear may replace it
    id: int | None = None  # the database row, if it came from one
    rule: str = ""  # of a personal type: see `goods.personal`
    secret: Secret | None = None  # set while it is unidentified; the other fields say how it looks

    masterwork: bool = False
    enhancement: int = 0
    material: str | None = None
    abilities: tuple[str, ...] = ()
    other_end: WeaponEnd | None = None
    two_handed: bool = False  # the grip on a one-handed weapon
    strength_rating: int = 0
    one_handed: bool = False  # the grip on a crossbow for two hands

    # A potion, scroll or wand copies what its price needs from the spell table.
    spell: str | None = None
    spell_level: int = 0
    caster_level: int = 0
    component_cost_cp: int = 0  # for one casting, XP included at 5 gp a point
    charges: int | None = None  # None is full

    # What is written in a spellbook, and how many pages that takes.
    spells: tuple[str, ...] = ()
    pages: int = 0

    # A created item's own values; None takes the type's.
    attack: int = 0
    defense: int = 0
    damage: str | None = None
    price_cp: int | None = None
    weight_lb: float | None = None
    max_hp: int | None = None

    @property
    def broken(self) -> bool:
        return self.hp is not None and self.hp <= 0


@dataclass(frozen=True, slots=True)
class Coins:
    pp: int = 0
    gp: int = 0
    sp: int = 0
    cp: int = 0

    @property
    def total_cp(self) -> int:
        return self.pp * 1000 + self.gp * 100 + self.sp * 10 + self.cp

    @property
    def count(self) -> int:
        return self.pp + self.gp + self.sp + self.cp


@dataclass(slots=True)
class Loadout:
    items: list[Gear] = field(default_factory=list)
    purse: Coins = field(default_factory=Coins)
    coins_weigh: bool = True
