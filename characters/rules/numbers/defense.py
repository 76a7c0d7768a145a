"""Armor Class, saves and hit points."""

from characters.rules.book import load as loads
from characters.rules.book import sizes
from characters.rules.book.bond import Bond
from characters.rules.book.layering import form_changes
from characters.rules.book.variants import HIT_POINTS
from characters.rules.book.words import MAX_LEVEL, SAVES
from characters.rules.build import PlayState
from characters.rules.effects.gather import item_sources
from characters.rules.effects.outfit import Outfit, Piece
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.levels.makeup import hit_dice_of
from characters.rules.numbers.body import Body
from characters.rules.sheet import Health, Part, Stat
from inventory.goods.qualities import enhancement

NOT_AGAINST_TOUCH = frozenset(
    {"armor", "shield", "helmet", "natural", "natural-enhancement", "natural-increase"}
)
_NATURAL = ("natural", "natural-enhancement")
DEAD_AT = -10


def _worn_parts(body: Body) -> list[Part]:
    outfit = Outfit(body.book.catalogue, body.loadout.items, body.race.size) if body.melded else body.outfit
    worn = (("helmet", outfit.helmet), ("armor", outfit.armor), ("shield", outfit.shield))
    return [
        Part(piece.gear.name, "item", kind, piece.values.bonus, slot=piece.gear.slot or "")
        for kind, piece in worn
        if piece and piece.values.bonus and (not body.melded or _guards_in_shape(body, piece))
    ]


def _guards_in_shape(body: Body, piece: Piece) -> bool:
    sources = item_sources(body.book, piece.gear)
    return any(effect.target == "flag:guards-in-shape" for source in sources for effect in source.effects)


def _enhanced_parts(body: Body) -> list[Part]:
    """A spell's enhancement takes the place of the piece's own. Plain clothes count as armor of +0."""
    parts = []
    for kind, piece in (("armor", body.outfit.armor), ("shield", body.outfit.shield)):
        if f"enhancement:{kind}" in body.modifiers.rows and (piece or kind == "armor"):
            plain = piece.values.bonus - enhancement(piece.gear, body.book.catalogue) if piece else 0
            on = f" on {piece.gear.name}" if piece else ""
            parts += [
                Part(part.source + on, part.origin, kind, plain + part.value)
                for part in body.modifiers.stat([], f"enhancement:{kind}").parts
                if part.applies
            ]
    return parts


def _unless_useless(body: Body, worn: Part) -> Part:
    """Before stacking, so that armor or a shield of force takes its place."""
    source = body.modifiers.flag_source("no-shield" if worn.type == "shield" else "no-armor")
    return switched_off(worn, f"{source} makes it useless") if source else worn


def _dexterity_parts(body: Body) -> list[Part]:
    dexterity = body.ability_part("dex")
    caps = [
        (piece.values.max_dex, piece.gear.name, "item")
        for piece in body.outfit.pieces
        if piece.values.max_dex is not None
    ]
    if body.load.category in loads.MAX_DEX:
        caps.append((loads.MAX_DEX[body.load.category], body.load_name, "load"))
    cap, source, origin = min(caps, default=(dexterity.value, "", ""))
    if dexterity.value <= cap:
        return [dexterity]
    reason = f"{source} limits the Dexterity bonus to {cap:+d}"
    lost = Part("Dexterity above the limit", origin, "untyped", dexterity.value - cap, False, reason)
    dexterity.value = cap
    return [dexterity, lost]


def _needs_agility(part: Part) -> bool:
    return part.value > 0 and (part.type == "dodge" or part.origin == "ability")


def _without(stat: Stat, lost: list[bool], reason: str) -> Stat:
    parts = [
        switched_off(part, reason) if gone and part.applies else part
        for part, gone in zip(stat.parts, lost, strict=True)
    ]
    return Stat(sum([part.value for part in parts if part.applies]), parts, stat.notes)


def armor_classes(body: Body) -> tuple[Stat, Stat, Stat]:
    """Normal, touch and flat-footed."""
    worn = [_unless_useless(body, part) for part in (*_worn_parts(body), *_enhanced_parts(body))]
    parts = [Part("Base", "base", "untyped", 10), *worn]
    parts += _dexterity_parts(body) + body.size_parts(sizes.ATTACK_AND_AC)
    if body.shape and body.shape.natural_armor:
        parts.append(Part(body.shape.name, "condition", "natural", body.shape.natural_armor))
    if source := body.modifiers.flag("incorporeal") and body.modifiers.flag_source("incorporeal"):
        parts.append(Part(f"{source}: Charisma", "race", "deflection", max(1, body.scores["cha"].modifier)))
    ac = body.modifiers.stat(parts, "ac")
    if source := body.modifiers.flag_source("no-armor"):
        ac = _without(ac, [part.type in _NATURAL for part in ac.parts], f"{source} makes it useless")
    agile = [_needs_agility(part) for part in ac.parts]
    modifiers = body.modifiers
    cause = modifiers.causes.get("no-dex") or ("overloaded" if body.load.category == "overloaded" else "")
    if cause:
        ac = _without(ac, agile, f"lost while {cause}")
        ac.notes = modifiers.notes("ac", ["dodge"])
    if modifiers.flag("helpless"):
        ac.notes = [*ac.notes, f"-4 against melee attacks ({modifiers.flag_source('helpless')})"]
    touch = _without(ac, [part.type in NOT_AGAINST_TOUCH for part in ac.parts], "a touch ignores it")
    touch.notes = _notes_without(body, ac, NOT_AGAINST_TOUCH)
    if modifiers.flag("uncanny-dodge") and not cause:
        kept = f"Keeps the Dexterity bonus ({modifiers.flag_source('uncanny-dodge')})"
        return ac, touch, Stat(ac.total, ac.parts, [*ac.notes, kept])
    flat_footed = _without(ac, agile, "lost when flat-footed")
    flat_footed.notes = _notes_without(body, ac, frozenset({"dodge"}))
    return ac, touch, flat_footed


