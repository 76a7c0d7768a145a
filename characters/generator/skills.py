"""Spending a level's skill points."""

from collections.abc import Collection
from random import Random

from characters.generator.chance import draw, shuffled
from characters.generator.concept import Concept
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.levels.standing import Standing

UNRATED = 4
DABBLED_SKILLS = 3
SCARCE_CHANCE = 0.35  # for each of a level's one or two points, that one goes to a lesser skill
CROSS_CLASS_CHANCE = 0.12  # at each level after the first


@per_rulebook
def _families(book: Rulebook) -> dict[str, list[str]]:
    """The skills that are rolled, by family; those of no family are under ""."""
    families: dict[str, list[str]] = {}
    for key, skill in book.skills.items():
        if skill.ability and not skill.retired:
            families.setdefault(skill.family, []).append(key)
    return families


def _weights(concept: Concept, has: Standing, rng: Random) -> dict[str, float]:
    rated = concept.taste.skills
    weights: dict[str, float] = {}
    for family, keys in _families(has.book).items():
        usual = rated.get(family, UNRATED)
        if not family:
            weights |= {key: rated.get(key, usual) for key in keys}
            continue
        # A liking for crafts means one craft, not all sixteen.
        weights |= {key: rated.get(key, usual / 5) for key in keys}
        if unrated := [key for key in keys if key not in rated]:
            weights[next((key for key in unrated if key in has.ranks), rng.choice(unrated))] = usual
    for key, ranks in has.ranks.items():
        if key in weights:
            weights[key] += 12 * ranks / (has.hit_dice + 3)
    return weights


def favorite_skills(concept: Concept, has: Standing, rng: Random) -> list[str]:
    return shuffled(_weights(concept, has, rng), rng, spread=0.22)


class SkillSpender:
    """Keeps a few class skills at their cap, dabbles in the next ones, and has one cross-class hobby."""

    def __init__(self, concept: Concept, has: Standing, rng: Random, leave: Collection[str] = ()) -> None:
        self.has, self.rng, self.aim, self.liked = has, rng, concept.aim, concept.taste.skills
        weights = _weights(concept, has, rng)
        for key in leave:
            weights.pop(key, None)
        own = {key: weight for key, weight in weights.items() if has.is_class_skill(key)}
        self.own = shuffled(own, rng, spread=0.22)
        others = {key: weight for key, weight in weights.items() if key not in own}
        # A few ranks are wasted on a skill that takes training, unless it is a lore or a livelihood.
        skills = has.book.skills
        hobbies = {
            key: weight
            for key, weight in others.items()
            if skills[key].family or not skills[key].trained_only
        }
        self.hobby = draw(hobbies, rng, power=3) if hobbies else ""
        self.others = others
        # A family, such as Perform, stands for its best-liked member.
        self.staples = {
            key: weight / 10
            for named, weight in concept.taste.staples.get("skill", {}).items()
            if (key := next((key for key in self.own if named in (key, skills[key].family)), ""))
        }

    def spend(self) -> dict[str, int]:
        has, rng = self.has, self.rng
        times = 4 if has.hit_dice == 1 else 1
        points = has.skill_points // times
        spent = self.aim.spend(has, self.liked) if self.aim else {}
        if self.staples:
            self._keep_up_staples(spent)
        whim = 0.6 if has.hit_dice == 1 else CROSS_CLASS_CHANCE
        if self.hobby and min(points, has.skill_points) > 1 and rng.random() < whim:
            self._put(self.hobby, 2, spent)
        # Even one point a level is shared out, or a whole career would go into a single skill.
        scarce = points <= 2
        spare = times if not scarce else points if times > 1 else int(rng.random() < SCARCE_CHANCE * points)
        for at, key in enumerate(self.own):
            if has.skill_points <= spare:
                width = DABBLED_SKILLS if not scarce else 1 if times > 1 else 2
                self._put(rng.choice(self.own[at or 1 :][:width] or [key]), spare, spent)
                break
            self._put(key, has.skill_points - spare, spent)
        if has.skill_points:
            for key in (*self.own, *sorted(self.others, key=self.others.__getitem__, reverse=True)):
                self._put(key, has.skill_points, spent)
                if not has.skill_points:
                    break
        return spent

    def _keep_up_staples(self, spent: dict[str, int]) -> None:
        """Each is held at its share of the cap. Where points are short, the furthest behind goes first."""
        has, cap = self.has, self.has.hit_dice + 3
        wanted = {key: max(1, round(share * cap)) for key, share in self.staples.items()}
        while behind := [key for key in wanted if has.ranks.get(key, 0) < wanted[key] and has.room_in(key)]:
            if has.skill_points <= 0:
                return
            self._put(min(behind, key=lambda key: has.ranks.get(key, 0) / wanted[key]), 1, spent)

    def _put(self, key: str, most: int, spent: dict[str, int]) -> None:
        has = self.has
        if (points := min(most, has.skill_points, has.room_in(key))) > 0:
            has.spend(key, points)
            spent[key] = spent.get(key, 0) + points
