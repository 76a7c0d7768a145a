"""The builder's steps: which form each shows, which a draft has, and what “Pick for me” does there."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import cast

from django.http import QueryDict

from characters.editing.builder import completing
from characters.editing.builder.draft import Draft
from characters.editing.builder.forms.calling import ClassesForm, DraftDetailsForm, RaceForm
from characters.editing.builder.forms.gear import GearForm
from characters.editing.builder.forms.scores import DraftScoresForm
from characters.editing.forms.basics import Editor, VariantsForm
from characters.editing.forms.level import LevelForm
from characters.editing.forms.skills import SkillsForm
from characters.editing.forms.spells import KnownForm, PreparedForm
from characters.rules.book.creature_races import casting_keys
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.variants import USUAL
from characters.rules.build import CharacterData
from characters.rules.sheet import Problem

MakeForm = Callable[[Rulebook, CharacterData, QueryDict | None], Editor]


@dataclass(frozen=True, slots=True)
class Step:
    key: str
    name: str
    form: MakeForm
    needs_a_class: bool = False


STEPS = {
    step.key: step
    for step in (
        Step("race", "Race", RaceForm),
        Step("classes", "Classes", ClassesForm),
        Step("scores", "Scores", DraftScoresForm),
        Step("skills", "Skills", SkillsForm, needs_a_class=True),
        Step("feats", "Feats", partial(LevelForm, number=1), needs_a_class=True),
        Step("spells", "Spells", KnownForm, needs_a_class=True),
        Step("prepare", "Prepare", PreparedForm, needs_a_class=True),
        Step("gear", "Gear", GearForm),
        Step("details", "Details", DraftDetailsForm),
        Step("variants", "Variants", VariantsForm),
    )
}
_BY_SUBJECT = {
    "known": "spells",
    "prepared": "prepare",
    "scores": "scores",
    "details": "details",
    "gear": "gear",
}


def level_step(number: int) -> str:
    return "feats" if number == 1 else f"feats-{number}"


def find_step(draft: Draft, key: str) -> Step | None:
    """The feats have a page for each level: "feats", "feats-2" and so on."""
    for number in range(2, len(draft.build.levels) + 1):
        if key == level_step(number):
            return Step("feats", "Feats", partial(LevelForm, number=number), needs_a_class=True)
    return STEPS.get(key)


def steps_for(book: Rulebook, draft: Draft) -> list[Step]:
    """Without the spell pages that its classes have no use for."""
    castings = {
        book.classes[key].casting for key in casting_keys(book, draft.build.race, draft.build.class_levels())
    }
    kinds = {"spells": KnownForm.kinds, "prepare": PreparedForm.kinds}
    return [step for key, step in STEPS.items() if key not in kinds or castings.intersection(kinds[key])]


def step_of(problem: Problem) -> str:
    """Where it is put right."""
    if problem.of_skills:
        return "skills"
    return (
        "classes"
        if problem.code == "class" and problem.about == "level"
        else _BY_SUBJECT.get(problem.about, "feats")
    )


def step_after(book: Rulebook, draft: Draft, key: str, problems: list[Problem]) -> str:
    """Among the feats, the next level with something left to do. Empty after the details."""
    levels = [level_step(number) for number in range(1, len(draft.build.levels) + 1)]
    if key in levels:
        unfinished = {level_step(each.level) for each in problems if step_of(each) == "feats"}
        if later := [each for each in levels[levels.index(key) + 1 :] if each in unfinished]:
            return later[0]
    order = list(STEPS)
    later = order[order.index(key.partition("-")[0]) + 1 : order.index("details") + 1]
    offered = [step.key for step in steps_for(book, draft)]
    return next((each for each in later if each in offered), "")


def pick_for(book: Rulebook, draft: Draft, step: Step, rng: Random) -> Draft:
    """What the step depends on is picked too, where that was left open."""
    match step.key:
        case "race":
            return completing.pick_race(book, draft, rng)
        case "classes":
            return completing.pick_classes(book, draft, rng)
        case "scores":
            return completing.pick_scores(book, completing.with_calling(book, draft, rng), rng)
        case "variants":
            draft.build.variants = USUAL
            return draft
    draft = completing.with_basics(book, draft, rng)
    match step.key:
        case "feats":
            return cast(Draft, completing.fill_levels(book, draft, rng, skills=False))
        case "gear":
            return completing.pick_gear(book, draft, rng)
        case "details":
            return completing.pick_details(book, draft, rng)
    if step.key == "prepare":  # from a spellbook that has its spells
        draft = cast(Draft, KnownForm(book, draft).fill(draft, rng))
    return cast(Draft, step.form(book, draft, None).fill(draft, rng))
