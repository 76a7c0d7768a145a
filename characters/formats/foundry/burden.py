"""Load and speed, both of which D35E rounds in a way of its own."""

import math
from dataclasses import dataclass

from characters.formats.foundry.gear import Carried
from characters.formats.foundry.writer import Writer, counted
from characters.rules.book import load as loads
from characters.rules.book import sizes
from characters.rules.sheet import Stat

_CATEGORIES = ("light", "medium", "heavy")
_MODES = ("land", "fly", "swim", "climb", "burrow")
_MANEUVERABILITIES = ("clumsy", "poor", "average", "good", "perfect")
_NEAREST_FIRST = sorted(range(-200, 201), key=abs)


@dataclass(frozen=True)
class Burden:
    """What D35E makes of armor and load together."""

    carried: Carried
    heavy_lb: float  # the most that is a heavy load

    @property
    def category(self) -> str:
        """For Dexterity and skills, a load exactly at a limit counts as the heavier one."""
        weight = self.carried.weight_lb
        limits = (self.heavy_lb // 3, math.floor(self.heavy_lb / 3 * 2))
        return _CATEGORIES[sum(weight >= limit for limit in limits) if weight else 0]

    @property
    def thirds(self) -> int:
        """For speed, how many thirds of a heavy load it passes: 3 or more is too much."""
        return sum(round(self.carried.weight_lb, 1) * 3 > self.heavy_lb * count for count in (1, 2, 3, 6))

    @property
    def check_penalty(self) -> int:
        worn = sum(piece.check_penalty for piece in self.carried.worn.values())
        return min(worn, loads.CHECK_PENALTY.get(self.category, 0))

    def capped(self, dexterity: int) -> int:
        caps = [loads.MAX_DEX.get(self.category), *(piece.max_dex for piece in self.carried.worn.values())]
        return min([dexterity, *(cap for cap in caps if cap is not None)])

    @property
    def slowing(self) -> int:
        """0 at full speed, 1 if slowed, and 2 if it also runs less far."""
        worn = [each.category for each in self.carried.worn.values() if each.category in _CATEGORIES]
        return max([min(self.thirds, 2), *map(_CATEGORIES.index, worn)])

    def speed(self, feet: int) -> int:
        if feet and self.thirds >= 3:
            return 5 if self.thirds == 3 else 0
        return feet // 2 + 5 * min(10, math.ceil(feet / 30)) if self.slowing else feet


def add_load(writer: Writer, carried: Carried) -> Burden:
    """The limits are moved by a few pounds where D35E would put this load on the other side of one."""
    sheet, strength = writer.sheet, writer.sheet.scores["str"]
    quadruped = (writer.body.shape or sheet.race.nature).quadruped
    spare = 10 if strength.absent or not strength.total else 0  # a paralyzed body is not crushed by its pack
    usual = (
        loads.load_limits(spare or strength.total, "medium")[2]
        * (sizes.CARRYING_ON_FOUR_LEGS if quadruped else sizes.CARRYING)[sheet.size]
    )
    wanted = (*_CATEGORIES, "overloaded").index(sheet.load.category)
    tries = (
        Burden(carried, usual * math.ceil(max(1, sheet.load.limits[2] + more) / usual * 1e6) / 1e6)
        for more in _NEAREST_FIRST
    )
    fitting = (
        each
        for each in tries
        if each.category == _CATEGORIES[min(wanted, 2)] and min(each.thirds, 3) == wanted
    )
    burden = next(fitting, Burden(carried, usual))
    writer.put("abilities.str.carryBonus", spare)
    writer.put("abilities.str.carryMultiplier", round(burden.heavy_lb / usual, 6))
    writer.put("attributes.quadruped", quadruped)
    writer.put(
        "attributes.encumbrance",
        {
            "level": _CATEGORIES.index(burden.category),
            "levels": dict(zip(_CATEGORIES, sheet.load.limits, strict=True)),
            "carriedWeight": round(carried.weight_lb, 1),
        },
    )
    writer.put("attributes.acp.total", -burden.check_penalty)
    return burden


def _add_speed(writer: Writer, burden: Burden, mode: str, stat: Stat) -> None:
    own, target = stat.parts[0], ("speed", f"{mode}Speed")
    base = own.value if mode == "land" or own.origin == "race" else 0
    parts = [part for part in counted(stat) if not (base and part is own)]
    writer.send(target, (part for part in parts if part.value > 0 or part.source not in burden.carried.worn))
    feet = base + writer.sent(target)
    fitting = (
        more for more in _NEAREST_FIRST if feet + more >= 0 and burden.speed(feet + more) == stat.total
    )
    if (more := next(fitting, None)) is not None:
        writer.adjust(target, more)
    elif stat.total:
        writer.adjust(target, stat.total, "replace")
    else:
        writer.adjust(target, -feet)
    writer.put(f"attributes.speed.{mode}", {"base": base, "total": stat.total})
    if base and mode in ("climb", "swim"):
        writer.expect(("skill", "skill.clm" if mode == "climb" else "skill.swm"), "racial", 8)


def add_speeds(writer: Writer, burden: Burden) -> None:
    sheet = writer.sheet
    if "steady-speed" in sheet.flags and not writer.body.shape:
        writer.flag("mediumArmorFullSpeed", "heavyArmorFullSpeed", "noEncumbrance")
        burden = Burden(Carried(), burden.heavy_lb)
    _add_speed(writer, burden, "land", sheet.speed)
    writer.put("attributes.speed.land.run", sheet.run.total)
    if sheet.speed.total and sheet.run.total:
        times = 3 if burden.slowing == 2 else 4
        writer.adjust(("speed", "runSpeedMultiplierModifier"), sheet.run.total // sheet.speed.total - times)
    for each in sheet.modes:
        if each.mode in _MODES:
            _add_speed(writer, burden, each.mode, each.speed)
        if each.mode == "fly" and each.remark in _MANEUVERABILITIES:
            writer.put("attributes.speed.fly.maneuverability", each.remark)
