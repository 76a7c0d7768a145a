"""The stat blocks of familiars, animal companions and mounts, at their master's level."""

from collections import Counter
from dataclasses import dataclass, replace

from characters.rules.book.names import feat_name
from characters.rules.book.progressions import base_attack, base_save
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import CompanionLevel, Creature
from characters.rules.book.words import COMPANION_KINDS, SAVES, modifier
from characters.rules.numbers.companion_numbers import CompanionNumbers, attack_key
from characters.rules.sheet import CompanionBlock, Sheet
from inventory.goods.phrases import counted


@dataclass(frozen=True, slots=True)
class Master:
    """The numbers that a companion can borrow."""

    level: int
    hp: int
    base_attack: int
    base_saves: dict[str, int]
    ranks: dict[str, int]


def companion_blocks(book: Rulebook, sheet: Sheet) -> list[CompanionBlock]:
    served = [(kind, creature) for kind, creature in _creatures(book, sheet).items() if creature]
    if not served:
        return []
    rows = [character_class.at(level) for character_class, level in sheet.classes]
    saves = {save: sum(getattr(row, save) for row in rows) for save in SAVES}
    ranks = {
        key: int(line.ranks) for key, line in sheet.skills.items() if line.ranks >= 1 and line.skill.ability
    }
    own_attack = sum(part.value for part in sheet.base_attack.parts if part.origin == "class")
    master = Master(sheet.hit_dice, sheet.hp.total, own_attack, saves, ranks)
    return [
        companion_block(book, creature, kind, sheet.companion_levels[kind], master)
        for kind, creature in served
    ]


def companion_block(
    book: Rulebook, creature: Creature, kind: str, level: int, master: Master
) -> CompanionBlock:
    """`level` is the master's level in the classes that give this kind of companion."""
    if kind == "animal":
        # A creature too mighty for its master is a problem on the sheet, and is shown as it starts out.
        level = max(1, level - (creature.companion_from or 1) + 1)
    rows = _rows_reached(book, kind, level)
    gains = rows[-1] if rows else None
    grown = _grown(creature, gains) if gains else creature
    feats, ranks = _earned_feats(book, creature, rows), _earned_ranks(book, rows)
    body = replace(_with_master(grown, kind, master), feats=(*creature.feats, *feats))
    numbers = CompanionNumbers(book, creature, body, kind == "familiar")
    ac, touch_ac, flat_footed_ac = numbers.armor_classes()
    fort, ref, will = (
        numbers.save(save, borrowed=getattr(body, f"base_{save}") > getattr(grown, f"base_{save}"))
        for save in SAVES
    )
    return CompanionBlock(
        kind=kind,
        name=body.name,
        size=body.size,
        hit_dice=body.hit_dice,
        hp=numbers.hit_points(),
        scores=numbers.ability_scores(),
        initiative=numbers.initiative(),
        speed=", ".join(filter(None, [f"{body.speed} ft." if body.speed else "", body.other_speeds])),
        ac=ac,
        touch_ac=touch_ac,
        flat_footed_ac=flat_footed_ac,
        base_attack=numbers.base_attack(),
        grapple=numbers.grapple(),
        attacks=numbers.attacks(multiattack=bool(gains and gains.multiattack)),
        fort=fort,
        ref=ref,
        will=will,
        senses=body.senses,
        skills=numbers.skills(master.ranks if kind == "familiar" else {}, ranks),
        feats=_feat_names(book, body),
        specials=_specials(creature, rows, level),
    )


def _creatures(book: Rulebook, sheet: Sheet) -> dict[str, Creature | None]:
    """For each kind that the character is entitled to. A later pick replaces an earlier one."""
    picked = {
        book.groups[group].companion: keys[-1]
        for level in sheet.build.levels
        for group, keys in level.choices.items()
        if keys and group in book.groups
    }
    if "mount" not in picked and sheet.companion_levels.get("mount"):
        # The race's size, so that a spell that enlarges the rider does not change the mount.
        usual = (
            row for row in book.creatures.values() if row.mount_for == sheet.race.size and not row.retired
        )
        picked["mount"] = next((row.key for row in usual), "")
    return {
        kind: book.creatures.get(picked.get(kind, ""))
        for kind in COMPANION_KINDS
        if sheet.companion_levels.get(kind, 0) > 0
    }


