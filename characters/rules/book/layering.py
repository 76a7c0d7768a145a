"""Lays a template over a race. What it adds is kept as a Layer, so that each number can name its source."""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import fields, replace

from characters.rules.book import creature_notation, template_notation
from characters.rules.book.bestiary import Creature, Layer, NaturalAttack, Nature, Treasure
from characters.rules.book.creature_races import grant, knacks, modes_of, traits_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect, Race
from characters.rules.book.templates import Template, TemplatePick
from characters.rules.book.words import CREATURE_SIZES
from inventory.goods.dice import parse_dice
from inventory.goods.lookup import folded
from inventory.goods.phrases import uncapitalized
from inventory.goods.qualities import sized_dice

AUGMENTED = "augmented"  # the subtype of a creature whose type was changed
# A remade creature keeps only its frame, its ways of moving, and what helps it to attack.
_KEPT_WHEN_REMADE = (
    "ac", "type:", "movement:", "proficiency:", "familiarity:", "attack", "damage:",
    "flag:many-armed", "flag:two-main-hands", "flag:oversized-weapons",
)  # fmt: skip
_PHYSICAL = ("str", "dex", "con")
_SPARE_ROUTINE = 99


def _all_effects(race: Race) -> Iterator[Effect]:
    yield from race.effects
    yield from (effect for layer in race.nature.layers for effect in layer.effects)


def _without(race: Race, goes: Callable[[Effect], bool]) -> Race:
    def kept(effects: Iterable[Effect]) -> tuple[Effect, ...]:
        return tuple(effect for effect in effects if not goes(effect))

    layers = tuple(replace(layer, effects=kept(layer.effects)) for layer in race.nature.layers)
    return replace(race, effects=kept(race.effects), nature=replace(race.nature, layers=layers))


def _is_hide(effect: Effect) -> bool:
    return effect.target == "ac" and effect.bonus_type in ("natural", "natural-increase")


def _with(race: Race, **nature: object) -> Race:
    return replace(race, nature=replace(race.nature, **nature))  # type: ignore[arg-type]


def with_layer(race: Race, layer: Layer) -> Race:
    return _with(race, layers=(*race.nature.layers, layer))


def kind_name(book: Rulebook, template: Template, animal: str) -> str:
    """What a template is called with this animal, such as "werewolf"."""
    named = (
        each.name for each in template_notation.named_animals(template.named_animals) if each.animal == animal
    )
    row = book.creatures.get(animal)
    return next(named, f"{template.name.partition(' (')[0]} ({row.name if row else animal})".lower())


def titled(book: Rulebook, template: Template, animal: str, creature: str) -> str:
    """Such as "Fiendish dire wolf". Without a creature, it names the template alone."""
    title = (template.title or f"{template.name} {{creature}}").replace("{creature}", uncapitalized(creature))
    title = " ".join(title.replace("{kind}", kind_name(book, template, animal) if animal else "").split())
    return title[:1].upper() + title[1:]


def _remade(race: Race, template: Template, racial_class: str) -> Race:
    race = _without(
        race, lambda each: each.operation == "note" or not each.target.startswith(_KEPT_WHEN_REMADE)
    )
    race = _without(race, lambda each: each.target == "ac" and not _is_hide(each))
    nature = race.nature
    return _with(
        replace(race, traits=(), languages=(), bonus_feats=0),
        layers=tuple(replace(each, traits=(), specials=None) for each in nature.layers),
        attacks=tuple(
            replace(each, extra="") for each in nature.attacks if each.damage and each.kind == "melee"
        ),
        remade_by=template.name,
        racial_class=racial_class,
        good_saves=(),
        casts_as={},
        domains=(),
        animal=None,
        forms=(),
        level_adjustment=0,
    )


