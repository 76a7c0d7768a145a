"""A whole character from a request."""

from collections.abc import Mapping
from random import Random

from characters.generator import request as inputs
from characters.generator.chance import stream
from characters.generator.concept import new_concept
from characters.generator.levels import Trainer
from characters.generator.looks import roll_alignment, roll_looks
from characters.generator.names import random_name
from characters.generator.scores import least_scores, roll_scores
from characters.generator.shopping.trip import go_shopping
from characters.generator.spells import learn_spells, learn_with_items, prepare_spells
from characters.generator.wealth import roll_budget
from characters.rules.book.advancement import gains_ability_increase
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.words import GENDERS, MAX_LEVEL
from characters.rules.build import Build, CharacterData
from characters.rules.compute import compute_casting
from characters.rules.levels.standing import Standing
from inventory.goods.catalogue import Row
from inventory.goods.gear import Loadout

DRAWN_SEEDS = 10**9


def _any_key(rows: Mapping[str, Row], noun: str, rng: Random) -> str:
    keys = [key for key, row in rows.items() if not row.retired]
    if not keys:
        raise ValueError(f"The rules have no {noun} to choose from.")
    return rng.choice(keys)


def generate(book: Rulebook, request: inputs.Request) -> CharacterData:
    """Raises ValueError, with a message for the user, if an input is not allowed."""
    seed = Random().randrange(DRAWN_SEEDS) if request.seed is None else inputs.clean_seed(request.seed)
    # Each missing input has its own stream, so giving the drawn value instead changes nothing else.
    race = inputs.find_race(book, request.race or _any_key(book.races, "race", stream(seed, "race")))
    character_class = inputs.find_class(
        book, request.character_class or _any_key(book.classes, "class", stream(seed, "class"))
    )
    gender = inputs.clean_gender(request.gender or stream(seed, "gender").choice(GENDERS))
    level = inputs.clean_level(
        stream(seed, "level").randint(1, MAX_LEVEL) if request.level is None else request.level
    )
    name = inputs.clean_name(request.name or random_name(book, race, gender, stream(seed, "name")))
    wealth = inputs.clean_wealth(request.wealth)
    method = inputs.clean_scores(request.scores)

    rng = stream(seed, f"{race.key}/{character_class.key}")
    budget_cp = roll_budget(book, character_class, level, wealth, stream(seed, "wealth"))
    alignment = roll_alignment(character_class, rng)
    appearance = roll_looks(book, race, character_class, gender, rng)
    concept = new_concept(book, race, character_class.key, level, alignment, budget_cp, rng)
    priorities = concept.plan.abilities
    # Only a class that leads with its casting ability counts on the increases to reach its top spells.
    increases = [priorities[0] if gains_ability_increase(at) else None for at in range(1, level + 1)]
    floors = least_scores(concept, [character_class.key] * level, increases)
    base_scores = roll_scores(method, priorities, floors, rng)

    has = Standing(book, race.key, base_scores, alignment)
    trainer = Trainer(concept, has, level, rng)
    build = Build(
        name=name,
        gender=gender,
        race=race.key,
        base_scores=base_scores,
        levels=[trainer.next_level() for _ in range(level)],
        alignment=alignment,
        appearance=appearance,
        seed=seed,
        plan=concept.plan.key,
        budget_cp=budget_cp,
    )
    # Spellbooks are bought for the spells known, and what is bought can add slots to prepare.
    learn_spells(concept, has, build, rng)
    data = CharacterData(build, go_shopping(concept, has, build, Loadout(), rng))
    learn_with_items(concept, has, data, rng)
    if character_class.casting in ("prepared", "spellbook"):
        prepare_spells(concept, has, build, compute_casting(book, data, has)[0], rng)
    return data
