"""A whole character from a request."""

from random import Random

from characters.generator import request as inputs
from characters.generator.chance import stream
from characters.generator.concept import Concept, concept_for
from characters.generator.levels import Trainer
from characters.generator.looks import add_years, roll_alignment, roll_looks
from characters.generator.names import random_name
from characters.generator.outline import Outline, outline_for
from characters.generator.scores import least_scores, roll_scores
from characters.generator.shopping.trip import go_shopping
from characters.generator.spells import learn_spells, learn_with_items, prepare_spells
from characters.generator.wealth import roll_budget
from characters.rules.book.advancement import gains_ability_increase
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import GENDERS
from characters.rules.build import Build, CharacterData
from characters.rules.compute import compute_casting
from characters.rules.levels.standing import Standing
from inventory.goods.gear import Loadout

DRAWN_SEEDS = 10**9


def generate(book: Rulebook, request: inputs.Request) -> CharacterData:
    """Raises ValueError, with a message for the user, if an input is not allowed."""
    seed = Random().randrange(DRAWN_SEEDS) if request.seed is None else inputs.clean_seed(request.seed)
    outline = outline_for(book, request, seed)
    race, classes, main = outline.race, outline.classes, book.classes[outline.main_class]
    # Each missing input has its own stream, so giving the drawn value instead changes nothing else.
    gender = inputs.clean_gender(request.gender or stream(seed, "gender").choice(GENDERS))
    name = inputs.clean_name(request.name or random_name(book, race, gender, stream(seed, "name")))
    wealth = inputs.clean_wealth(request.wealth)
    method = inputs.clean_scores(request.scores)

    rng = stream(seed, f"{race.key}/{main.key}")
    budget_cp = roll_budget(book, main, len(classes), wealth, stream(seed, "wealth"))
    alignment = roll_alignment(main, rng)
    if alignment not in outline.alignments:
        alignment = stream(seed, "alignment").choice(outline.alignments)
    appearance = roll_looks(book, race, book.classes[classes[0]], gender, rng)
    add_years(appearance, race, len(classes), stream(seed, "years"))
    concept = concept_for(book, outline, alignment, budget_cp, rng)
    priorities = concept.plan.abilities
    # Only a class that leads with its casting ability counts on the increases to reach its top spells.
    increases = [priorities[0] if gains_ability_increase(at + 1) else None for at in range(len(classes))]
    base_scores = roll_scores(method, priorities, least_scores(concept, classes, increases), rng)

    has = Standing(book, race.key, base_scores, alignment)
    trainer = Trainer(concept, has, len(classes), rng)
    build = Build(
        name=name,
        gender=gender,
        race=race.key,
        base_scores=base_scores,
        levels=[trainer.next_level(class_key=key) for key in classes],
        alignment=alignment,
        appearance=appearance,
        seed=seed,
        plan=concept.plan.key,
        budget_cp=budget_cp,
    )
    _check_picks(outline, has)
    return _with_spells_and_gear(concept, has, build, rng)


def _check_picks(outline: Outline, has: Standing) -> None:
    for pick in outline.picks:
        if pick.key not in has.features:
            reason = has.why_not_pick(pick.group, pick.option or pick.key) or "comes at a higher level"
            raise ValueError(f"{pick.name} {reason}.")


def _with_spells_and_gear(concept: Concept, has: Standing, build: Build, rng: Random) -> CharacterData:
    """Spellbooks are bought for the spells known, and what is bought can add slots to prepare."""
    book = concept.book
    casters = {key: concept.as_member_of(key) for key in has.class_levels if book.classes[key].casting}
    for caster in casters.values():
        learn_spells(caster, has, build, rng)
    data = CharacterData(build, go_shopping(concept, has, build, Loadout(), rng))
    for caster in casters.values():
        learn_with_items(caster, has, data, rng)
    if any(book.classes[key].casting != "spontaneous" for key in casters):
        for casting in compute_casting(book, data, has):
            prepare_spells(casters[casting.character_class.key], has, build, casting, rng)
    return data
