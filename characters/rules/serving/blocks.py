"""A companion's sheet in short, as its master's sheet shows it."""

from collections import UserList
from collections.abc import Callable, Iterable
from functools import cached_property

from characters.rules.book.bond import listed_skills, rows_reached
from characters.rules.book.creature_notation import skill_totals
from characters.rules.book.names import feat_name, plain, plural
from characters.rules.book.rulebook import Rulebook
from characters.rules.numbers.natural_attacks import GRAPPLING
from characters.rules.sheet import Attack, CompanionAttack, CompanionBlock, Part, Sheet, Stat
from inventory.goods.phrases import counted


class LaterBlocks(UserList[CompanionBlock]):
    """Each costs a whole sheet, so they are worked out only if somebody looks."""

    def __init__(
        self, blocks: Iterable[CompanionBlock] = (), make: Callable[[], list[CompanionBlock]] | None = None
    ) -> None:
        self._make = make or (lambda: list(blocks))

    @cached_property
    def data(self) -> list[CompanionBlock]:  # type: ignore[override]
        return self._make()


def _attack(sheet: Sheet, line: Attack, first: Attack) -> CompanionAttack:
    name, rolls, count = line.item, "/".join(f"{bonus:+}" for bonus in line.bonuses), 1
    extras = list(line.extra_damage)
    if line.natural:
        name, count = name.lower(), line.bonuses.count(line.attack.total)
        own = (each.extra for each in sheet.race.nature.attacks if each.name.lower() == name and each.extra)
        extras = [*next(own, "").split(" plus "), *extras]
    if count > 1:
        name, rolls = f"{count} {plural(name)}", f"{line.attack.total:+}"
        rolls += "".join(f", and one more at {bonus:+}" for bonus in line.bonuses[count:])
    damage = dict.fromkeys(filter(None, [line.damage if line.dice else "", *extras]))
    return CompanionAttack(
        name=name,
        instead=line is not first and not (line.group and line.group == first.group),
        attack=line.attack,
        rolls=rolls,
        damage=" plus ".join(damage) or "no damage",
        damage_bonus=line.damage_bonus,
    )


def _attacks(sheet: Sheet) -> list[CompanionAttack]:
    lines = [line for line in sheet.attacks if line.wielded and line.mode != GRAPPLING]
    return [_attack(sheet, line, lines[0]) for line in lines if line.natural or line.index is not None]


class ShownSkills:
    """Those of its entry, and then any that ranks or a feat have raised."""

    def __init__(self, book: Rulebook, sheet: Sheet) -> None:
        self._rules = book.skills
        self._listed = [key for key in listed_skills(sheet.race) if key in sheet.skills]
        self._raised = {
            key
            for key, line in sheet.skills.items()
            if line.ranks or any(part.origin == "feat" for part in line.stat.parts)
        }
        self._stats = {key: sheet.skills[key].stat for key in (*self._listed, *self._raised)}
        # An older row may give the total of a skill that the tables lack.
        creature = sheet.race.nature.creature
        self._unknown = {
            plain(key).title(): Stat(total, [Part(sheet.race.name, "race", "untyped", total)])
            for key, total in skill_totals(creature.skills if creature else "").items()
            if key not in sheet.skills
        }

    def by_name(self, lent: dict[str, Stat]) -> dict[str, Stat]:
        """`lent` holds those that its master's ranks raise."""
        rules, stats = self._rules, self._stats | lent
        keys = (*self._listed, *sorted(self._raised.union(lent)))
        return {rules[key].name: stats[key] for key in keys if rules[key].ability} | self._unknown


def _feats(book: Rulebook, sheet: Sheet) -> list[str]:
    picks = (pick for level in sheet.build.levels for pick in level.feats if pick.feat not in book.feats)
    names = [feat_name(book, pick.feat, pick.choice) for pick in picks]
    for feat in sheet.feats:
        names.append(feat_name(book, feat.key, feat.choice) + (f" ×{feat.times}" if feat.times > 1 else ""))
    return names


def bond_in_words(book: Rulebook, sheet: Sheet) -> list[str]:
    """The powers that its master's level gives it, and its tricks."""
    bond = sheet.build.bond
    rows = rows_reached(book, bond) if bond else []
    words = [name for row in rows for name in row.specials]
    if rows and rows[-1].tricks:
        words.append(counted(rows[-1].tricks, "bonus trick"))
    if bond and bond.training.tricks:
        words.append(f"Tricks: {', '.join(bond.training.tricks)}")
    return words


def block_of(book: Rulebook, sheet: Sheet) -> CompanionBlock:
    bond, creature = sheet.build.bond, sheet.race.nature.creature
    specials = [creature.specials] if creature and creature.specials else []
    specials += [power.title for power in sheet.features if power.special]
    specials += [f"Damage reduction {each}" for each in sheet.damage_reduction]
    return CompanionBlock(
        kind=bond.kind if bond else "",
        name=sheet.build.name,
        size=sheet.size,
        hit_dice=sheet.hit_dice,
        hp=sheet.hp,
        scores={key: score for key, score in sheet.scores.items() if not score.absent},
        initiative=sheet.initiative,
        speed=", ".join([*([f"{sheet.speed.total} ft."] if sheet.speed.total else []), *sheet.movement]),
        ac=sheet.ac,
        touch_ac=sheet.touch_ac,
        flat_footed_ac=sheet.flat_footed_ac,
        base_attack=sheet.base_attack,
        grapple=sheet.grapple,
        attacks=_attacks(sheet),
        fort=sheet.fort,
        ref=sheet.ref,
        will=sheet.will,
        senses=", ".join(sheet.senses).lower(),
        skills=ShownSkills(book, sheet).by_name({}),
        feats=_feats(book, sheet),
        specials=[*specials, *bond_in_words(book, sheet), *sheet.resistances],
    )
