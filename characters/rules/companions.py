"""The stat blocks of familiars, animal companions and mounts, at their master's level."""

import re
from collections import Counter
from dataclasses import dataclass, replace

from characters.rules import sizes
from characters.rules.names import feat_name
from characters.rules.progressions import base_attack, base_save
from characters.rules.rulebook import Rulebook
from characters.rules.sheet import CompanionBlock, Sheet
from characters.rules.skills import HIDE
from characters.rules.tables import CompanionLevel, Creature, NaturalAttack
from characters.rules.words import ABILITY_NAMES, COMPANION_KINDS, SAVES, modifier

SKILL_BONUS = re.compile(r"([A-Z][A-Za-z ]*?) ([+-][0-9]{1,3})\b")
RANKS = re.compile(r"([a-z0-9-]+):([0-9]{1,3})\b")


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
    master = Master(sheet.level, sheet.hp.total, sum(row.base_attack for row in rows), saves, ranks)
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
    body = _with_master(grown, kind, master)
    scores = _scores(body)
    bonuses = _feat_bonuses(book, body)
    strength, dexterity = modifier(body.strength), modifier(body.dexterity)
    touch_ac = 10 + sizes.ATTACK_AND_AC[body.size] + dexterity + bonuses["ac"]
    fort, ref, will = (
        getattr(body, f"base_{save}") + modifier(scores[ability]) + bonuses[save] + bonuses["saves"]
        for save, ability in SAVES.items()
    )
    nimble = kind == "familiar" or bonuses["flag:finesse"] > 0
    to_hit = (
        body.base_attack + sizes.ATTACK_AND_AC[body.size] + (max(strength, dexterity) if nimble else strength)
    )
    return CompanionBlock(
        kind=kind,
        name=body.name,
        size=body.size,
        hit_dice=body.hit_dice,
        hp=body.hp if kind == "familiar" else body.hp + bonuses["hp"],
        scores=scores,
        initiative=dexterity + bonuses["initiative"],
        speed=", ".join(filter(None, [f"{body.speed} ft." if body.speed else "", body.other_speeds])),
        ac=touch_ac + body.natural_armor,
        touch_ac=touch_ac,
        flat_footed_ac=touch_ac + body.natural_armor - max(0, dexterity),
        base_attack=body.base_attack,
        grapple=body.base_attack + strength + sizes.GRAPPLE[body.size] + bonuses["grapple"],
        attacks=_attack_lines(body, to_hit, bonuses, multiattack=bool(gains and gains.multiattack)),
        fort=fort,
        ref=ref,
        will=will,
        senses=body.senses,
        skills=_skills(book, creature, scores, master.ranks if kind == "familiar" else {}),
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


def _scores(creature: Creature) -> dict[str, int]:
    return {ability: getattr(creature, name.lower()) for ability, name in ABILITY_NAMES.items()}


def _feat_bonuses(book: Rulebook, creature: Creature) -> Counter[str]:
    """The flat, unconditional effects of its feats, by target. A grant counts as 1."""
    bonuses: Counter[str] = Counter()
    for entry in creature.feats:
        key, _, choice = entry.partition(":")
        for effect in book.feats[key].effects if key in book.feats else ():
            if effect.operation in ("add", "grant") and not (effect.when or effect.per or effect.ability):
                bonuses[effect.target.replace("{choice}", choice)] += (
                    effect.amount if effect.operation == "add" else 1
                )
    return bonuses


def _attack_lines(creature: Creature, to_hit: int, bonuses: Counter[str], multiattack: bool) -> list[str]:
    # An attack with more than the whole Strength bonus is made on its own, in place of the others.
    together = sum(attack.count for attack in creature.attacks if attack.strength_percent <= 100)
    secondary = -2 if multiattack and together >= 3 else -5
    lines: list[str] = []
    for attack in creature.attacks:
        targets = ("attack", "attack:melee", "attack:natural", f"attack:{attack.name.replace(' ', '-')}")
        bonus = to_hit + sum(bonuses[target] for target in targets) + (0 if attack.primary else secondary)
        alone = attack.strength_percent > 100
        rolls = f"{bonus:+}"
        if multiattack and together < 3 and (alone or not lines):
            rolls += f"/{bonus - 5:+}" if attack.count == 1 else f", and one more at {bonus - 5:+}"
        name = attack.name if attack.count == 1 else f"{attack.count} {_plural(attack.name)}"
        lines.append(
            f"{'or ' if alone and lines else ''}{name} {rolls} ({_damage(attack, creature.strength)})"
        )
    return lines


def _plural(name: str) -> str:
    return f"{name[:-1]}ves" if name.endswith("f") else f"{name}s"


def _damage(attack: NaturalAttack, strength: int) -> str:
    bonus = modifier(strength)
    if bonus > 0 or not attack.strength_percent:  # a penalty is never halved or multiplied
        bonus = bonus * attack.strength_percent // 100
    dice = f"{attack.damage}{bonus:+}" if attack.damage and bonus else attack.damage
    return " plus ".join(filter(None, [dice, attack.extra])) or "no damage"


def _skills(book: Rulebook, creature: Creature, scores: dict[str, int], lent: dict[str, int]) -> str:
    """Its printed skills, moved by any change in its abilities, and by `lent` ranks that beat its own."""
    before = _scores(creature)
    shifts = {ability: modifier(score) - modifier(before[ability]) for ability, score in scores.items()}
    by_name = {skill.name: shifts.get(skill.ability, 0) for skill in book.skills.values()}
    printed = {name for name, _ in SKILL_BONUS.findall(creature.skills)}
    own = {key: int(ranks) for key, ranks in RANKS.findall(" ".join(creature.ranks))}
    learned = []
    for key, ranks in lent.items():
        skill = book.skills[key]
        if skill.name in printed:
            by_name[skill.name] += max(0, ranks - own.get(key, 0))
        else:
            size = sizes.HIDE[creature.size] if key == HIDE else 0
            learned.append(f"{skill.name} {ranks + modifier(scores[skill.ability]) + size:+}")
    moved = SKILL_BONUS.sub(lambda hit: f"{hit[1]} {int(hit[2]) + by_name.get(hit[1], 0):+}", creature.skills)
    return ", ".join(filter(None, [moved, *learned]))


def _feat_names(book: Rulebook, creature: Creature) -> list[str]:
    names = Counter(feat_name(book, *entry.split(":", 1)) for entry in creature.feats)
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
        specials.append(_counted(gains.tricks, "bonus trick"))
    if gains.bonus_hit_dice:
        # The rules leave these to the player: a skill point for each new die, and a feat at every third.
        feats = (creature.hit_dice + gains.bonus_hit_dice) // 3 - creature.hit_dice // 3
        earned = [_counted(feats, "feat")] if feats else []
        specials.append(f"{' and '.join([*earned, _counted(gains.bonus_hit_dice, 'skill point')])} to choose")
    return specials


def _counted(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"
