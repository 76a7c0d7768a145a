"""A character in the layout of the SRD's monster entries, as plain text or Markdown."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from characters.formats import wording
from characters.formats.special_rows import special_rows
from characters.formats.tactics import tactics
from characters.rules.book.rulebook import Rulebook
from characters.rules.build import CharacterData
from characters.rules.personal.overlay import book_for
from characters.rules.sheet import Attack, Casting, CompanionBlock, Power, Sheet, SkillLine

Row = tuple[str, str]

NOTHING = "—"
TALENTS = ("race", "class", "feat", "choice")
SPACE_AND_REACH = {
    "fine": ("1/2", 0), "diminutive": ("1", 0), "tiny": ("2-1/2", 0), "small": ("5", 5),
    "medium": ("5", 5), "large": ("10", 10), "huge": ("15", 15), "gargantuan": ("20", 20),
    "colossal": ("30", 30),
}  # fmt: skip
LONG_BODY_REACH = {"large": 5, "huge": 10, "gargantuan": 15, "colossal": 20}  # of a wild shape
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
        dice[character_class.hit_die] += levels
    rolls = " plus ".join(f"{count}d{sides}" for sides, count in dice.items())
    extra = sheet.hp.total - sheet.hp.parts[0].value
    points = ", ".join([f"{sheet.hp.total} hp", *wording.wounds(sheet)])
    return f"{rolls}{f'{extra:+}' if extra else ''} ({points})"


def _attack(attack: Attack, bonuses: list[int]) -> str:
    """Such as "Longsword +9/+4 melee (1d8+4/19–20 plus 1d6 fire)". The usual 20/×2 goes without saying."""
    threat = f"/{attack.threat}–20" if attack.threat < 20 else ""
    multiplier = f"/×{attack.multiplier}" if attack.multiplier > 2 else ""
    damage = " plus ".join([f"{attack.damage}{threat}{multiplier}", *attack.extra_damage, *attack.riders])
    to_hit = wording.bonuses(bonuses)
    return f"{wording.attack_name(attack)} {to_hit} {'ranged' if attack.ranged else 'melee'} ({damage})"


def _routines(sheet: Sheet) -> list[list[Attack]]:
    """Each way to attack in a round, as the attacks that are made together. What is in hand comes first."""
    usual = [attack for attack in sheet.attacks if not attack.mode]
    in_hand = [attack for attack in usual if attack.wielded]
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
    routines = [in_hand, both_ends, both_thrown, *([attack] for attack in (*spare, *other_ways))]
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


def _space_and_reach(sheet: Sheet) -> str:
    space, reach = SPACE_AND_REACH[sheet.size]
    if sheet.play.shape:
        reach = LONG_BODY_REACH.get(sheet.size, reach)
    return f"{space} ft./{reach} ft."


def _has_bonus(line: SkillLine) -> bool:
    """Like the SRD, list an untrained skill only if race, class or a feat improves it."""
    return any(part.applies and part.value > 0 and part.origin in TALENTS for part in line.stat.parts)


def _qualities(sheet: Sheet, passive: list[Power]) -> list[str]:
    """Each once: a trait such as darkvision is also a sense, which gives its range."""
    numbers = [*sheet.senses, *wording.protections(sheet)]
    said = " ".join(numbers).lower().replace("-", " ")
    traits = (power for power in passive if power.name.lower().replace("-", " ") not in said)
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


def trade_of(book: Rulebook, data: CharacterData) -> str:
    """Such as " (smith)", to follow a class that does not tell."""
    book = book_for(book, data)
    plan = book.preferences.plans.get(data.build.plan)
    return f" ({plan.name.lower()})" if plan and plan.trade else ""


def stat_block(book: Rulebook, data: CharacterData, sheet: Sheet) -> StatBlock:
    book = book_for(book, data)
    features = [power for power in sheet.features if not (power.inactive or _shows_elsewhere(book, power))]
    special_attacks = dict.fromkeys(
        power.special.row.name if power.special and power.special.spell_like else wording.power_line(power)
        for power in features
        if _is_an_attack(book, power)
    )
    qualities = _qualities(sheet, [power for power in features if not _is_an_attack(book, power)])
    skills = [line for line in wording.usable_skills(sheet) if line.ranks or _has_bonus(line)]
    possessions = sorted(data.loadout.items, key=lambda gear: gear.slot is None)
    ranges = dict.fromkeys(f"{each.item} {each.range_ft} ft." for each in sheet.attacks if each.range_ft)
    squares = sheet.speed.total // 5
    rows = [
        *((label.title(), text) for label, text in wording.play_rows(book, sheet)),
        ("Hit Dice", _hit_dice(sheet)),
        ("Initiative", f"{sheet.initiative.total:+}"),
        (
            "Speed",
            _listed([f"{sheet.speed.total} ft. ({squares} square{'s' * (squares != 1)})", *sheet.movement]),
        ),
        ("Armor Class", wording.armor_class(sheet)),
        ("Base Attack/Grapple", wording.bonuses([sheet.base_attack.total, sheet.grapple.total])),
        *_attack_rows(sheet),
        *((label.title(), notes) for label, notes in wording.attack_notes(sheet)),
        ("Space/Reach", _space_and_reach(sheet)),
        ("Special Attacks", _listed(special_attacks)),
        ("Special Qualities", _listed(qualities)),
        ("Saves", wording.saves(sheet)),
        ("Abilities", _listed(f"{key.title()} {score.total}" for key, score in sheet.scores.items())),
        ("Skills", _listed(map(wording.skill_line, skills))),
        ("Feats", _listed(wording.power_line(feat) for feat in sheet.feats if not feat.inactive)),
        ("Challenge Rating", str(Fraction(sheet.challenge_rating).limit_denominator())),
        ("Alignment", wording.alignment(data.build) or NOTHING),
        ("Languages", _listed(sheet.languages)),
        *([("Range Increments", ", ".join(ranges))] if ranges else []),
        *special_rows(features),
        *(row for casting in sheet.casting for row in _spell_rows(casting)),
        *map(_companion_row, sheet.companions),
        ("Possessions", _listed([*map(wording.item_line, possessions), wording.coins(data.loadout.purse)])),
        ("Tactics", tactics(book, data, sheet)),
        *([("Personality", data.build.personality)] if data.build.personality else []),
    ]
    return StatBlock(
        name=wording.one_line(data.build.name),
        subtitle=wording.one_line(
            f"{wording.identity(sheet)}{trade_of(book, data)}, {sheet.size.capitalize()}"
        ),
        rows=tuple((wording.one_line(label), wording.one_line(value)) for label, value in rows),
    )
