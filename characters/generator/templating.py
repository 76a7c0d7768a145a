"""Finding a template by name, putting it on a character and taking it off. Each change returns a copy."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import islice
from random import Random

from characters.generator.concept import concept_of
from characters.generator.levels import Trainer
from characters.generator.request import any_order, folded, shown
from characters.rules.book import template_notation
from characters.rules.book.bestiary import is_plain
from characters.rules.book.layering import titled
from characters.rules.book.rulebook import Rulebook, per_rulebook
from characters.rules.book.templates import MOST_TEMPLATES, Template, TemplatePick
from characters.rules.book.words import ALIGNMENTS, MAX_HIT_DICE
from characters.rules.build import Build, CharacterData, Level
from characters.rules.levels.makeup import race_for, remaker
from characters.rules.levels.replay import Replay, standing_after

_TOO_MANY = f"A creature can have at most {MOST_TEMPLATES} templates."


@per_rulebook
def template_names(book: Rulebook) -> dict[tuple[str, ...], list[TemplatePick]]:
    """What each name can mean, by its words in order of the alphabet. A family's name means any of it."""
    found: dict[tuple[str, ...], list[TemplatePick]] = {}
    rows = [row for row in book.templates.values() if not row.retired]
    for row in rows:
        found.setdefault(any_order(row.family), []).append(TemplatePick(row.key))
    for row in rows:
        for each in template_notation.named_animals(row.named_animals):
            found[any_order(titled(book, row, each.animal, ""))] = [TemplatePick(row.key, each.animal)]
        found |= {any_order(name): [TemplatePick(row.key)] for name in (*row.aliases, row.name)}
    found.pop((), None)
    return found | {any_order(row.key): [TemplatePick(row.key)] for row in rows}


def template_spellings(book: Rulebook) -> Iterator[str]:
    """Each way to write a name that `find_template` reads."""
    for row in (row for row in book.templates.values() if not row.retired):
        animals = ["", *(each.animal for each in template_notation.named_animals(row.named_animals))]
        names = (row.family, row.name, *(titled(book, row, key, "") for key in animals), *row.aliases)
        yield from (name for name in names if any_order(name) in template_names(book))


@per_rulebook
def template_choices(book: Rulebook) -> list[str]:
    """One name for each meaning, to choose from."""
    names: dict[tuple[TemplatePick, ...], str] = {}
    for name in template_spellings(book):
        names.setdefault(tuple(template_names(book)[any_order(name)]), name)
    return sorted(names.values())


def _animal(book: Rulebook, row: Template, text: str) -> str:
    for animal in book.creatures.values():
        names = (animal.key, animal.name, *animal.aliases)
        if is_plain(animal, row.animal_type) and any_order(text) in map(any_order, names):
            return animal.key
    raise ValueError(
        f"{row.name} needs a creature of the {row.animal_type} type, and “{shown(text)}” is none."
    )


def _completed(book: Rulebook, pick: TemplatePick, choice: str) -> list[TemplatePick]:
    row = book.templates[pick.template]
    if row.animal_type and not pick.animal:
        named = [each.animal for each in template_notation.named_animals(row.named_animals)]
        if not (choice or named):
            raise ValueError(f"{row.name} needs an animal. Name it after a colon: {row.key}:wolf.")
        return [replace(pick, animal=key) for key in ([_animal(book, row, choice)] if choice else named)]
    chosen = choice.replace(",", "+").split("+") if choice else row.optional_abilities[: row.most_optional]
    return [replace(pick, abilities=tuple(dict.fromkeys(map(folded, chosen))))]


def find_template(book: Rulebook, text: str) -> list[TemplatePick]:
    """What "vampire", "werewolf", "half-dragon" or "lycanthrope:tiger" can mean. Raises ValueError."""
    name, _, choice = text.partition(":")
    picks = template_names(book).get(any_order(name))
    if not picks:
        offered = sorted({row.family or row.name for row in book.templates.values() if not row.retired})
        raise ValueError(f"There is no template called “{shown(name)}”. Choose one of: {', '.join(offered)}.")
    return [each for pick in picks for each in _completed(book, pick, choice.strip())]