def _with_attacks(race: Race, template: Template) -> Race:
    nature = race.nature
    attacks = list(nature.attacks)
    for row in template.attacks:
        dice = template_notation.dice_by_size(row.damage_by_size).get(race.size)
        if dice == "none" or (row.needs_hands and (not nature.hands or nature.quadruped)):
            continue
        new = NaturalAttack(**{field.name: getattr(row, field.name) for field in fields(NaturalAttack)})
        new = replace(new, damage=dice or (row.damage and sized_dice(row.damage, race.size)))
        same = [at for at, each in enumerate(attacks) if each.choice == new.choice]
        for at in same:
            own = attacks[at]
            better = max(own.damage, new.damage, key=lambda each: parse_dice(each).average if each else 0)
            role = replace(new, count=max(own.count, new.count), extra=own.extra)
            attacks[at] = replace(role if row.overrides and at == same[0] else own, damage=better)
        if not same:
            if new.made_in == 1 and new.beside_weapons != "yes":
                # One pair of hands cannot both claw and slam in a round.
                attacks = [
                    replace(each, routine=_SPARE_ROUTINE) if each.beside_weapons == "free-hands" else each
                    for each in attacks
                ]
            attacks.append(new)
    return _with(race, attacks=tuple(attacks))


def _with_flight(race: Race, template: Template) -> tuple[Race, int]:
    """Also returns the speed that the template gives, if any."""
    rule, nature = template.flight_rule, race.nature
    if rule == "grounded" and nature.maneuverability != "perfect":
        race = _without(race, lambda each: each.target == "movement:fly")
    own = max((each.amount for each in _all_effects(race) if each.target == "movement:fly"), default=0)
    feet = template.fly
    if template.fly_percent:
        feet = min(race.speed * template.fly_percent // 500 * 5, template.fly or race.speed * 100)
    too_small = CREATURE_SIZES.index(race.size) < CREATURE_SIZES.index(template.fly_from_size or "fine")
    if too_small or feet <= own or (own and rule == "lacking"):
        feet = 0
    if feet or rule == "steered":
        race = _with(race, maneuverability=template.maneuverability or nature.maneuverability)
    return race, feet


def form_changes(animal: Creature) -> dict[str, int]:
    """What its animal adds to a shapechanger's scores in the other forms."""
    return {
        ability: (animal.scores[ability] - 10) // 2 * 2 for ability in _PHYSICAL if animal.scores[ability]
    }


def _is_lasting(effect: Effect) -> bool:
    """Of an animal's knacks, those that hold in every form."""
    return effect.operation != "note" and effect.target.startswith(("skill:", "feat:"))


def _with_animal(book: Rulebook, race: Race, template: Template, animal: Creature, after: int) -> Race:
    senses = (each for each in traits_of(book, (), animal) if each.target.startswith("sense:"))
    feats = (grant(f"feat:{entry}") for entry in animal.feats)
    effects = (*filter(_is_lasting, knacks(animal)), *feats, *senses)
    layer = Layer(
        name=animal.name, after=after, effects=effects, specials=("creature", animal.key), animal=animal
    )
    return _with(
        with_layer(race, layer),
        animal=animal,
        animal_class=book.creature_types[animal.creature_type].racial_class,
        forms=tuple(filter(None, (template.animal_form, template.hybrid_form))),
    )


def _in_form(race: Race, animal: Creature, form: str, name: str) -> Race:
    effects = [Effect(target=f"score:{key}", amount=n) for key, n in form_changes(animal).items() if n]
    effects.append(Effect(target="ac", amount=animal.natural_armor, bonus_type="natural"))
    effects += (each for each in knacks(animal) if not _is_lasting(each))
    size = max(race.size, animal.size, key=CREATURE_SIZES.index)
    race = _with(race, attacks=(), form=form, outgrows_gear=size != race.size)
    if form == "animal":
        race = _without(race, lambda each: _is_hide(each) or each.target.startswith("movement:"))
        race = _with(
            replace(race, speed=animal.speed),
            attacks=animal.attacks,
            hands=0,
            quadruped=animal.quadruped,
            maneuverability=animal.maneuverability,
        )
        size, effects = animal.size, [*effects, *modes_of(animal)]
    return with_layer(replace(race, size=size), Layer(name=name, effects=tuple(effects)))


def _own_effects(book: Rulebook, template: Template, kinds: Iterable[str], size: str) -> Iterator[Effect]:
    yield from traits_of(book, kinds, template)
    yield from template.effects
    for key, bonus in creature_notation.amounts(template.skill_bonuses).items():
        yield Effect(target=f"skill:{key}", amount=bonus, bonus_type="racial")
    yield from (grant(f"feat:{entry}") for entry in template.bonus_feats)
    for bypass, amount in creature_notation.amounts(template.damage_reduction).items():
        yield Effect(target=f"damage-reduction:{bypass}", amount=amount)
    if armor := template_notation.armor_at(template.natural_armor, size):
        kind = "natural-increase" if template.armor_rule == "adds" else "natural"
        yield Effect(target="ac", amount=armor, bonus_type=kind)


def laid_over(book: Rulebook, race: Race, pick: TemplatePick, active: Collection[str] = ()) -> Race:
    """`active` are the switches that are on, one of which may be a form of this template."""
    template, before = book.templates[pick.template], race
    old_type = race.nature.creature_type
    changes = template.creature_type and old_type in (template.changes_types or (old_type,))
    new_type = template.creature_type if changes else old_type
    if template.remakes:
        race = _remade(race, template, book.creature_types[new_type].racial_class)
    if animal := book.creatures.get(pick.animal) if template.animal_type else None:
        race = _with_animal(book, race, template, animal, pick.after)
        forms = {template.animal_form: "animal", template.hybrid_form: "hybrid"}
        if switch := next((key for key in forms if key in active), ""):
            race = _in_form(race, animal, forms[switch], book.conditions[switch].name)
    if not template.animal_type or race.nature.form == "hybrid":
        race = _with_attacks(race, template)
    if template.armor_rule == "replaces":
        race = _without(race, _is_hide)
    fixed, least = map(template_notation.scores, (template.fixed_scores, template.least_scores))
    missing = race.nature.missing - least.keys() - fixed.keys() | {key for key, n in fixed.items() if not n}
    if "int" in race.nature.missing - missing:
        race = _without(race, lambda each: each.target == "immunity:mind-affecting")
    race, fly = _with_flight(race, template)

    nature = race.nature
    kept = [key for key in nature.subtypes if key not in template.lost_subtypes]
    gained = [*[AUGMENTED] * (new_type != old_type and not template.remakes), *template.subtypes]
    kinds = [new_type, *kept] if template.remakes else [new_type] * (new_type != old_type)
    effects = list(_own_effects(book, template, [*kinds, *gained], race.size))
    effects += [Effect(target="movement:fly", amount=fly)] * bool(fly)
    effects += [grant(f"type:{new_type}")] * (new_type != old_type)
    layer = Layer(
        name=titled(book, template, pick.animal, "") if animal else template.name,
        after=pick.after,
        scores=template_notation.scores(template.score_changes),
        fixed_scores=fixed,
        least_scores=least,
        effects=tuple(effects),
        traits=tuple(key for key in template.traits if key in book.features),
        specials=("template", template.key),
        left_out=frozenset(map(folded, template.optional_abilities)) - set(pick.abilities),
        pick=pick,
        over=before,
    )
    return _with(
        replace(with_layer(race, layer), name=titled(book, template, pick.animal, race.name)),
        own_name=before.plain_name,
        creature_type=new_type,
        subtypes=tuple(dict.fromkeys([*kept, *gained])),
        missing=missing,
        hit_die=max(nature.hit_die, template.hit_die),
        racial_die_steps=nature.racial_die_steps + template.racial_die_steps,
        environment=template.environment or nature.environment,
        organization=template.organization or nature.organization,
        treasure=treasure_in(template) if template.treasure else nature.treasure,
        skill_points=template.skill_points or nature.skill_points,
        level_adjustment=nature.level_adjustment + (template.level_adjustment or 0),
    )


def treasure_in(row: Creature | Template) -> Treasure:
    return Treasure(row.treasure, row.coins_percent, row.goods_percent, row.items_percent)


def treasure_of(nature: Nature) -> Treasure | None:
    """A template's comes before its entry's, and that before its kind's."""
    row = nature.entry if nature.entry and nature.entry.treasure else nature.creature
    return nature.treasure or (treasure_in(row) if row and not nature.remade_by else None)
