"""One way of holding and using a weapon."""

from msgspec import Struct

from characters.rules.book.tables import NaturalAttack
from characters.rules.effects.outfit import is_thrusting
from characters.rules.structs import as_dataclass
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear


@as_dataclass
class Strike(Struct, kw_only=True):
    gear: Gear
    weapon: ItemType
    index: int | None
    wielded: bool
    effort: str  # for this wielder
    mode: str = ""
    two_hands: bool = False
    ranged: bool = False
    off_hand: bool = False
    two_weapon_penalty: int = 0
    natural: NaturalAttack | None = None
    one_hand_penalty: int = 0
    single: bool = False  # no full attack is allowed
    hasted_elsewhere: bool = False  # the other hand has the one extra attack from haste and the like
    group: str = ""  # shared by the strikes that make one full attack together
    ammunition: Gear | None = None
    second: bool = False  # the other weapon of a pair
    copies: int = 1  # one for each off hand that holds such a weapon

    @property
    def thrown(self) -> bool:
        return self.ranged and "thrown" in self.weapon.traits

    @property
    def gear_used(self) -> list[Gear]:
        """The weapon, and any ammunition that was chosen for it."""
        return [self.gear, self.ammunition] if self.ammunition else [self.gear]

    def tags(self) -> list[str]:
        weapon = self.weapon
        tags = [
            weapon.key,
            weapon.counts_as,
            *[trait for trait in weapon.traits if trait not in ("thrown", "ranged")],
        ]
        if self.ranged:
            tags += ["ranged", "thrown" if self.thrown else ""]
        else:
            both = self.two_hands and self.effort != "light" and self.mode != "flurry"
            tags += ["melee", "two-handed" if both else "light" if self.effort == "light" else "one-handed"]
            tags.append("thrusting" if is_thrusting(weapon, self.effort) and not both else "")
        tags.append("off-hand" if self.off_hand else "main-hand" if self.wielded and not self.natural else "")
        return list(filter(None, dict.fromkeys(tags)))
