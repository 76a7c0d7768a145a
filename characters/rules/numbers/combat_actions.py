"""A combat action with one character's numbers. Worked out when it is opened, so a sheet pays nothing."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from characters.rules.book import sizes
from characters.rules.book.action_tables import PROVOKES, TAKES, ActionNumber, CombatAction, difficulty
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.effects.gather import item_sources
from characters.rules.effects.modifiers import Row
from characters.rules.effects.stacking import stack
from characters.rules.levels.replay import Replay
from characters.rules.numbers import defense, movement
from characters.rules.numbers.actions import why_forbidden
from characters.rules.numbers.attacks import attack_lines
from characters.rules.numbers.bars import why_barred
from characters.rules.numbers.body import Body
from characters.rules.numbers.grip import Strike
from characters.rules.numbers.odds import needs_on_die, with_special_bonuses
from characters.rules.numbers.settling import settled_body
from characters.rules.numbers.skills import skill_lines
from characters.rules.numbers.strike import resolve
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Attack, Part, Stat
from inventory.goods.catalogue import ItemType
from inventory.goods.gear import Gear
from inventory.goods.hands import effort_for

_FLASK = ItemType(key="flask", name="Flask", effort="light", damage="1d6", traits=("ranged", "thrown"))
_GRIPS = {"light": ("Light weapon", -4), "two-handed": ("Two-handed weapon", 4)}
_ATTACKS = ("melee", "melee-or-unarmed", "unarmed", "thrown")
_DAMAGE = ("damage", "unarmed-damage", "critical")
_UNITS = {"ac": "", "count": "", "speed": " ft", "double-speed": " ft", "run": " ft"}  # these are not rolled
# By the time that an action takes: the flag that leaves too little of it.
_TOO_LONG = {"standard": "no-standard", "attack": "no-standard", "full-round": "no-full-round"}


@dataclass(slots=True, kw_only=True)
class NumberLine:
    key: str  # names it for a roll
    row: ActionNumber
    label: str
    stat: Stat
    shown: str
    remarks: list[str]
    aim: str = ""  # the DC, or the other side's roll
    barred: str = ""
    dice: str = ""  # what is rolled; empty if nothing is
    times: int = 1  # a critical hit rolls damage more than once
    extra_damage: tuple[str, ...] = ()


@dataclass(slots=True, kw_only=True)
class ActionView:
    action: CombatAction
    takes: str
    provokes: str
    forbidden: str
    lines: list[NumberLine]


def body_of(book: Rulebook, data: CharacterData) -> Body:
    book = book_for(book, data)
    return settled_body(book, data, Replay(book, data.build).standing)


def switched_on(data: CharacterData, key: str, amount: int = 0) -> CharacterData:
    return replace(data, play=replace(data.play, active={key: amount} | data.play.active))


def _granter(body: Body, target: str, action: CombatAction) -> str:
    return next(
        (source.name for key, source in body.modifiers.grants.get(target, ()) if key == action.key), ""
    )


def _takes(body: Body, action: CombatAction) -> tuple[str, str]:
    """A key of TAKES, and the same in words."""
    for time in ("free", "move"):
        if source := _granter(body, f"{time}-action", action):
            return time, f"{TAKES[time]} ({source})"
    return action.takes, TAKES[action.takes]


def _provokes(body: Body, action: CombatAction) -> str:
    source = _granter(body, "unprovoked", action)
    if not source or action.provokes == "no":
        return PROVOKES[action.provokes]
    return f"No ({source})" if action.provokes == "target" else f"From others, but not your target ({source})"


def _forbidden(body: Body, action: CombatAction, takes: str) -> str:
    if reason := why_forbidden(body, "act") or (action.needs and why_forbidden(body, action.needs)):
        return reason
    # A double move has a short form for whoever has only one action.
    if takes == "full-round" and any(row.basis == "double-speed" for row in action.numbers):
        takes = "standard"
    if cause := body.modifiers.causes.get(_TOO_LONG.get(takes, "")):
        return f"no time for it while {cause}"
    return why_barred(body.modifiers, "action", [action.key])


def _gear(body: Body, attack: Attack) -> Gear | None:
    return None if attack.index is None else body.loadout.items[attack.index]


def _weapon_rows(body: Body, gear: Gear | None, target: str) -> list[Row]:
    """A weapon without such rows of its own has those of the one that it counts as."""
    if gear is None:
        return []
    model = Gear(type=body.book.catalogue.type_of(gear).counts_as or gear.type, name=gear.name)
    for each in (gear, model):
        sources = item_sources(body.book, each)
        if rows := [(by, effect) for by in sources for effect in by.effects if effect.target == target]:
            return rows
    return []


def _is_made_for(body: Body, attack: Attack, action: CombatAction) -> bool:
    return bool(_weapon_rows(body, _gear(body, attack), f"made-for:{action.key}"))


def _weapons(body: Body, action: CombatAction, basis: str) -> list[Attack]:
    if basis == "thrown":
        gear = Gear(type=_FLASK.key, name=_FLASK.name, size=body.own_size)
        throw = Strike(gear=gear, weapon=_FLASK, index=None, wielded=False, effort="light", ranged=True)
        return [resolve(body, throw)]
    plain = [attack for attack in attack_lines(body) if not attack.mode]
    bare = [attack for attack in plain if attack.index is None][:1]
    held = [attack for attack in plain if attack.wielded and attack.index is not None]
    melee = [attack for attack in held if not attack.ranged]
    return {
        "melee-or-unarmed": melee + bare,
        "unarmed": [attack for attack in held if _is_made_for(body, attack, action)] + bare,
        "unarmed-damage": bare,
        "critical": held or bare,
    }.get(basis, melee or bare)


def _one_swing(body: Body, row: ActionNumber, attack: Attack) -> Stat:
    """A single attack takes no penalty for a second weapon."""
    penalty = ("base", attack.two_weapon_penalty)
    parts = [part for part in attack.attack.parts if not penalty[1] or (part.origin, part.value) != penalty]
    gear = _gear(body, attack)
    effort = effort_for(gear, body.book.catalogue, body.race.size) if gear else "light"
    if row.grip_counts and effort in _GRIPS:
        parts.append(Part(_GRIPS[effort][0], "item", "untyped", _GRIPS[effort][1]))
    return stack([*map(replace, parts)], attack.attack.notes)


def _own_number(body: Body, row: ActionNumber) -> tuple[Stat, str]:
    """One that needs no weapon, and why it is barred."""
    speed = movement.speed(body)
    match row.basis:
        case "strength" | "constitution":
            return body.check(row.basis[:3]), ""
        case "strength-or-dexterity":
            return body.check(max("str", "dex", key=body.modifiers.ability_modifiers.__getitem__)), ""
        case "skill" if line := skill_lines(body, speed.total).get(row.skill):
            return line.stat, line.barred
        case "grapple":
            return body.grapple(), ""
        case "fort" | "ref":
            return defense.save(body, row.basis), ""
        case "ac":
            return defense.armor_classes(body)[0], ""
        case "speed":
            return speed, ""
        case "double-speed" if body.modifiers.flag("no-full-round"):
            return speed, ""
        case "double-speed":
            return stack([Part(f"Speed {speed.total} × 2", "base", "untyped", speed.total * 2)]), ""
        case "run":
            return movement.run(body, speed.total), ""
    return stack([]), ""


def _finished(body: Body, row: ActionNumber, stat: Stat, gear: Gear | None = None) -> Stat:
    parts = list(stat.parts)
    if row.amount:
        parts.append(Part(row.label, "base", "untyped", row.amount))
    if row.size_counts:
        parts += body.size_parts(sizes.GRAPPLE)
    if row.legs_count and body.shape and body.shape.quadruped:
        parts.append(Part("Four legs", "condition", "untyped", 4))
    if row.base_attack_counts:
        parts.append(Part("Base attack", "class", "untyped", body.base_attack))
    own = _weapon_rows(body, gear, f"weapon-check:{row.check_key}")
    return with_special_bonuses(body.modifiers, Stat(0, parts, stat.notes), row.check_key, own)


def _line(key: str, row: ActionNumber, label: str, stat: Stat, barred: str) -> NumberLine:
    if row.basis in _UNITS:
        shown = f"{stat.total}{_UNITS[row.basis]}"
        return NumberLine(key=key, row=row, label=label, stat=stat, shown=shown, remarks=[])
    needs = barred or needs_on_die(row, stat.total, naturals=row.basis in (*_ATTACKS, "fort", "ref"))
    aim = difficulty(row).replace("DC", "AC", 1) if row.basis in _ATTACKS else difficulty(row)
    remarks = [remark for remark in (aim, needs) if remark]
    line = NumberLine(key=key, row=row, label=label, stat=stat, shown=f"{stat.total:+d}", remarks=remarks)
    return replace(line, aim=aim, barred=barred, dice="d20")


def _damage_line(key: str, row: ActionNumber, label: str, attack: Attack) -> NumberLine:
    times = attack.multiplier if row.basis == "critical" else 1
    return NumberLine(
        key=key,
        row=row,
        label=label,
        stat=attack.damage_bonus,
        shown=f"{times} × ({attack.damage})" if times > 1 else attack.damage,
        remarks=[*filter(None, [attack.damage_type]), *(f"plus {extra}" for extra in attack.extra_damage)],
        barred=attack.barred,
        dice=attack.dice,
        times=times,
        extra_damage=tuple(attack.extra_damage),
    )


def _lines(body: Body, action: CombatAction) -> Iterator[NumberLine]:
    for place, row in enumerate(action.numbers):
        key = f"action:{action.key}:{place}"
        if row.basis not in (*_ATTACKS, *_DAMAGE):
            stat, barred = _own_number(body, row)
            yield _line(key, row, row.label, _finished(body, row, stat), barred)
            continue
        for attack in _weapons(body, action, row.basis):
            named, label = f"{key}:{attack.item}", f"{row.label}: {attack.item}"
            if row.basis in _DAMAGE:
                yield _damage_line(named, row, label, attack)
                continue
            stat = _finished(body, row, _one_swing(body, row, attack), _gear(body, attack))
            line = _line(named, row, label, stat, attack.barred)
            if _is_made_for(body, attack, action):
                line.remarks.append("does not provoke")
            yield line


def action_view(book: Rulebook, data: CharacterData, action: CombatAction) -> ActionView:
    body = body_of(book, data)
    takes, in_words = _takes(body, action)
    doing = settled_body(book, switched_on(data, action.switch), body.standing) if action.switch else body
    return ActionView(
        action=action,
        takes=in_words,
        provokes=_provokes(body, action),
        # Total defense forbids attacks, and must not be taken to forbid itself.
        forbidden="" if action.switch in data.play.active else _forbidden(body, action, takes),
        lines=list(_lines(doing, action)),
    )