def in_order(book: Rulebook, texts: Iterable[str]) -> list[list[TemplatePick]]:
    """The meanings of each name, with inherited templates first."""
    found = [find_template(book, text) for text in islice(texts, MOST_TEMPLATES + 1)]
    if len(found) > MOST_TEMPLATES:
        raise ValueError(_TOO_MANY)
    return sorted(found, key=lambda picks: comes_late(book, picks[0]))


def comes_late(book: Rulebook, pick: TemplatePick) -> bool:
    """Whether it follows the levels that a character has, and so leaves their choices alone."""
    row = book.templates.get(pick.template)
    return row is None or row.acquired or bool(row.animal_type)


def usual_alignments(book: Rulebook, pick: TemplatePick) -> tuple[str, ...]:
    """Those that it gives, or else the one that its animal tends to."""
    row = book.templates[pick.template]
    named = template_notation.named_animals(row.named_animals)
    return row.alignments or tuple(
        each.alignment for each in named if each.animal == pick.animal and each.alignment
    )


def _nearest(book: Rulebook, build: Build, allowed: Sequence[str]) -> str:
    """One that its classes allow comes first."""

    def distance(alignment: str) -> tuple[int, int]:
        barred = sum(
            alignment not in (book.classes[key].alignments or ALIGNMENTS) for key in build.class_levels()
        )
        places = [divmod(list(ALIGNMENTS).index(each), 3) for each in (alignment, build.alignment or "n")]
        return barred, sum(abs(one - other) for one, other in zip(*places, strict=True))

    return build.alignment if not allowed or build.alignment in allowed else min(allowed, key=distance)


def refusals(book: Rulebook, build: Build) -> list[str]:
    return [each.message for each in Replay(book, build).problems if each.code == "template"]


def with_pick(book: Rulebook, build: Build, pick: TemplatePick, typical: bool = False) -> Build:
    """With the template and its alignment, and no Hit Dice added. Raises ValueError with the reason why not.

    A `typical` creature also takes the alignment that its animal tends to.
    """
    row = book.templates[pick.template]
    if len(build.templates) >= MOST_TEMPLATES:
        raise ValueError(_TOO_MANY)
    alignment = _nearest(book, build, usual_alignments(book, pick) if typical else row.alignments)
    pick = replace(
        pick,
        after=len(build.levels) if comes_late(book, pick) else 0,
        former_alignment=build.alignment if alignment != build.alignment else "",
    )
    picks = sorted((*build.templates, pick), key=lambda each: comes_late(book, each))
    changed = replace(build, templates=tuple(picks), alignment=alignment)
    if reasons := refusals(book, changed):
        had = refusals(book, build)
        if new := [each for each in reasons if each not in had]:
            own = new[0].startswith((row.name, row.family or row.name)) or picks[-1] is pick
            raise ValueError(new[0] if own else f"{row.name} is inherited, so it would come first. {new[0]}")
    if row.animal_type and (remade := remaker(book, build)):
        raise ValueError(f"{row.name} cannot follow {remade.name}.")
    return changed


def first_allowed(book: Rulebook, build: Build, picks: Sequence[TemplatePick], rng: Random) -> Build:
    """With one of a name's meanings, by choice one that leaves its alignment as it is."""
    order = rng.sample(picks, len(picks))
    order.sort(key=lambda pick: build.alignment not in usual_alignments(book, pick))
    for pick in order[:-1]:
        try:
            return with_pick(book, build, pick, typical=True)
        except ValueError:
            continue
    return with_pick(book, build, order[-1], typical=True)


def average_dice(book: Rulebook, levels: Sequence[Level], first: int) -> None:
    """From the level at that index on, so that the halves add up over all of them."""
    for at in range(first, len(levels)):
        sides = [book.classes[level.character_class].hit_die for level in levels[: at + 1]]
        levels[at].hit_die = (sum(sides) + at + 1) // 2 - (sum(sides[:-1]) + at) // 2


