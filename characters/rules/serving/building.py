"""A companion's Build: its entry, the Hit Dice that its master's level adds, and what those buy."""

from collections import Counter
from dataclasses import dataclass, replace

from characters.rules.book import creature_notation as notation
from characters.rules.book.advancement import gains_ability_increase, gains_feat
from characters.rules.book.bestiary import Creature
from characters.rules.book.bond import Bond, class_skills, rows_reached
from characters.rules.book.creature_races import base_scores, knacks, race_key, race_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.summoning import Breed, breed_of
from characters.rules.book.templates import TemplatePick
from characters.rules.book.words import ABILITIES, GENDERS, modifier
from characters.rules.build import Build, FeatPick, Level

TRICKS_A_POINT = 3  # of an animal's Intelligence
_ANIMAL_MIND = 2


@dataclass(frozen=True, slots=True)
class Allowance:
    """What there is to choose."""

    bonus_dice: int
    feats: int
    increases: int
    skill_points: int
    tricks: int
    class_skills: frozenset[str]


def _breed(book: Rulebook, bond: Bond) -> Breed:
    breed = breed_of(book, bond.creature)
    assert breed
    return breed


def allowance(book: Rulebook, bond: Bond) -> Allowance:
    (creature, template), rows = _breed(book, bond), rows_reached(book, bond)
    race = race_of(book, race_key(book, creature))
    dice = rows[-1].bonus_hit_dice if rows else 0
    mind = max(creature.intelligence, rows[-1].intelligence if rows else 0)
    learns = mind and not (template and template.remakes)
    added = range(creature.hit_dice + 1, creature.hit_dice + 1 + (dice if learns else 0))
    points = max(1, book.classes[race.nature.racial_class].skill_points + modifier(mind))
    return Allowance(
        bonus_dice=dice,
        feats=sum(map(gains_feat, added)),
        increases=sum(map(gains_ability_increase, added)),
        skill_points=points * len(added),
        tricks=mind * TRICKS_A_POINT + (rows[-1].tricks if rows else 0) if mind <= _ANIMAL_MIND else 0,
        class_skills=frozenset(class_skills(race, rows)),
    )


def earned_feats(book: Rulebook, bond: Bond) -> list[str]:
    """The player's, and then the first of those in its table that it lacks."""
    creature, count = _breed(book, bond).creature, allowance(book, bond).feats
    feats = list(bond.training.feats)
    known = {entry.partition(":")[0] for entry in (*creature.feats, *creature.bonus_feats, *feats)}
    for key in dict.fromkeys(key for row in rows_reached(book, bond) for key in row.feats):
        feat = book.feats.get(key)
        if feat is None or key in known:
            continue
        if not feat.choice:
            feats.append(key)
        elif feat.choice == "weapon" and creature.attacks:
            feats.append(f"{key}:{creature.attacks[0].choice}")
    return feats[:count]


def earned_points(book: Rulebook, bond: Bond) -> Counter[str]:
    """The player's as far as they reach, and the rest to the skills in its table, in turn."""
    left, points = allowance(book, bond).skill_points, Counter[str]()
    for key, wanted in sorted(bond.training.skill_points.items()):
        points[key] = min(wanted, left)
        left -= points[key]
    keys = [key for row in rows_reached(book, bond) for key in row.skills if key in book.skills]
    return points + Counter(keys[point % len(keys)] for point in range(left if keys else 0))


def _shares(total: int, count: int) -> list[int]:
    return [max(0, total * (at + 1) // count - total * at // count) for at in range(count)]


def _hit_dice(creature: Creature, sides: int, added: int) -> list[int]:
    """Its own come to its entry's hit points. The rest are averages, rounded down as a whole."""
    own = creature.hit_dice
    rolled = creature.hp - own * modifier(creature.constitution or 10)
    more = (own + added) * (sides + 1) // 2 - own * (sides + 1) // 2
    return _shares(rolled, own) + _shares(more, added)


def _entry_feats(creature: Creature) -> list[str]:
    granted = {effect.target.removeprefix("feat:") for effect in knacks(creature)}
    return [entry for entry in creature.feats if entry not in granted]


def companion_build(book: Rulebook, bond: Bond) -> Build:
    """Everything that is chosen stands on the last level, since nobody takes these levels one by one."""
    breed, allowed = _breed(book, bond), allowance(book, bond)
    creature, template = breed
    race = race_of(book, race_key(book, creature))
    row = book.classes[race.nature.racial_class]
    added = allowed.bonus_dice // (template.hit_dice_times if template else 1)
    levels = [Level(row.key, die) for die in _hit_dice(creature, row.hit_die, added)]
    chosen = [each for each in bond.training.increases if each in ABILITIES][: allowed.increases]
    for level, ability in zip(reversed(levels), chosen, strict=False):
        level.ability_increase = ability
    feats = (entry.partition(":") for entry in (*_entry_feats(creature), *earned_feats(book, bond)))
    levels[-1].feats = [FeatPick(key, choice or None) for key, _, choice in feats]
    points = Counter(notation.amounts(creature.ranks)) + earned_points(book, bond)
    levels[-1].skill_points = {key: points[key] for key in sorted(points) if key in book.skills}
    alignments = (template and template.alignments) or creature.alignments or ("n",)
    return Build(
        name=bond.training.name or breed.name,
        gender=GENDERS[0],
        race=race.key,
        base_scores=base_scores(creature),
        levels=levels,
        alignment=bond.alignment or alignments[len(alignments) // 2],
        templates=(TemplatePick(template.key),) if template else (),
        bond=replace(bond),
    )
