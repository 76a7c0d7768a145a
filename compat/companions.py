"""The released names of companions' numbers, which now come from the same engine as any sheet's."""

import re
from dataclasses import dataclass, replace

from characters.rules.book.bond import FAMILIAR, SHARE_SAVES, Bond
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CompanionLevel, Creature, NaturalAttack
from characters.rules.compute import companion_at_rest
from characters.rules.sheet import CompanionAttack, CompanionBlock, Sheet, Stat

SKILL_BONUS = re.compile(r"([A-Z][A-Za-z ]*?) ([+-][0-9]{1,3})\b")
RANKS = re.compile(r"([a-z0-9-]+):([0-9]{1,3})\b")


@dataclass(frozen=True, slots=True)
class Master:
    level: int
    hp: int
    base_attack: int
    base_saves: dict[str, int]
    ranks: dict[str, int]


def scores_of(creature: Creature) -> dict[str, int]:
    return creature.scores


def attack_key(attack: NaturalAttack) -> str:
    return attack.choice


def _with(book: Rulebook, creature: Creature) -> Rulebook:
    if book.creatures.get(creature.key) is creature:
        return book
    return replace(book, creatures={**book.creatures, creature.key: creature})


def companion_blocks(book: Rulebook, sheet: Sheet) -> list[CompanionBlock]:
    return [companion_at_rest(book, bond) for bond in sheet.bonds.values()]


def companion_block(
    book: Rulebook, creature: Creature, kind: str, level: int, master: Master
) -> CompanionBlock:
    if kind == "animal":
        level = max(1, level - (creature.companion_from or 1) + 1)
    bond = Bond(kind=kind, creature=creature.key, level=level)
    bond.bases = dict(master.base_saves) if kind in SHARE_SAVES else {}
    if kind == FAMILIAR:
        bond.bases["base_attack"] = master.base_attack
        bond.hit_dice, bond.hp, bond.ranks = master.level, master.hp, master.ranks
    return companion_at_rest(_with(book, creature), bond)


class CompanionNumbers:
    """The numbers of `body`, a creature's row as its master's level has changed it."""

    def __init__(self, book: Rulebook, printed: Creature, body: Creature, is_familiar: bool) -> None:
        self.book, self.printed, self.body, self.is_familiar = book, printed, body, is_familiar
        self.scores = body.scores

    def _block(
        self, multiattack: bool = False, lent: dict[str, int] | None = None, more: tuple[str, ...] = ()
    ) -> CompanionBlock:
        kind = FAMILIAR if self.is_familiar else "animal"
        row = CompanionLevel(
            key="", name="", kind=kind, level=0, bonus_hit_dice=0, natural_armor=0, strength=0, dexterity=0,
            intelligence=0, tricks=0, speed=0, spell_resistance=False, multiattack=multiattack,
        )  # fmt: skip
        body = replace(self.body, ranks=(*self.body.ranks, *more))
        book = replace(_with(self.book, body), companion_levels={"": row})
        hp = 2 * body.hp if self.is_familiar else 0
        return companion_at_rest(book, Bond(kind=kind, creature=body.key, hp=hp, ranks=lent or {}))

    def ability_scores(self) -> dict[str, Stat]:
        return self._block().scores

    def hit_points(self) -> Stat:
        return self._block().hp

    def initiative(self) -> Stat:
        return self._block().initiative

    def armor_classes(self) -> tuple[Stat, Stat, Stat]:
        block = self._block()
        return block.ac, block.touch_ac, block.flat_footed_ac

    def base_attack(self) -> Stat:
        return self._block().base_attack

    def grapple(self) -> Stat:
        return self._block().grapple

    def save(self, save: str, borrowed: bool) -> Stat:
        stat: Stat = getattr(self._block(), save)
        return stat

    def attacks(self, multiattack: bool) -> list[CompanionAttack]:
        return self._block(multiattack).attacks

    def skills(self, lent: dict[str, int], trained: dict[str, int]) -> dict[str, Stat]:
        return self._block(lent=lent, more=tuple(f"{key}:{n}" for key, n in trained.items())).skills
