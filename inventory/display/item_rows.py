"""An item as a page shows it: a light row in a list, and the details that open under it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from inventory.goods import hands, pricing, qualities, upgrades, words
from inventory.goods.alike import remembered
from inventory.goods.catalogue import Catalogue
from inventory.goods.gear import Gear
from inventory.goods.money import format_cp
from inventory.goods.owned import Owned
from inventory.goods.phrases import counted, listed
from inventory.goods.stacks import charges_left, pounds, size_matters, size_name
from inventory.goods.unidentified import true_item
from inventory.models import Hold
from inventory.services import equipping, moving, pack_care
from inventory.services.keepers import spell_source
from inventory.services.pack import Pack


# A Struct is many times quicker to copy. The decorator lets `dataclasses.fields` and `replace` take it.
@dataclass(init=False, repr=False, eq=False, match_args=False)
class Row(Struct, kw_only=True):
    """Plain text where it can be, since templates are slow to format numbers."""

    id: str
    url: str
    name: str
    count: str  # empty for one
    rating: str  # "Attack +7, 1d8+4", "Defense 4"
    facts: str
    container: str
    value: str
    hp: int
    max_hp: int
    damaged: bool
    broken: bool
    hold_url: str
    can_equip: bool = False
    can_equip_off_hand: bool = False
    can_use: bool = False
    depth: int = 0
    warning: str = ""  # "Does not fit", "Out of reach"
    can_fetch: bool = False
    use_url: str = ""  # the keeper's, for an item that takes effect
    unidentified: bool = False
    truth: str = ""  # its true name and value, for the game master
    identify_url: str = ""
    wanted_by: str = ""
    own_wish: str = ""  # the id of the reader's inventory that wants it


def make_rows(
    pack: Pack, url: str, may_manage: bool, takers: Sequence[tuple[str, str]] = ()
) -> dict[Owned, Row]:
    """`takers` has the name and size of each one that the reader could take things for."""
    catalogue, attacks, size = pack.catalogue, pack.bearer.attacks, pack.keeper.size
    holds = {item.hold for item in pack.items if item.hold}
    hold_urls = dict(Hold.objects.filter(pk__in=holds).values_list("pk", "url")) if holds else {}
    second_weapon = bool(pack.in_slot(equipping.MAIN)) and equipping.off_hand_is_free(pack)
    held, left_behind = moving.weights_held(pack), qualities.out_of_reach(pack.items, catalogue)
    wearers = (("", size),) if size else tuple(takers)
    rows = {}
    for index, item in enumerate(pack.items):
        plain = remembered(catalogue.derived, _plain_row, catalogue, item, size, wearers)
        row = rows[item] = copy(plain.row)
        row.id, row.url = str(item.id), f"{url}items/{item.id}/"
        if index in attacks:
            row.rating = rating(item, catalogue, attacks[index])
        if held.get(item):
            row.facts = " · ".join(filter(None, [row.facts, f"holding {pounds(held[item])}"]))
        if item.container:
            row.container = item.container.name
        if item.hold:
            row.hold_url = hold_urls.get(item.hold, "")
        may_handle = may_manage and (not holds or pack.is_free(item))
        if item.secret and may_handle:
            row.identify_url = pack.keeper.identify_url()
        if index in left_behind:
            row.warning, row.can_fetch = "Out of reach", may_handle
        elif may_handle and not row.broken:
            row.can_use, row.can_equip = plain.can_use, plain.can_equip
            row.can_equip_off_hand = second_weapon and plain.fits_off_hand
            row.use_url = "" if plain.is_spent else pack.keeper.use_url(item)
    return rows


class _Plain(NamedTuple):
    """What a row says of the item itself, wherever it lies, and what one who is free to could do with it."""

    row: Row
    is_spent: bool
    can_use: bool
    can_equip: bool
    fits_off_hand: bool


def _plain_row(
    catalogue: Catalogue, gear: Gear, size: str | None, wearers: Sequence[tuple[str, str]]
) -> _Plain:
    item_type, charges = catalogue.type_of(gear), charges_left(gear, catalogue)
    hp, max_hp = qualities.hp_left(gear, catalogue), qualities.max_hp(gear, catalogue)
    warning = misfit(gear, catalogue, wearers)
    row = Row(
        id="",
        url="",
        name=gear.name,
        count=f"×{gear.quantity:,}" if gear.quantity > 1 else "",
        rating=rating(gear, catalogue),
        facts=" · ".join(_facts(gear, catalogue, size, say_size=bool(warning))),
        warning=warning,
        container="",
        value=value_in_words(gear, pricing.value_cp(gear, catalogue)),
        hp=hp,
        max_hp=max_hp,
        damaged=hp < max_hp,
        broken=gear.broken,
        hold_url="",
        unidentified=bool(gear.secret),
    )
    is_used_up = qualities.is_consumed(item_type) or qualities.is_ammunition(item_type)
    is_melee = item_type.is_weapon and "ranged" not in item_type.traits
    return _Plain(
        row,
        is_spent=charges == 0,
        can_use=is_used_up if charges is None else charges > 0,
        can_equip=bool(size and hands.slots_for(gear, catalogue)),
        fits_off_hand=bool(
            size and is_melee and hands.effort_for(gear, catalogue, size) in ("light", "one-handed")
        ),
    )


def value_in_words(gear: Gear, value_cp: int) -> str:
    return "value unknown" if gear.secret else format_cp(value_cp)


def truth_of(gear: Gear, catalogue: Catalogue) -> str:
    """For the game master alone."""
    true = true_item(gear)
    charges = charges_left(true, catalogue)
    facts = [true.name, format_cp(pricing.value_cp(true, catalogue))]
    return " · ".join(facts if charges is None else [*facts, counted(charges, "charge")])


def rating(gear: Gear, catalogue: Catalogue, attack: str | None = None) -> str:
    """A weapon's attack or a piece of armor's defense. `attack` is the bearer's own, if there is one."""
    row = catalogue.type_of(gear)
    if row.kind in ("armor", "shield", "helmet"):
        return "" if gear.secret else f"Defense {qualities.armor_values(gear, catalogue).bonus}"
    if not row.is_weapon:
        return ""
    own = f"Attack value {gear.attack}" if row.key in words.CREATED_TYPES else ""
    if attack:
        return f"{own}: {attack}" if own else f"Attack {attack}"
    dice = qualities.damage_dice(gear, catalogue)
    return ", ".join(filter(None, [own, dice and f"{dice} damage"]))