def _rows_reached(book: Rulebook, kind: str, level: int) -> list[CompanionLevel]:
    rows = (row for row in book.companion_levels.values() if row.kind == kind and row.level <= level)
    return sorted(rows, key=lambda row: row.level)


def _grown(creature: Creature, gains: CompanionLevel) -> Creature:
    grown = replace(
        creature,
        strength=creature.strength + gains.strength,
        dexterity=creature.dexterity + gains.dexterity,
        intelligence=gains.intelligence or creature.intelligence,
        natural_armor=creature.natural_armor + gains.natural_armor,
        speed=creature.speed + gains.speed,
    )
    if not gains.bonus_hit_dice:
        return grown
    dice = creature.hit_dice + gains.bonus_hit_dice
    rolled = dice * 9 // 2 - creature.hit_dice * 9 // 2  # average d8s, rounded down as a whole
    # Dire animals have good Will saves, and keep them as they grow.
    will = "good" if creature.base_will >= base_save("good", creature.hit_dice) else "poor"
    return replace(
        grown,
        hit_dice=dice,
        hp=creature.hp
        + max(gains.bonus_hit_dice, rolled + gains.bonus_hit_dice * modifier(creature.constitution)),
        base_attack=max(creature.base_attack, base_attack("average", dice)),
        base_fort=max(creature.base_fort, base_save("good", dice)),
        base_ref=max(creature.base_ref, base_save("good", dice)),
        base_will=max(creature.base_will, base_save(will, dice)),
    )


def _with_master(creature: Creature, kind: str, master: Master) -> Creature:
    if kind == "animal":
        return creature
    sharing = replace(
        creature,
        base_fort=max(creature.base_fort, master.base_saves["fort"]),
        base_ref=max(creature.base_ref, master.base_saves["ref"]),
        base_will=max(creature.base_will, master.base_saves["will"]),
    )
    if kind == "mount":
        return sharing
    return replace(
        sharing,
        hit_dice=max(creature.hit_dice, master.level),
        hp=max(1, master.hp // 2),
        base_attack=master.base_attack,
    )


def _earned_feats(book: Rulebook, creature: Creature, rows: list[CompanionLevel]) -> list[str]:
    """One at every third Hit Die: the first of those listed that it lacks."""
    bonus_dice = rows[-1].bonus_hit_dice if rows else 0
    earned = (creature.hit_dice + bonus_dice) // 3 - creature.hit_dice // 3
    known = {entry.partition(":")[0] for entry in creature.feats}
    feats = []
    for key in dict.fromkeys(key for row in rows for key in row.feats):
        feat = book.feats.get(key)
        if feat is None or key in known:
            continue
        if not feat.choice:
            feats.append(key)
        elif feat.choice == "weapon" and creature.attacks:
            feats.append(f"{key}:{attack_key(creature.attacks[0])}")
    return feats[:earned]


def _earned_ranks(book: Rulebook, rows: list[CompanionLevel]) -> Counter[str]:
    """A skill point for each bonus Hit Die, to the listed skills in turn."""
    keys = [key for row in rows for key in row.skills if key in book.skills]
    return Counter(keys[die % len(keys)] for die in range(rows[-1].bonus_hit_dice if keys else 0))


def _feat_names(book: Rulebook, creature: Creature) -> list[str]:
    names = Counter(
        feat_name(book, *entry.split(":", 1)) for entry in (*creature.feats, *creature.bonus_feats)
    )
    return [name if times == 1 else f"{name} ×{times}" for name, times in names.items()]


def _specials(creature: Creature, rows: list[CompanionLevel], level: int) -> list[str]:
    specials = [creature.specials] if creature.specials else []
    specials += [name for row in rows for name in row.specials]
    if not rows:
        return specials
    gains = rows[-1]
    if gains.spell_resistance:
        specials.append(f"Spell resistance {level + 5}")
    if gains.tricks:
        specials.append(counted(gains.tricks, "bonus trick"))
    return specials
