"""Speed and running."""

from characters.rules.effects.stacking import stack, switched_off
from characters.rules.numbers.body import Body
from characters.rules.sheet import Part, Stat


def reduced(speed: int) -> int:
    """In medium or heavy armor, or under such a load: two thirds, rounded up to 5 feet."""
    return -(-speed * 2 // 15) * 5


def _burdens(body: Body) -> list[tuple[str, str]]:
    armor = body.outfit.armor
    burdens = [(armor.gear.name, "item")] if armor and armor.values.category != "light" else []
    return burdens + ([(body.load_name, "load")] if body.load.category != "light" else [])


def speed(body: Body) -> Stat:
    own = body.shape or body.race
    parts = [Part(own.name, "condition" if body.shape else "race", "untyped", own.speed)]
    scaled = body.modifiers.in_force("multiply", "speed")
    for source, effect in scaled:
        if effect.amount > 100:
            # A barbarian's fast movement is part of the speed that haste can double.
            bonuses = body.modifiers.stat([], "speed").parts
            usual = own.speed + sum(part.value for part in bonuses if part.applies and part.type == "untyped")
            gain = usual * (effect.amount - 100) // 100
            parts.append(
                Part(source.name, source.origin, effect.bonus_type, min(gain, effect.maximum or gain))
            )
    stat = body.modifiers.stat(parts, "speed")

    def cut(source: str, origin: str, to: int, reason: str = "") -> None:
        part = Part(source, origin, "untyped", to - stat.total)
        stat.parts.append(switched_off(part, reason) if reason else part)
        stat.total = stat.total if reason else to

    steady = "" if body.shape else body.modifiers.flag_source("steady-speed")
    for burden, origin in _burdens(body)[:1]:
        cut(burden, origin, min(stat.total, reduced(stat.total)), steady and f"{steady} ignores it")
    for source, effect in scaled:
        if effect.amount < 100:
            cut(source.name, source.origin, stat.total * max(effect.amount, 0) // 500 * 5)
    if body.load.category == "overloaded" and stat.total > 5:
        cut(body.load_name, "load", 5)
    if stat.total < 0:
        cut("Speed stops at 0", "base", 0)
    return stat


def run(body: Body, feet: int) -> Stat:
    parts = [Part(f"Speed {feet} × 4", "base", "untyped", feet * 4)]
    armor = body.outfit.armor
    if armor and armor.values.category == "heavy":
        parts.append(Part(f"{armor.gear.name} (× 3)", "item", "untyped", -feet))
    elif "heavy-load" in body.modifiers.tags:
        parts.append(Part(f"{body.load_name} (× 3)", "load", "untyped", -feet))
    for part in body.modifiers.stat([], "run").parts:
        part.value *= feet
        parts.append(part)
    cause = (
        "overloaded" if body.load.category == "overloaded" else body.modifiers.flag_source("no-run").lower()
    )
    return stack([switched_off(part, f"no running while {cause}") for part in parts] if cause else parts)
