"""The step for ability scores: bought, from an array, rolled here, or typed."""

from dataclasses import replace
from random import Random
from typing import Any

from django import forms

from characters.editing.builder.draft import METHODS, Draft
from characters.editing.builder.forms.calling import DraftEditor
from characters.editing.forms.basics import MOST_SCORE
from characters.generator.concept import concept_of
from characters.generator.scores import ELITE, place_scores, roll_set
from characters.rules.book import variants
from characters.rules.book.words import ABILITY_NAMES, modifier
from characters.rules.sheet import Sheet
from characters.sheet.forms import whole_number


def roll_six(rng: Random) -> list[int]:
    """Highest first. A hopeless set is rolled again."""
    while (rolls := roll_set(rng))[0] <= 13 or sum(map(modifier, rolls)) <= 0:
        continue
    return rolls


def _pool(draft: Draft) -> list[int]:
    """The numbers to place, for the methods that have them."""
    return {"array": list(ELITE), "rolled": draft.rolls}.get(draft.method, [])


class DraftScoresForm(DraftEditor):
    title, page = "Ability scores", "scores"

    method = forms.ChoiceField(choices=METHODS, required=False)
    point_buy = whole_number("The point-buy total", 0, variants.MOST_POINTS, required=False)

    def set_up(self) -> None:
        for ability, name in ABILITY_NAMES.items():
            self.fields[ability] = whole_number(name, 0, MOST_SCORE, required=False)

    def change(self, draft: Draft) -> None:
        build, values = draft.build, self.cleaned_data
        if "point_buy" in self.sent:
            build.variants = replace(build.variants, point_buy=values["point_buy"])
        sent = {ability: values[ability] for ability in ABILITY_NAMES if values[ability] is not None}
        if _pool(draft) and sorted(sent.values()) != sorted(_pool(draft)):
            self._swap(build.base_scores, sent)
        elif any(score != build.base_scores[ability] for ability, score in sent.items()):
            build.base_scores |= sent
            draft.undecided.discard("scores")
        if (values["method"] or draft.method) != draft.method or "roll" in self.sent:
            draft.method = "rolled" if "roll" in self.sent else values["method"]
            self._begin(draft)

    def _swap(self, scores: dict[str, int], sent: dict[str, int]) -> None:
        """An ability that takes another's number gives it its own."""
        changed = {ability: score for ability, score in sent.items() if score != scores[ability]}
        for ability, score in changed.items():
            holders = (key for key in scores if scores[key] == score and changed.get(key) != score)
            if scores[ability] != score and (holder := next(holders, None)):
                scores[ability], scores[holder] = score, scores[ability]

    def _begin(self, draft: Draft) -> None:
        """Rolls are kept, so that leaving the method and coming back is no second try."""
        if draft.method == "rolled" and ("roll" in self.sent or not draft.rolls):
            draft.rolls = roll_six(Random())
        if pool := _pool(draft):
            priorities = (
                concept_of(self.book, draft).plan.abilities if draft.classes() else list(ABILITY_NAMES)
            )
            draft.build.base_scores = place_scores(pool, priorities, {})
            draft.undecided.discard("scores")

    def shows(self, draft: Draft, sheet: Sheet) -> dict[str, Any]:
        build = draft.build
        scores, spent = build.base_scores, variants.points_spent(build.base_scores)
        bought = range(variants.LOWEST_BOUGHT, variants.HIGHEST_BOUGHT + 1)
        return {
            "methods": METHODS,
            "method": draft.method,
            "pool": _pool(draft),
            "options": list(dict.fromkeys(_pool(draft))),
            "scores": [
                (key, name, scores[key], variants.point_cost(scores[key]), sheet.scores[key])
                for key, name in ABILITY_NAMES.items()
            ],
            "spent": spent,
            "points": build.variants.points,
            "points_left": build.variants.points - spent,
            "unbuyable": [name for key, name in ABILITY_NAMES.items() if scores[key] not in bought],
            "offered_points": variants.OFFERED_POINTS,
        }
