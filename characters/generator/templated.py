"""A whole character with templates: the inherited ones shape its levels, and the rest follow them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from characters.generator.advance import top_up_spells
from characters.generator.chance import stream
from characters.generator.outline import Outline
from characters.generator.request import Request
from characters.generator.steering import clean_alignment
from characters.generator.templating import (
    add_animal_dice,
    comes_late,
    first_allowed,
    in_order,
    usual_alignments,
    with_pick,
)
from characters.rules.book.creature_races import racial_levels
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.templates import TemplatePick
from characters.rules.book.words import ABILITIES, ALIGNMENTS
from characters.rules.build import Build, CharacterData, FeatPick, Level
from characters.rules.levels.replay import Replay

Maker = Callable[[Rulebook, Request, int, Sequence[TemplatePick]], CharacterData]
_MOST_TRIES = 60  # of a race, class, level, alignment and variety that suit each other


def _learn_needed_feats(book: Rulebook, build: Build, pick: TemplatePick) -> None:
    """Each takes the place of the latest feat that nothing else rests on."""
    for need in book.templates[pick.template].prerequisites:
        before = Replay(book, build) if need.kind == "feat" else None
        if before is None or before.standing.has_feat(need.subject):
            continue
        places = [(level.feats, at) for level in build.levels for at in range(len(level.feats))]
        for feats, at in reversed(places):
            had = feats[at]
            if any(had.feat in slot.metamagic for picks in build.spells.values() for slot in picks.prepared):
                continue
            feats[at] = FeatPick(need.subject, None, had.slot)
            if len(Replay(book, build).problems) <= len(before.problems):
                break
            feats[at] = had


def _alignments(book: Rulebook, request: Request, picks: Sequence[TemplatePick], typical: bool) -> list[str]:
    """The last template that has any decides."""
    asked = clean_alignment(request.alignment) if request.alignment else ALIGNMENTS
    for pick in reversed(picks):
        row = book.templates[pick.template]
        if given := usual_alignments(book, pick) if typical else row.alignments:
            if allowed := [each for each in given if each in asked]:
                return allowed
            if row.alignments:
                raise ValueError(f"{row.name} cannot be {request.alignment}.")
    return list(asked)


def _attempt(
    book: Rulebook, request: Request, seed: int, picks: list[TemplatePick], make: Maker, rng: Random
) -> CharacterData:
    data = make(book, request, seed, [pick for pick in picks if not comes_late(book, pick)])
    data.build = replace(data.build, templates=())  # each is now judged in its turn
    for pick in picks:
        _learn_needed_feats(book, data.build, pick)
        data.build = with_pick(book, data.build, pick)
        add_animal_dice(book, data, rng, rolled=True)
    return top_up_spells(book, data, rng)


def check_templates(book: Rulebook, request: Request, outline: Outline) -> None:
    """Raises ValueError if nobody of that race and those classes could have them. Quicker than trying."""
    classes = [*racial_levels(book, outline.race.key), *outline.classes]
    build = Build(
        name="",
        gender="",
        race=outline.race.key,
        base_scores=dict.fromkeys(ABILITIES, 18),
        levels=[Level(key, 1) for key in classes],
    )
    for picks in in_order(book, request.templates):
        needs = [need for need in book.templates[picks[0].template].prerequisites if need.kind == "feat"]
        build.levels[-1].feats += [FeatPick(need.subject, None, "level") for need in needs]
        build = first_allowed(book, build, picks, Random(0))


def generate_with_templates(book: Rulebook, request: Request, seed: int, make: Maker) -> CharacterData:
    """What the request leaves open is drawn again until the templates can be taken."""
    meanings, rng = in_order(book, request.templates), stream(seed, "templates")
    is_open = not (request.race and request.character_class and (request.level or request.challenge_rating))
    refusal = ValueError()
    for attempt in range(_MOST_TRIES if is_open else _MOST_TRIES // 2):
        picks = [rng.choice(each) for each in meanings]
        try:
            allowed = _alignments(book, request, picks, typical=attempt < _MOST_TRIES // 6)
            steered = (
                replace(request, alignment=rng.choice(allowed)) if len(allowed) < len(ALIGNMENTS) else request
            )
            data = _attempt(book, steered, rng.getrandbits(48) if attempt else seed, picks, make, rng)
        except ValueError as error:
            refusal = error
            continue
        data.build.seed = seed
        return data
    raise refusal
