"""A character in the layout of the SRD's monster entries, as plain text or Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from characters.formats import wording
from characters.formats.special_rows import special_rows
from characters.formats.tactics import tactics
from characters.rules.book.names import plural
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.numbers.natural_attacks import GRAPPLING, WITH_WEAPON
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Attack, Casting, CompanionBlock, Power, Sheet, SkillLine

Row = tuple[str, str]

NOTHING = wording.NOTHING
TALENTS = ("race", "class", "feat", "choice")
# Beside Markdown's own marks: <, > and & (HTML), | (tables), ~ (strike-through), $ (math) and @ (mentions).
MARKDOWN_MARKS = re.compile(r"[\\`*_\[\]<>&|~#$@]|:(?=//)|(?<=www)\.")


@dataclass(frozen=True, slots=True)
class StatBlock:
    name: str
    subtitle: str
    rows: tuple[Row, ...]

    @property
    def text(self) -> str:
        return "\n".join([self.name, self.subtitle, *(f"{label}: {value}" for label, value in self.rows)])

    @property
    def markdown(self) -> str:
        """Lines rather than a table, because chat programs show no tables. Two spaces end a line."""
        rows = [f"**{escape_markdown(label)}:** {escape_markdown(value)}" for label, value in self.rows]
        lines = "  \n".join([f"*{escape_markdown(self.subtitle)}*", *rows])
        return f"### {escape_markdown(self.name)}\n\n{lines}"


def escape_markdown(text: str) -> str:
    return MARKDOWN_MARKS.sub(lambda mark: f"\\{mark[0]}", text)


def _listed(phrases: Iterable[str]) -> str:
    return ", ".join(phrases) or NOTHING


def _hit_dice(sheet: Sheet) -> str:
    dice: Counter[int] = Counter()
    for character_class, levels in sheet.classes:
        dice[sheet.race.nature.die_of(character_class.key, character_class.hit_die)] += levels
    rolls = " plus ".join(f"{count}d{sides}" for sides, count in dice.items())
    creature = sheet.race.nature.creature
    if creature and creature.die_fraction > 1 and (sheet.hit_dice, sheet.level) == (1, 0):
        rolls = f"1/{creature.die_fraction} {rolls[1:]}"
    extra = sheet.hp.total - sheet.hp.parts[0].value
    points = ", ".join([f"{sheet.hp.total} hp", *wording.wounds(sheet)])
    return f"{rolls}{f'{extra:+}' if extra else ''} ({points})"


def _attack(attack: Attack, bonuses: list[int]) -> str:
    """Such as "Longsword +9/+4 melee (1d8+4/19–20 plus 1d6 fire)". The usual 20/×2 goes without saying."""
    threat = f"/{attack.threat}–20" if attack.threat < 20 else ""
    multiplier = f"/×{attack.multiplier}" if attack.multiplier > 2 else ""
    damage = " plus ".join([f"{attack.damage}{threat}{multiplier}", *attack.extra_damage, *attack.riders])
    name = attack.item if attack.natural else wording.attack_name(attack)
    if attack.natural and not attack.dice:
        damage = " plus ".join([*attack.extra_damage, *attack.riders]) or "no damage"
    if attack.natural and len(bonuses) > 1:
        name, bonuses = f"{len(bonuses)} {plural(name.lower())}", bonuses[:1]
    way = ("ranged" if attack.ranged else "melee") + " touch" * attack.touch
    return f"{name} ({damage})" if attack.automatic else f"{name} {wording.bonuses(bonuses)} {way} ({damage})"


def _routines(sheet: Sheet) -> list[list[Attack]]:
    """Each way to attack in a round, as the attacks that are made together. What is in hand comes first."""
    usual = [attack for attack in sheet.attacks if not (attack.mode or attack.natural)]
    in_hand = [attack for attack in usual if attack.wielded]
    in_hand += [attack for attack in sheet.attacks if attack.mode == WITH_WEAPON]
    natural: dict[object, list[Attack]] = {}
    for at, attack in enumerate(sheet.attacks):
        if attack.natural and attack.mode not in (WITH_WEAPON, GRAPPLING):
            natural.setdefault(attack.group or at, []).append(attack)
    # Anyone can punch, so it is listed only for those who are trained to.
    spare = [
        attack
        for attack in usual
        if not attack.wielded and (attack.index is not None or "lethal-unarmed" in sheet.flags)
    ]
    both_ends = [attack for attack in sheet.attacks if attack.mode in ("double", "other-end")]
    both_thrown = [
        attack for attack in sheet.attacks if attack.mode == "thrown" and attack.two_weapon_penalty
    ]
    other_ways = [
        attack
        for attack in sheet.attacks
        if attack.mode in ("flurry", "thrown", "built-in") and not attack.two_weapon_penalty
    ]
    routines = [
        in_hand,
        both_ends,
        both_thrown,
        *natural.values(),
        *([attack] for attack in (*spare, *other_ways)),
    ]
    return [routine for routine in routines if routine]


def _attack_rows(sheet: Sheet) -> list[Row]:
    routines = _routines(sheet)
    single = [
        # One attack is made with one weapon, so it takes no penalty for two.
        _attack(first, [first.attack.total - first.two_weapon_penalty])
        for first, *_ in routines
        if first.mode in ("", "thrown")
    ]
    full = [" and ".join(_attack(attack, attack.bonuses) for attack in routine) for routine in routines]
    return [
        ("Attack", " or ".join(single) or NOTHING),
        ("Full Attack", sheet.forbidden.get("full-attack") or "; or ".join(full) or NOTHING),
    ]


def _has_bonus(line: SkillLine) -> bool:
    """Like the SRD, list an untrained skill only if race, class or a feat improves it."""
    return any(part.applies and part.value > 0 and part.origin in TALENTS for part in line.stat.parts)


def _qualities(sheet: Sheet, passive: list[Power]) -> list[str]:
    """Each once: a trait such as darkvision is also a sense, which gives its range."""
    numbers = [*sheet.senses, *wording.protections(sheet)]
    said = " ".join(numbers).lower().replace("-", " ")
    immune = {f"immunity to {word}" for each in sheet.immunities for word in each.lower().split()}
    names = ((power, power.name.lower().replace("-", " ")) for power in passive)
    traits = (power for power, name in names if name not in said and name not in immune)
    return [*numbers, *map(wording.power_line, traits)]


def _spell_rows(casting: Casting) -> Iterator[Row]:
    if not casting.tiers:
        return
    spontaneous = casting.character_class.casting == "spontaneous"
    facts = [f"{'/'.join(map(wording.slots, casting.tiers))} a day", *wording.casting_facts(casting)]
    yield f"{casting.character_class.name} Spells {'Known' if spontaneous else 'Prepared'}", "; ".join(facts)
    for tier in casting.tiers:
        lines = tier.known if spontaneous else tier.prepared
        names = _listed(wording.spell_line(line, casting, tier) for line in lines)
        if spontaneous and tier.left < tier.slots.total + tier.extra_slots:
            names += f"; {tier.left} left today"
        yield f"{wording.ordinal(tier.level)} (DC {tier.dc.total})", names


def companion_rows(companion: CompanionBlock) -> list[Row]:
    ac, touch, flat_footed = companion.ac, companion.touch_ac, companion.flat_footed_ac
    fort, ref, will = companion.fort, companion.ref, companion.will
    rows = [
        ("Hit Dice", f"{companion.hit_dice} ({companion.hp.total} hp), {companion.size.capitalize()}"),
        ("Initiative", f"{companion.initiative.total:+}"),
        ("Speed", companion.speed),
        (
            "Armor Class",
            f"{ac.total}, touch {touch.total}, flat-footed {flat_footed.total}",
        ),
        ("Base Attack/Grapple", wording.bonuses([companion.base_attack.total, companion.grapple.total])),
        ("Full Attack", " and ".join(map(str, companion.attacks)).replace(" and or ", "; or ")),
        ("Special Qualities", ", ".join(filter(None, [companion.senses, *companion.specials]))),
        ("Saves", f"Fort {fort.total:+}, Ref {ref.total:+}, Will {will.total:+}"),
        ("Abilities", ", ".join(f"{key.title()} {each.total}" for key, each in companion.scores.items())),
        ("Skills", ", ".join(f"{name} {each.total:+}" for name, each in companion.skills.items())),
        ("Feats", ", ".join(companion.feats)),
    ]
    return [row for row in rows if row[1]]


def _companion_row(companion: CompanionBlock) -> Row:
    numbers = "; ".join(f"{label} {value}" for label, value in companion_rows(companion))
    return wording.COMPANION_KINDS[companion.kind].title(), f"{companion.name}. {numbers}"


def _shows_elsewhere(book: Rulebook, power: Power) -> bool:
    """True of a feature that only hands out feats or other features."""
    if power.special:
        return False
    feature = book.features[power.key]
    group = book.groups.get(feature.pick_from)
    only_feats = bool(feature.effects) and all(row.target.startswith("feat:") for row in feature.effects)
    only_picks = group is not None and group.options == "features" and not feature.effects
    return feature.feat_slot or only_picks or (only_feats and not feature.group)


def _is_an_attack(book: Rulebook, power: Power) -> bool:
    """It is spent, is saved against, or adds damage dice. The rest of the features are qualities."""
    if power.special:
        return power.special.is_attack
    adds_dice = any(row.target == "extra-damage" for row in book.features[power.key].effects)
    return bool(power.uses or power.dc or adds_dice)


def _attack_line(sheet: Sheet, power: Power) -> str:
    """Of turning and rebuking, it says only the one that this character does."""
    verb = "Rebuke" if "negative-energy" in sheet.flags else "Turn"
    return wording.power_line(power).replace("Turn or rebuke", verb)


def trade_of(book: Rulebook, data: CharacterData) -> str:
    """Such as " (smith)", to follow a class that does not tell."""
    book = book_for(book, data)
    plan = book.preferences.plans.get(data.build.plan)
    return f" ({plan.name.lower()})" if plan and plan.trade else ""


def stat_block(book: Rulebook, data: CharacterData, sheet: Sheet) -> StatBlock:
    book = book_for(book, data)
    features = [power for power in sheet.features if not (power.inactive or _shows_elsewhere(book, power))]
    special_attacks = dict.fromkeys(
        power.special.row.name if power.special and power.special.spell_like else _attack_line(sheet, power)
        for power in features
        if _is_an_attack(book, power)
    )
    qualities = _qualities(sheet, [power for power in features if not _is_an_attack(book, power)])
    skills = [line for line in wording.usable_skills(sheet) if line.ranks or _has_bonus(line)]
    possessions = sorted(data.loadout.items, key=lambda gear: gear.slot is None)
    ranges = dict.fromkeys(f"{each.item} {each.range_ft} ft." for each in sheet.attacks if each.range_ft)
    squares = sheet.speed.total // 5
    on_land = f"{sheet.speed.total} ft. ({squares} square{'s' * (squares != 1)})"
    rows = [
        *((label.title(), text) for label, text in wording.play_rows(book, sheet)),
        ("Hit Dice", _hit_dice(sheet)),
        ("Initiative", f"{sheet.initiative.total:+}"),
        ("Speed", _listed([on_land, *sheet.movement] if sheet.race.speed else sheet.movement)),
        ("Armor Class", wording.armor_class(sheet)),
        ("Base Attack/Grapple", f"{sheet.base_attack.total:+}/{wording.grapple(sheet)}"),
        *_attack_rows(sheet),
        *((label.title(), notes) for label, notes in wording.attack_notes(sheet)),
        ("Space/Reach", wording.space_and_reach(sheet)),
        ("Special Attacks", _listed(special_attacks)),
        ("Special Qualities", _listed(qualities)),
        ("Saves", wording.saves(sheet)),
        (
            "Abilities",
            _listed(f"{key.title()} {wording.score(score)}" for key, score in sheet.scores.items()),
        ),
        ("Skills", _listed(map(wording.skill_line, skills))),
        ("Feats", _listed(wording.power_line(feat) for feat in sheet.feats if not feat.inactive)),
        ("Challenge Rating", wording.challenge_rating(sheet)),
        ("Alignment", wording.alignment(data.build) or NOTHING),
        *wording.entry_rows(sheet),
        ("Languages", _listed(sheet.languages)),
        *([("Range Increments", ", ".join(ranges))] if ranges else []),
        *special_rows(features),
        *(row for casting in sheet.casting for row in _spell_rows(casting)),
        *map(_companion_row, sheet.companions),
        ("Possessions", _listed([*map(wording.item_line, possessions), wording.coins(data.loadout.purse)])),
        *((label.title(), text) for label, text in wording.personal_rows(data)),
        ("Tactics", tactics(book, data, sheet)),
        *([("Personality", data.build.personality)] if data.build.personality else []),
    ]
    return StatBlock(
        name=wording.one_line(data.build.name),
        subtitle=wording.one_line(
            f"{wording.identity(sheet)}{trade_of(book, data)}, {wording.size_and_type(sheet)}"
        ),
        rows=tuple((wording.one_line(label), wording.one_line(value)) for label, value in rows),
    )
