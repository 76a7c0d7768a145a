"""An item while it is in an inventory, and how it is written down."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from itertools import compress, repeat
from operator import attrgetter, ne
from typing import Any

from inventory.goods.gear import Gear, Secret, WeaponEnd

FIELDS = tuple(field.name for field in fields(Gear))
PLACE = ("id", "slot", "inside")
COLUMNS = ("type", "name", "quantity", "hp")
DETAILS = {field.name: field.default for field in fields(Gear) if field.name not in PLACE + COLUMNS}
LISTS = ("abilities", "spells")  # tuples here, and lists in JSON

field_values = attrgetter(*FIELDS)
_detail_values = attrgetter(*DETAILS)


def _copy(gear: Gear, **changes: Any) -> dict[str, Any]:
    return dict(zip(FIELDS, field_values(gear), strict=True), **changes)


def changed(gear: Gear, **changes: Any) -> Gear:
    """A plain copy, made in a fraction of the time that `dataclasses.replace` takes."""
    return Gear(**_copy(gear, **changes))


@dataclass(slots=True, kw_only=True, eq=False)
class Owned(Gear):
    """Points to its container instead of counting to it, so items can come and go around it."""

    position: int = 0
    container: "Owned | None" = None
    hold: int | None = None  # the Hold that keeps it on the table

    # Two daggers that are alike are still two daggers.
    __eq__ = object.__eq__
    __hash__ = object.__hash__

    @classmethod
    def of(cls, gear: Gear) -> "Owned":
        """A new item like `gear`, loose in the pack."""
        return cls(**_copy(gear, id=None, slot=None, inside=None))

    def containers(self) -> list["Owned"]:
        """Everything it is inside of, from the inside out."""
        found = []
        outer = self.container
        while outer:
            found.append(outer)
            outer = outer.container
        return found


def as_gear(items: Sequence[Owned]) -> list[Gear]:
    """Plain copies. One whose container is not among them is loose."""
    indexes: dict[Owned | None, int] = {item: index for index, item in enumerate(items)}
    copies = []
    for item in items:
        gear = object.__new__(Gear)  # a call with three dozen keywords takes nearly twice as long
        list(map(setattr, repeat(gear), FIELDS, field_values(item)))
        gear.inside = indexes.get(item.container)
        copies.append(gear)
    return copies


def write_details(gear: Gear) -> dict[str, Any]:
    """Whatever has no column of its own and is not the default, as it reads back from JSON."""
    values = _detail_values(gear)
    details = dict(compress(zip(DETAILS, values, strict=True), map(ne, values, DETAILS.values())))
    for name in LISTS:
        if name in details:
            details[name] = list(details[name])
    if gear.other_end:
        details["other_end"] = asdict(gear.other_end) | {"abilities": list(gear.other_end.abilities)}
    if gear.secret:
        details["secret"] = asdict(gear.secret) | {"baffled": list(gear.secret.baffled)}
    return details


def read_details(details: dict[str, Any]) -> dict[str, Any]:
    values = dict(details)
    for name in LISTS:
        if name in values:
            values[name] = tuple(values[name])
    if end := values.get("other_end"):
        values["other_end"] = WeaponEnd(**end | {"abilities": tuple(end["abilities"])})
    if secret := values.get("secret"):
        values["secret"] = Secret(**secret | {"baffled": tuple(secret["baffled"])})
    return values
