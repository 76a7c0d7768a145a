"""A whole character from a request."""

from collections.abc import Sequence
from itertools import cycle, islice
from random import Random

from characters.generator import request as inputs
from characters.generator.chance import stream
from characters.generator.concept import Concept, concept_for
from characters.generator.levels import Trainer
from characters.generator.looks import add_years, roll_alignment, roll_looks
from characters.generator.names import random_name
from characters.generator.outline import Outline, outlines_for
from characters.generator.plans import main_of
from characters.generator.scores import least_scores, plan_increases, roll_scores
from characters.generator.shopping.trip import go_shopping
from characters.generator.spells import learn_spells, learn_with_items, prepare_spells
from characters.generator.templated import generate_with_templates
from characters.generator.templating import find_template
from characters.generator.wealth import roll_budget
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Race
from characters.rules.book.templates import TemplatePick
from characters.rules.book.variants import HIGHEST_BOUGHT
from characters.rules.book.words import GENDERS
from characters.rules.build import Build, CharacterData
from characters.rules.compute import compute_casting, compute_sheet
from characters.rules.levels.makeup import with_templates
from characters.rules.levels.replay import Replay
from characters.rules.levels.standing import Standing
from characters.rules.numbers.casting import Preparer
from characters.rules.sheet import Casting, Sheet
from inventory.goods.gear import Loadout

DRAWN_SEEDS = 10**9
_TRIES_A_ROUTE, _MOST_TRIES = 3, 18


def generate(book: Rulebook, request: inputs.Request) -> CharacterData:
    """Raises ValueError, with a message for the user, if an input is not allowed."""
    if request.templates:
        return generate_with_templates(book, request, _seed_of(request), _generate)
    return _generate(book, request, _seed_of(request), ())


def generate_with_sheet(book: Rulebook, request: inputs.Request) -> tuple[CharacterData, Sheet]:
    """As `generate` and then `compute_sheet`, but the spell slots are worked out only once."""
    if request.templates:
        data = generate(book, request)
        return data, compute_sheet(book, data)
    data, _, prepare = _unprepared(book, request, _seed_of(request), ())
    return data, compute_sheet(book, data, prepare=prepare)


def _seed_of(request: inputs.Request) -> int:
    return Random().randrange(DRAWN_SEEDS) if request.seed is None else inputs.clean_seed(request.seed)


def _generate(
    book: Rulebook, request: inputs.Request, seed: int, inherited: Sequence[TemplatePick]
) -> CharacterData:
    data, has, prepare = _unprepared(book, request, seed, inherited)
    if any(book.classes[key].casting != "spontaneous" for key in has.casting_classes()):
        for casting in compute_casting(book, data, has):
            prepare(casting)
    return data


def _unprepared(
    book: Rulebook, request: inputs.Request, seed: int, inherited: Sequence[TemplatePick]
) -> tuple[CharacterData, Standing, Preparer]:
    # Only a prestige class can take a second try: the scores or the picks may fall short of its rehearsal.
    outlines = cycle(outline for outline in outlines_for(book, request, seed) for _ in range(_TRIES_A_ROUTE))
    for attempt, outline in enumerate(islice(outlines, _MOST_TRIES)):
        concept, has, build, rng = _build(book, request, outline, seed, attempt, inherited)
        if not (refusal := _why_not_entered(concept, build)):
            return _with_gear(concept, has, build, rng)
    raise ValueError(f"{refusal} The generator found no scores and picks for that. Try a higher level.")


def _build(
    book: Rulebook,
    request: inputs.Request,
    outline: Outline,
    seed: int,
    attempt: int,
    inherited: Sequence[TemplatePick],
) -> tuple[Concept, Standing, Build, Random]:
    """All but the gear and the prepared spells."""
    race, classes, main = outline.race, outline.classes, book.classes[main_of(book, outline.classes)]
    # Each missing input has its own stream, so giving the drawn value instead changes nothing else.
    gender = inputs.clean_gender(request.gender or stream(seed, "gender").choice(GENDERS))
    name = inputs.clean_name(request.name or random_name(book, race, gender, stream(seed, "name")))
    wealth = inputs.clean_wealth(request.wealth)
    method = inputs.clean_scores(request.scores)

    rng = stream(seed, f"{race.key}/{main.key}" + "/again" * attempt)
    born = racial_levels(book, race.key)
    worth = len(born) + len(classes) + _level_adjustment(book, race, request.templates)
    budget_cp = roll_budget(book, main, worth, wealth, stream(seed, "wealth"))
    alignment = roll_alignment(main, rng)
    if alignment not in outline.alignments:
        alignment = stream(seed, "alignment").choice(outline.alignments)
    appearance = roll_looks(book, race, book.classes[classes[0]], gender, rng)
    add_years(appearance, race, len(classes), stream(seed, "years"))
    concept = concept_for(book, outline, alignment, budget_cp, rng)
    increases = plan_increases(concept, classes)
    floors = least_scores(concept, classes, increases)
    for ability, least in outline.floors.items():
        floors[ability] = max(floors.get(ability, 0), least)
    if race.nature.creature:  # its penalties can ask for more than the dice hold
        floors = {ability: min(least, HIGHEST_BOUGHT) for ability, least in floors.items()}
    base_scores = roll_scores(method, concept.plan.abilities, floors, rng, request.variants)

    has = Standing(book, race.key, base_scores, alignment, with_templates(book, race, inherited))
    has.variants = request.variants
    trainer = Trainer(concept, has, len(born) + len(classes), rng)
    # In one class, the trainer can tell by itself what an increase has to serve for.
    planned = increases if len(set(classes)) > 1 else [None] * len(classes)
    steps = [*((key, None) for key in born), *zip(classes, planned, strict=True)]
    build = Build(
        name=name,
        gender=gender,
        race=race.key,
        base_scores=base_scores,
        levels=[trainer.next_level(False, *each) for each in steps],
        alignment=alignment,
        appearance=appearance,
        seed=seed,
        plan=concept.plan.key,
        budget_cp=budget_cp,
        variants=request.variants,
        templates=tuple(inherited),
    )
    _check_picks(outline, has)
    for key in {**has.class_levels, **race.nature.casts_as}:
        learn_spells(concept.as_member_of(key), has, build, rng)
    return concept, has, build, rng


def _level_adjustment(book: Rulebook, race: Race, templates: Sequence[str]) -> int:
    rows = (book.templates[find_template(book, each)[0].template] for each in templates)
    return race.nature.level_adjustment + sum(row.level_adjustment or 0 for row in rows)


def _why_not_entered(concept: Concept, build: Build) -> str:
    problems = Replay(concept.book, build).problems if concept.aim else ()
    return next((problem.message for problem in problems if problem.code == "class"), "")


def _check_picks(outline: Outline, has: Standing) -> None:
    for pick in outline.picks:
        if pick.key not in has.features:
            reason = has.why_not_pick(pick.group, pick.option or pick.key) or "comes at a higher level"
            raise ValueError(f"{pick.name} {reason}.")


def _with_gear(
    concept: Concept, has: Standing, build: Build, rng: Random
) -> tuple[CharacterData, Standing, Preparer]:
    """Spellbooks are bought for the spells known, and what is bought can add slots to prepare."""
    casters = {key: concept.as_member_of(key) for key in has.casting_classes()}
    data = CharacterData(build, go_shopping(concept, has, build, Loadout(), rng))
    for caster in casters.values():
        learn_with_items(caster, has, data, rng)

    def prepare(casting: Casting) -> None:
        prepare_spells(casters[casting.character_class.key], has, build, casting, rng)

    return data, has, prepare
