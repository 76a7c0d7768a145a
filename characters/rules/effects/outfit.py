"""Which items are in use, and what the armor among them amounts to."""

from collections.abc import Callable
from dataclasses import dataclass

from characters.rules.sheet import Problem
from inventory.goods.catalogue import Catalogue, ItemType
from inventory.goods.gear import Gear
from inventory.goods.hands import effort_for, in_two_hands, leaves_hand_free, slots_for
from inventory.goods.qualities import ArmorValues, armor_values
from inventory.goods.words import ARMOR_CATEGORIES, SHIELD_CATEGORIES, SLOTLESS


@dataclass(slots=True)
class Piece:
    """Armor, a shield or a helmet that is worn."""

    gear: Gear
    values: ArmorValues


def is_thrusting(weapon: ItemType, effort: str | None) -> bool:
    return "piercing" in weapon.damage_type and effort in ("light", "one-handed")


class Outfit:
    """A character file can put anything anywhere, so an item that cannot be where it is gives nothing."""

    def __init__(
        self,
        catalogue: Catalogue,
        items: list[Gear],
        size: str,
        one_handed: Callable[[Gear], object] | None = None,
    ) -> None:
        """`one_handed` says whether a weapon for two hands can also be used in one."""
        self.catalogue = catalogue
        self.size = size
        self.problems: list[Problem] = []
        self.in_use: list[Gear] = []
        self.slots: dict[str, Gear] = {}
        for gear in items:
            if gear.slot and (fault := self._fault(gear, gear.slot)):
                self.problems.append(Problem("equipment", f"{gear.name} {fault}, so it gives nothing."))
            elif gear.slot:
                self.in_use.append(gear)
                self.slots[gear.slot] = gear
        self.armor = self._piece("chestpiece", ARMOR_CATEGORIES)
        self.shield = self._piece("off-hand", SHIELD_CATEGORIES)
        self.helmet = self._piece("helmet", ("", *ARMOR_CATEGORIES))
        self.main_weapon = self._weapon("main-hand")
        self.off_weapon = self._weapon("off-hand")
        self.pieces = [piece for piece in (self.armor, self.shield) if piece]
        self._check_hands(one_handed)

    def type_of(self, gear: Gear) -> ItemType:
        return self.catalogue.type_of(gear)

    def tags(self) -> set[str]:
        tags = {"armored", f"{self.armor.values.category}-armor"} if self.armor else set()
        if self.shield:
            tags.add("shield")
        if self.main_weapon and (self.off_weapon or "double" in self.type_of(self.main_weapon).traits):
            tags.add("two-weapons")
        for gear in filter(None, (self.main_weapon, self.off_weapon)):
            weapon = self.type_of(gear)
            if "ranged" not in weapon.traits:
                tags.add("melee-weapon")
                if is_thrusting(weapon, effort_for(gear, self.catalogue, self.size)):
                    tags.add("thrusting")
        return tags

    def _fault(self, gear: Gear, slot: str) -> str:
        item_type = self.catalogue.type_of(gear)
        if gear.broken:
            return "is broken"
        if slot != SLOTLESS and slot in self.slots:
            return f"shares its slot with {self.slots[slot].name}"
        if item_type.worn_at and slot not in slots_for(gear, self.catalogue):
            return f"does not go in the {slot} slot"
        if item_type.armor_category in ARMOR_CATEGORIES and gear.size != self.size:
            return f"is made for a {gear.size.capitalize()} wearer"
        if item_type.is_weapon and not effort_for(gear, self.catalogue, self.size):
            return f"is the wrong size for a {self.size.capitalize()} wielder"
        return ""

    def _piece(self, slot: str, categories: tuple[str, ...]) -> Piece | None:
        if slot not in self.slots:
            return None
        values = armor_values(self.slots[slot], self.catalogue)
        return Piece(self.slots[slot], values) if values.category in categories else None

    def _weapon(self, slot: str) -> Gear | None:
        gear = self.slots.get(slot)
        return gear if gear and self.type_of(gear).is_weapon else None

    def _check_hands(self, one_handed: Callable[[Gear], object] | None) -> None:
        other = self.slots.get("off-hand")
        strapped_on = other is not None and leaves_hand_free(other, self.catalogue)
        weapon = self.main_weapon
        if weapon and other and not strapped_on and in_two_hands(weapon, self.catalogue, self.size):
            if one_handed and one_handed(weapon):
                return
            self.problems.append(
                Problem("equipment", f"{weapon.name} takes both hands, but one holds {other.name}.")
            )