def misfit(gear: Gear, catalogue: Catalogue, wearers: Sequence[tuple[str, str]]) -> str:
    """Such as "Does not fit Pip". Each wearer is a name, which may be left empty, and a size."""
    names = [name for name, size in wearers if not hands.fits(gear, catalogue, size)]
    return f"Does not fit {listed(names, 'or')}".strip() if names else ""


def _facts(item: Gear, catalogue: Catalogue, size: str | None, *, say_size: bool) -> list[str]:
    facts = ["personal"] if item.rule else []
    if item.slot and size and hands.in_two_hands(item, catalogue, size):
        facts.append("in two hands")
    if (say_size or item.size != (size or "medium")) and size_matters(item, catalogue):
        facts.append(size_name(item))
    if (charges := charges_left(item, catalogue)) is not None:
        facts.append(counted(charges, "charge"))
    if item.spells:
        facts.append(counted(len(item.spells), "spell"))
    if not item.slot and (weight := qualities.weight_lb(item, catalogue)):
        facts.append(pounds(weight))
    return facts


class ItemDetails:
    def __init__(self, pack: Pack, item: Owned, row: Row) -> None:
        self.pack, self.item, self.row = pack, item, row
        self.type = pack.type_of(item)
        self.is_catalogued = item.type in pack.catalogue.types and item.type not in words.CREATED_TYPES
        self.spell_summary = spell_source().summary(item.spell) if item.spell else ""
        self.is_free = pack.is_free(item)
        self.can_upgrade = upgrades.can_upgrade(item, pack.catalogue)
        self.has_charges = charges_left(item, pack.catalogue) is not None
        self.repair_cp = pricing.repair_cp(item, pack.catalogue)
        self.repair_cost = format_cp(self.repair_cp)
        self.can_switch_grip = equipping.can_switch_grip(pack, item)
        self.in_two_hands = equipping.is_in_two_hands(pack, item)
        self.containers = [bag for bag in pack_care.containers_for(pack, item) if bag is not item.container]

    @property
    def other_slots(self) -> list[tuple[str, str]]:
        """The hands or fingers that it could go to."""
        if not self.row.can_equip:
            return []
        slots = hands.slots_for(self.item, self.pack.catalogue)
        if (
            len(slots) < 2
            or hands.effort_for(self.item, self.pack.catalogue, self.pack.keeper.size or "") == "two-handed"
        ):
            return []
        return [(slot, equipping.SLOT_NAMES[slot]) for slot in slots if slot != self.item.slot]

    @property
    def abilities(self) -> list[tuple[str, str]]:
        return crafts_of(self.item, self.pack.catalogue)

    @property
    def facts(self) -> list[tuple[str, str]]:
        return numbers_of(self.item, self.pack.catalogue, moving.weight_inside(self.pack, self.item))


def crafts_of(gear: Gear, catalogue: Catalogue) -> list[tuple[str, str]]:
    """The name and summary of its material and of each ability."""
    ends = qualities.ends(gear, catalogue)
    keys = dict.fromkeys(key for end in ends for key in qualities.abilities(end, catalogue))
    rows = [catalogue.materials.get(qualities.material(gear, catalogue))]
    return [(row.name, row.summary) for row in (*rows, *map(catalogue.abilities.get, keys)) if row]


def numbers_of(gear: Gear, catalogue: Catalogue, held_lb: float | None = None) -> list[tuple[str, str]]:
    """What an opened item lists, each with its label."""
    row = catalogue.type_of(gear)
    if gear.secret:
        return [("Weight", pounds(qualities.weight_lb(gear, catalogue)))]
    facts = [
        ("Price new", format_cp(pricing.price_cp(gear, catalogue))),
        ("Sells for", format_cp(pricing.sale_cp(gear, catalogue))),
        ("Weight", pounds(qualities.weight_lb(gear, catalogue))),
        ("Hardness", str(qualities.hardness(gear, catalogue))),
    ]
    if size_matters(gear, catalogue):
        facts.append(("Size", gear.size.title()))
    if row.armor_category:
        armor = qualities.armor_values(gear, catalogue)
        facts += [
            ("Max Dex", "any" if armor.max_dex is None else f"+{armor.max_dex}"),
            ("Check penalty", str(armor.check_penalty)),
            ("Spell failure", f"{armor.spell_failure}%"),
        ]
    if level := gear.caster_level or row.caster_level:
        facts.append(("Caster level", str(level)))
    if gear.spells:
        facts.append(("Pages", f"{gear.pages:,} of {row.pages:,}"))
        facts.append(("Spells", ", ".join(spell_source().names(gear.spells))))
    if row.capacity_lb:
        room = pounds(qualities.capacity_lb(gear, catalogue))
        facts.append(("Holds", room if held_lb is None else f"{pounds(held_lb)} of {room}"))
    return facts