def add_hit_dice(
    book: Rulebook, data: CharacterData, class_key: str, count: int, rng: Random, rolled: bool
) -> None:
    """In place, with the feats, skills and ability increases chosen."""
    levels, had = data.build.levels, len(data.build.levels)
    # The dice stand there first, since they decide how large it grows.
    levels += [Level(class_key, 1) for _ in range(count)]
    trainer = Trainer(
        concept_of(book, data, class_key), standing_after(book, data.build, had), len(levels), rng
    )
    levels[had:] = [trainer.next_level(class_key=class_key) for _ in range(count)]
    if not rolled:
        average_dice(book, levels, had)


def add_animal_dice(book: Rulebook, data: CharacterData, rng: Random, rolled: bool) -> None:
    """In place: those of the animal that a template has just brought, if any."""
    nature = race_for(book, data.build).nature
    if nature.animal and nature.animal_class not in data.build.class_levels():
        if len(data.build.levels) + nature.animal.hit_dice > MAX_HIT_DICE:
            raise ValueError(f"{MAX_HIT_DICE} Hit Dice are the most.")
        add_hit_dice(book, data, nature.animal_class, nature.animal.hit_dice, rng, rolled)


def add_template(book: Rulebook, data: CharacterData, pick: TemplatePick, rng: Random) -> CharacterData:
    """Nothing that was chosen changes. Raises ValueError, which says why the creature cannot take it."""
    data = deepcopy(data)
    data.build = with_pick(book, data.build, pick)
    add_animal_dice(book, data, rng, rolled=True)
    return data


def _without_animal(book: Rulebook, build: Build, class_key: str) -> None:
    """Later levels move down, and the feats and increases chosen since go to those that now give them."""
    first = next((at for at, level in enumerate(build.levels) if level.character_class == class_key), 0)
    later = [level for level in build.levels[first:] if level.character_class != class_key]
    if not first:
        return
    since, dice = build.levels[first:], len(build.levels) - first - len(later)
    feats = [pick for level in since for pick in level.feats if pick.slot == "level"]
    increases = [level.ability_increase for level in since if level.ability_increase]
    build.levels[first:] = later
    build.templates = tuple(
        replace(pick, after=max(first, pick.after - dice)) if pick.after > first else pick
        for pick in build.templates
    )
    for number, level in enumerate(later, first + 1):
        level.feats = [pick for pick in level.feats if pick.slot != "level"]
        has = standing_after(book, build, number)
        if feats and any(slot.slot == "level" for slot in has.feat_slots):
            level.feats.append(feats.pop(0))
        level.ability_increase = increases.pop(0) if increases and has.raises_ability_at(number) else None
    if later:
        later[-1].feats += feats  # the sheet says that they have no slot


def remove_template(book: Rulebook, data: CharacterData, key: str) -> CharacterData:
    """Its animal's Hit Dice go with it, and the alignment that it changed comes back."""
    data = deepcopy(data)
    build, row = data.build, book.templates.get(key)
    at = next((at for at, pick in enumerate(build.templates) if pick.template == key), None)
    if at is None:
        raise ValueError("The character does not have that template.")
    pick, others = build.templates[at], [*build.templates[:at], *build.templates[at + 1 :]]
    # A later template that changed the alignment again keeps it, and remembers the first one.
    heir = next((n for n in range(at, len(others)) if others[n].former_alignment), None)
    held = any(book.templates[each.template].alignments for each in others if each.template in book.templates)
    if pick.former_alignment and heir is not None:
        others[heir] = replace(others[heir], former_alignment=pick.former_alignment)
    elif pick.former_alignment and not held:
        build.alignment = pick.former_alignment
    build.templates = tuple(others)
    if row and row.animal_type:
        _without_animal(book, build, book.creature_types[row.animal_type].racial_class)
    if row:
        for switch in (row.animal_form, row.hybrid_form):
            data.play.active.pop(switch, None)
            data.play.timers.pop(switch, None)
    return data