def _notes_without(body: Body, ac: Stat, bonus_types: frozenset[str]) -> list[str]:
    if not ac.notes:
        return []
    gone = set(body.modifiers.notes("ac", ())) - set(body.modifiers.notes("ac", bonus_types))
    return [note for note in ac.notes if note not in gone]


def total_defense(body: Body, ac: Stat) -> Stat:
    """Helmet, chestpiece and shield. A robe's armor bonus is its wearer's chestpiece share."""
    worn = {"helmet", "chestpiece", "off-hand"} & body.outfit.slots.keys()
    shares = (part for part in ac.parts if part.slot in worn and part.type in ("helmet", "armor", "shield"))
    return stack([Part(part.source, part.origin, part.type, part.value) for part in shares])


def spell_failure(body: Body) -> Stat:
    pieces = (piece for piece in body.outfit.pieces if piece.values.spell_failure)
    worn = [Part(piece.gear.name, "item", "untyped", piece.values.spell_failure) for piece in pieces]
    return body.modifiers.stat(worn, "spell-failure")


def class_parts(body: Body, column: str) -> list[Part]:
    """One part for each class, from a column of its level table."""
    classes, levels, nature = body.book.classes, body.standing.class_levels, body.standing.nature
    if column in nature.lent_bases:
        name = "Master's base save" if column in SAVES else "Master's base attack"
        return [Part(name, "class", "untyped", nature.bases[column])]
    parts = [
        Part(f"{classes[key].name} {levels[key]}", "class", "untyped", share)
        for key, share in body.standing.class_shares(column).items()
    ]
    if change := body.standing.fractional_change(column):
        parts.append(Part("Fractional bonuses (variant)", "class", "untyped", change))
    return parts


def base_attack(body: Body) -> Stat:
    parts = class_parts(body, "base_attack")
    if raised := body.base_attack - body.standing.base_attack:
        parts.append(Part(body.modifiers.flag_source("full-base-attack"), "condition", "untyped", raised))
    return stack(parts)


def save(body: Body, name: str) -> Stat:
    return body.modifiers.stat([*class_parts(body, name), body.ability_part(SAVES[name])], "saves", name)


def lent_hit_points(bond: Bond) -> Stat:
    return stack([Part("Half its master's", "base", "untyped", max(1, bond.hp // 2))])


def hit_points(body: Body) -> Stat:
    if (bond := body.build.bond) and bond.hp:
        return lent_hit_points(bond)
    # A change of shape leaves hit points as they were.
    bonus = (body.score("con", shaped=False) if body.shape else body.scores["con"]).modifier
    nature, dice = body.standing.nature, hit_dice_of(body.book, body.race, body.build)
    # In every form, an animal's dice go by its Constitution as the animal, and the rest by its own.
    hardier = form_changes(nature.animal).get("con", 0) // 2 if nature.animal else 0
    bonus -= hardier if nature.form else 0
    fixed = body.build.variants.hit_points
    rule = "" if fixed == "rolled" else f"; variant: {HIT_POINTS[fixed].lower()}"
    listed = ", ".join(map(str, dice)) if len(dice) <= MAX_LEVEL else f"{len(dice)} of them"
    parts = [Part(f"Hit dice ({listed}{rule})", "class", "untyped", sum(dice))]
    if "con" not in body.standing.nature.missing:
        parts.append(
            Part(f"Constitution ({bonus:+d} × {len(dice)})", "ability", "untyped", bonus * len(dice))
        )
        if nature.animal and hardier and (count := body.standing.class_levels.get(nature.animal_class)):
            name = f"Constitution as {nature.animal.name} ({hardier:+d} × {count})"
            parts.append(Part(name, "ability", "untyped", hardier * count))
    else:
        bonus = 0
    if raised := sum([1 - die - bonus for die in dice if die + bonus < 1]):
        parts.append(Part("At least 1 a level", "base", "untyped", raised))
    return body.modifiers.stat(parts, "hp")


def health(full: int, constitution: int, play: PlayState) -> Health:
    current = full - play.damage
    standing_on = current + play.temporary_hp
    if current <= DEAD_AT or constitution <= 0:
        state = "dead"
    elif standing_on < 0:
        state = "dying"
    elif play.nonlethal > standing_on:
        state = "unconscious"
    elif standing_on == 0:
        state = "disabled"
    else:
        state = "staggered" if play.nonlethal == standing_on else ""
    return Health(current=current, temporary=play.temporary_hp, nonlethal=play.nonlethal, state=state)
