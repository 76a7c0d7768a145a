"""Speed in every mode of movement, and running."""

from characters.rules.book import creature_notation, sizes
from characters.rules.book.names import plain
from characters.rules.effects.modifiers import Row
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.numbers.actions import why_forbidden
from characters.rules.numbers.body import Body
from characters.rules.sheet import Movement, Part, Stat


def reduced(speed: int) -> int:
    """In medium or heavy armor, or under such a load: two thirds, rounded up to 5 feet."""
    return -(-speed * 2 // 15) * 5


def _burdens(body: Body) -> list[tuple[str, str]]:
    armor = body.outfit.armor
    burdens = [(armor.gear.name, "item")] if armor and armor.values.category != "light" else []
    return burdens + ([(body.load_name, "load")] if body.load.category != "light" else [])


def _cut(stat: Stat, source: str, origin: str, to: int, reason: str = "") -> None:
    part = Part(source, origin, "untyped", to - stat.total)
    stat.parts.append(switched_off(part, reason) if reason else part)
    stat.total = stat.total if reason else to


def _burden(body: Body, stat: Stat) -> None:
    steady = "" if body.shape else body.modifiers.flag_source("steady-speed")
    for burden, origin in _burdens(body)[:1]:
        _cut(stat, burden, origin, min(stat.total, reduced(stat.total)), steady and f"{steady} ignores it")


def _quickened(body: Body, own: Part, *targets: str) -> tuple[Stat, list[Row]]:
    """A speed with all that adds to it, and the rows that scale it."""
    parts = [own]
    scaled = body.modifiers.in_force("multiply", *targets)
    for source, effect in scaled:
        if effect.amount > 100:
            # A barbarian's fast movement is part of the speed that haste can double.
            bonuses = body.modifiers.stat([], *targets).parts
            usual = own.value + sum(part.value for part in bonuses if part.applies and part.type == "untyped")
            gain = max(usual, 0) * (effect.amount - 100) // 100
            parts.append(
                Part(source.name, source.origin, effect.bonus_type, min(gain, effect.maximum or gain))
            )
    return body.modifiers.stat(parts, *targets), scaled


def _slowed(body: Body, stat: Stat, scaled: list[Row]) -> Stat:
    if stat.total < 0:
        _cut(stat, "Speed stops at 0", "base", 0)
    for source, effect in scaled:
        if effect.amount < 100:
            _cut(stat, source.name, source.origin, stat.total * max(effect.amount, 0) // 500 * 5)
    for part in body.modifiers.stat([], "top-speed").parts:
        if part.applies and 0 < part.value < stat.total:
            _cut(stat, part.source, part.origin, part.value)
    if body.load.category == "overloaded" and stat.total > 5:
        _cut(stat, body.load_name, "load", 5)
    if stat.total and body.modifiers.flag("no-moving"):
        _cut(stat, body.modifiers.flag_source("no-moving"), "condition", 0)
    return stat


def speed(body: Body) -> Stat:
    own = body.shape or body.race
    base = Part(own.name, "condition" if body.shape else "race", "untyped", own.speed)
    if not own.speed:
        return stack([base])  # nothing makes a shark walk
    stat, scaled = _quickened(body, base, "speed", "speeds")
    _burden(body, stat)
    return _slowed(body, stat, scaled)


def other_modes(body: Body) -> list[Movement]:
    """Flying, swimming and the like, each from its fastest source."""
    fastest: dict[str, tuple[Part, str]] = {}
    if body.shape:
        for mode, (feet, remark) in creature_notation.speeds(body.shape.other_speeds).items():
            fastest[mode] = (Part(body.shape.name, "condition", "untyped", feet), remark)
    for key in body.modifiers.qualifiers("movement"):
        part, mode = body.modifiers.best_part(f"movement:{key}"), plain(key)
        if part and part.value > (fastest[mode][0].value if mode in fastest else 0):
            is_own_flight = mode == "fly" and part.origin == "race"
            fastest[mode] = (part, body.race.nature.maneuverability if is_own_flight else "")
    for key, source in body.modifiers.grants.get("movement", ()):
        on_land = body.modifiers.stat([Part("", "", "untyped", body.race.speed)], "speed").total
        if not body.shape and on_land > (fastest[plain(key)][0].value if plain(key) in fastest else 0):
            fastest[plain(key)] = (Part(source.name, source.origin, "untyped", on_land), "")
    return [Movement(mode, _mode_speed(body, mode, part), remark) for mode, (part, remark) in fastest.items()]


def _mode_speed(body: Body, mode: str, own: Part) -> Stat:
    """Armor and load slow a creature's own wings and fins as they do its legs."""
    stat, scaled = _quickened(body, own, "speeds", f"speeds:{mode}")
    if own.origin == "race":
        _burden(body, stat)
        if mode == "fly" and body.load.category != "light":
            stat.notes.append("Cannot fly with more than a light load")
    return _slowed(body, stat, scaled)


def space_and_reach(body: Body) -> tuple[float, int]:
    nature = body.race.nature
    creature = body.shape or (nature.animal if nature.form == "animal" else nature.creature)
    reaches = sizes.LONG_REACH_FT if creature and not creature.tall else sizes.TALL_REACH_FT
    space, reach = sizes.SPACE_FT[body.size], reaches[body.size]
    if creature is None:
        return space, reach
    # An unusual reach keeps its lead over the usual one as the creature grows or shrinks.
    if creature.reach_ft is not None:
        reach = max(0, reach + creature.reach_ft - reaches[creature.size])
    return space if creature.space_ft is None or body.size != creature.size else creature.space_ft, reach


def movement_lines(body: Body, modes: list[Movement]) -> list[str]:
    """Where a creature's row words a speed in some other way, it is shown as written."""
    written = body.shape.other_speeds.split(",") if body.shape else []
    unread = [entry.strip() for entry in written if entry.strip() and not creature_notation.speeds(entry)]
    return [*map(str, modes), *unread]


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
    reason = why_forbidden(body, "run")
    stat = stack([switched_off(part, reason) for part in parts] if reason else parts)
    if stat.total < 0:
        _cut(stat, "Speed stops at 0", "base", 0)
    return stat
