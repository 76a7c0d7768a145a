"""The numbers of a familiar, animal companion or mount, each with its parts."""

import re
from collections import defaultdict

from characters.rules.book import sizes
from characters.rules.book.creature_races import knacks
from characters.rules.book.names import feat_name, plural
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Creature, NaturalAttack, Skill
from characters.rules.book.words import ABILITY_NAMES, SAVES, modifier
from characters.rules.effects.stacking import stack, switched_off
from characters.rules.numbers.skills import HIDE
from characters.rules.sheet import CompanionAttack, Part, Stat

SKILL_BONUS = re.compile(r"([A-Z][A-Za-z ]*?) ([+-][0-9]{1,3})\b")
RANKS = re.compile(r"([a-z0-9-]+):([0-9]{1,3})\b")


def scores_of(creature: Creature) -> dict[str, int]:
    return creature.scores


def attack_key(attack: NaturalAttack) -> str:
    """How a feat names it."""
    return attack.name.replace(" ", "-")


def _effect_parts(book: Rulebook, creature: Creature) -> dict[str, list[Part]]:
    """The flat, unconditional effects of its kind and its feats, by target."""
    sources = [(creature.name, "race", "", knacks(creature))]
    for key, _, choice in (entry.partition(":") for entry in creature.feats):
        if key in book.feats:
            sources.append((feat_name(book, key, choice), "feat", choice, book.feats[key].effects))
    parts = defaultdict(list)
    for name, origin, choice, effects in sources:
        for effect in effects:
            if effect.operation in ("add", "grant") and not (effect.when or effect.per or effect.ability):
                part = Part(name, origin, effect.bonus_type, effect.amount)
                parts[effect.target.replace("{choice}", choice)].append(part)
    return dict(parts)


