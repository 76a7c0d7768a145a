"""What an effect is worth to one character, in points: +1 to Armor Class is ten."""

from collections.abc import Iterable

from characters.generator.shopping.basket import Basket
from characters.rules.book.preferences import holds
from characters.rules.book.tables import Effect
from characters.rules.levels.sources import steps
from inventory.goods.dice import parse_dice

# A point of an ability score, by its place among the plan's priorities.
SCORE_WORTH = (17, 6, 4, 0.6, 0, 0)
LEAST_SCORE_WORTH = {"con": 5.5, "dex": 1.5}
DEX_TO_AC = 4  # added for each point of Dexterity that the armor leaves room for
UNRATED = 1
TYPICAL_MODIFIER = 2
WHIM = 0.35  # how far one character's idea of a bonus strays from the table's
CURSE_WORTH = -100  # of an item that lays a condition, such as a negative level, on its user


class Appraiser:
    def __init__(
        self, basket: Basket, weapon_tags: frozenset[str], worn: set[str], room_for_dex: int
    ) -> None:
        self.basket, self.has, self.rated = basket, basket.has, basket.taste.bonuses
        self.weapon_tags = weapon_tags | {"", "this"}
        self.tags = frozenset(self.has.tags | worn)
        self.room_for_dex = room_for_dex
        self.points: dict[str, float] = {}

    def whim(self) -> float:
        return 1 - WHIM + 2 * WHIM * self.basket.rng.random()

    def point(self, target: str) -> float:
        """What +1 to a target is worth. The whim is drawn once, so +2 is always twice +1."""
        found = self.points.get(target)
        if found is None:
            usual = self._point(target)
            found = self.points[target] = usual * self.whim() if usual else 0
        return found

    def effects(self, effects: Iterable[Effect]) -> float:
        worth = 0.0
        for effect in effects:
            if effect.when and not holds(effect.when, self.tags):
                continue
            if effect.operation == "add" and (point := self.point(effect.target)):
                amount = effect.amount * (TYPICAL_MODIFIER if effect.ability else 1)
                amount *= steps(effect, self.has.level) if effect.per else 1
                if effect.target == "spell-resistance":  # a foe of equal level beats the rest of it
                    amount = max(0, amount - self.has.level - 1)
                worth += point * (min(amount, effect.maximum) if effect.maximum else amount)
                if effect.target == "score:dex":
                    worth += DEX_TO_AC * min(amount, self.room_for_dex)
            elif effect.operation == "grant":
                worth += self.point(effect.target)
            elif effect.operation == "set" and effect.target.startswith("extra-damage"):
                worth += self.point("damage") * _average(effect.text)
        return worth

    def _point(self, target: str) -> float:
        has, rated = self.has, self.rated
        name, _, subject = target.partition(":")
        usual = rated.get(target, rated.get(name, UNRATED))
        match name:
            case "score":
                return rated.get(target, self._score(subject))
            case "skill":
                return usual if has.best_ranks(subject) * 2 >= has.hit_dice + 3 else 0
            case "skills":
                trained = [key for key in has.ranks if subject in ("", has.book.skills[key].ability)]
                return rated.get("skill", UNRATED) * min(
                    4, sum(has.ranks[key] for key in trained) / (has.hit_dice + 3)
                )
            case "attack" | "damage" | "extra-attack":
                return usual if subject in self.weapon_tags else 0
            case "uses" | "power" | "dc":
                return usual if subject in has.features or subject in has.feats else 0
            case "feature" | "feat":
                return 0 if subject in has.features or subject in has.feats else usual
            case "miss-chance":  # the item's own rating has it already
                return 0
            case "flag" if subject == "force-armor":
                return 0
            case "condition":
                return CURSE_WORTH
            case "caster-level" | "spell-dc":
                return usual if has.caster_level() else 0
        return usual

    def _score(self, ability: str) -> float:
        plan = self.basket.concept.plan
        if ability not in plan.abilities:
            return 0
        return max(SCORE_WORTH[plan.abilities.index(ability)], LEAST_SCORE_WORTH.get(ability, 0))


def _average(text: str) -> float:
    """Of extra damage such as "1d6 fire"."""
    try:
        return parse_dice(text.partition(" ")[0]).average
    except ValueError:
        return 0