class CompanionNumbers:
    """`printed` is the creature's row, and `body` is what its master's level has made of it."""

    def __init__(self, book: Rulebook, printed: Creature, body: Creature, is_familiar: bool) -> None:
        self.book, self.printed, self.body, self.is_familiar = book, printed, body, is_familiar
        self.scores = scores_of(body)
        self._effects = _effect_parts(book, body)

    def _stat(self, parts: list[Part], *targets: str) -> Stat:
        rows = (part for target in targets for part in self._effects.get(target, ()))
        return stack([*parts, *(Part(row.source, row.origin, row.type, row.value) for row in rows)])

    def _ability(self, ability: str) -> Part:
        return Part(ABILITY_NAMES[ability], "ability", "untyped", modifier(self.scores[ability]))

    def _size(self, table: dict[str, int]) -> list[Part]:
        size = self.body.size
        return [Part(f"{size.capitalize()} size", "race", "size", table[size])] if table[size] else []

    def _base_attack(self) -> Part:
        source = "Master's base attack" if self.is_familiar else "Base attack"
        return Part(source, "base", "untyped", self.body.base_attack)

    def ability_scores(self) -> dict[str, Stat]:
        stats = {}
        for ability, own in scores_of(self.printed).items():
            parts = [Part(self.printed.name, "race", "untyped", own)]
            if gained := self.scores[ability] - own:
                parts.append(Part("Its master's level", "class", "untyped", gained))
            stats[ability] = stack(parts)
        return stats

    def hit_points(self) -> Stat:
        if self.is_familiar:
            return stack([Part("Half its master's", "base", "untyped", self.body.hp)])
        parts = [Part(self.printed.name, "race", "untyped", self.printed.hp)]
        if dice := self.body.hit_dice - self.printed.hit_dice:
            gained = self.body.hp - self.printed.hp
            parts.append(Part(f"{dice} bonus Hit Dice, with Constitution", "class", "untyped", gained))
        return self._stat(parts, "hp")

    def initiative(self) -> Stat:
        return self._stat([self._ability("dex")], "initiative")

    def armor_classes(self) -> tuple[Stat, Stat, Stat]:
        """Normal, touch and flat-footed."""
        parts = [Part("Base", "base", "untyped", 10), self._ability("dex"), *self._size(sizes.ATTACK_AND_AC)]
        own, gained = self.printed.natural_armor, self.body.natural_armor - self.printed.natural_armor
        if own or gained:
            source = f"Natural armor ({gained} of it from its master's level)" if gained else "Natural armor"
            parts.append(Part(source, "race", "natural", own + gained))
        ac = self._stat(parts, "ac")
        touch = [
            switched_off(part, "a touch ignores it") if part.type == "natural" else part for part in ac.parts
        ]
        flat_footed = [
            switched_off(part, "lost when flat-footed")
            if part.origin == "ability" and part.value > 0
            else part
            for part in ac.parts
        ]
        return ac, stack(touch), stack(flat_footed)

    def base_attack(self) -> Stat:
        return stack([self._base_attack()])

    def grapple(self) -> Stat:
        parts = [self._base_attack(), self._ability("str"), *self._size(sizes.GRAPPLE)]
        return self._stat(parts, "grapple")

    def save(self, save: str, borrowed: bool) -> Stat:
        source = "Master's base save" if borrowed else "Base save"
        base = Part(source, "base", "untyped", getattr(self.body, f"base_{save}"))
        return self._stat([base, self._ability(SAVES[save])], "saves", save)

    def attacks(self, multiattack: bool) -> list[CompanionAttack]:
        # An attack with more than the whole Strength bonus is made on its own, in place of the others.
        together = sum(attack.count for attack in self.body.attacks if attack.strength_percent <= 100)
        lines: list[CompanionAttack] = []
        for attack in self.body.attacks:
            to_hit = self._to_hit(attack, eased=multiattack and together >= 3)
            alone = attack.strength_percent > 100
            rolls, second = f"{to_hit.total:+}", to_hit.total - 5
            if multiattack and together < 3 and (alone or not lines):
                rolls += f"/{second:+}" if attack.count == 1 else f", and one more at {second:+}"
            name = attack.name if attack.count == 1 else f"{attack.count} {plural(attack.name)}"
            bonus = self._damage_bonus(attack)
            dice = f"{attack.damage}{bonus.total:+}" if attack.damage and bonus.total else attack.damage
            lines.append(
                CompanionAttack(
                    name=name,
                    instead=alone and bool(lines),
                    attack=to_hit,
                    rolls=rolls,
                    damage=" plus ".join(filter(None, [dice, attack.extra])) or "no damage",
                    damage_bonus=bonus,
                )
            )
        return lines

    def _to_hit(self, attack: NaturalAttack, eased: bool) -> Stat:
        nimble = self.is_familiar or "flag:finesse" in self._effects
        ability = "dex" if nimble and self.body.dexterity > self.body.strength else "str"
        parts = [self._base_attack(), self._ability(ability), *self._size(sizes.ATTACK_AND_AC)]
        if not attack.primary:
            parts.append(Part("Secondary attack", "base", "untyped", -2 if eased else -5))
        return self._stat(parts, "attack", "attack:melee", "attack:natural", f"attack:{attack_key(attack)}")

    def _damage_bonus(self, attack: NaturalAttack) -> Stat:
        part, percent = self._ability("str"), attack.strength_percent
        if percent != 100 and (part.value > 0 or not percent):  # a penalty is never halved or multiplied
            part.source += f" × {percent / 100:g}"
            part.value = part.value * percent // 100
        return stack([part])

    def skills(self, lent: dict[str, int], trained: dict[str, int]) -> dict[str, Stat]:
        """By name: its printed skills, then those that feats, `trained` ranks or better `lent` ranks add."""
        printed = {name: int(total) for name, total in SKILL_BONUS.findall(self.printed.skills)}
        own = {key: int(ranks) for key, ranks in RANKS.findall(" ".join(self.printed.ranks))}
        unbound = CompanionNumbers(self.book, self.printed, self.printed, is_familiar=False)
        # A printed skill that the tables lack keeps its total.
        stats = {name: stack([Part(self.body.name, "race", "untyped", n)]) for name, n in printed.items()}
        for key, skill in self.book.skills.items():
            target, better = f"skill:{key}", max(0, lent.get(key, 0) - own.get(key, 0))
            has_new_feat = self._effects.get(target) != unbound._effects.get(target)
            if not skill.ability or not (skill.name in printed or better or key in trained or has_new_feat):
                continue
            # A creature's row gives only totals, so what its other parts do not explain is one part.
            rest = printed[skill.name] - unbound._skill(skill, []).total if skill.name in printed else 0
            ranks = [
                Part("Its ranks and other modifiers", "race", "untyped", rest),
                Part("Its master's ranks, beyond its own", "class", "untyped", better),
                Part("Ranks from bonus Hit Dice", "class", "untyped", trained.get(key, 0)),
            ]
            stats[skill.name] = self._skill(skill, [part for part in ranks if part.value])
        return stats

    def _skill(self, skill: Skill, ranks: list[Part]) -> Stat:
        size = self._size(sizes.HIDE) if skill.key == HIDE else []
        return self._stat([*ranks, self._ability(skill.ability), *size], f"skill:{skill.key}")
