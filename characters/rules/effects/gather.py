"""Lists a character's sources: race, classes, features, feats, synergies, shape, items, switches, states."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from characters.rules.book.creature_races import grant, knacks, race_key, race_of
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.shaping import shaping_of
from characters.rules.book.tables import Condition, Creature, Effect
from characters.rules.book.vocabulary import THIS_ITEM
from characters.rules.build import PlayState
from characters.rules.effects.modifiers import Modifiers, Row
from characters.rules.effects.outfit import Outfit
from characters.rules.effects.situation import ORDINARY, Situation
from characters.rules.effects.specials import held_specials
from characters.rules.levels.prerequisites import why_unmet
from characters.rules.levels.sources import Source
from characters.rules.levels.standing import Standing
from characters.rules.personal.checks import carried_effects
from inventory.goods import qualities
from inventory.goods.gear import Gear

SYNERGY_RANKS = 5
# Beside the flag of its own name, which `vocabulary.IMPLIED_FLAGS` follows up.
_STATE_EFFECTS = {"disabled": (Effect(target="speeds", operation="multiply", amount=50),)}


def active_conditions(
    standing: Standing, play: PlayState, suspended: Collection[str] = ()
) -> list[Condition]:
    """Those switched on, less any that a worse one replaces or that the character does not qualify for."""
    conditions = standing.book.conditions
    if not play.active:
        return []
    known = [conditions[key] for key in sorted(play.active) if key in conditions and key not in suspended]
    allowed = [each for each in known if not why_unmet(each.prerequisites, standing)]
    replaced = set()
    for condition in allowed:
        milder = condition.replaces
        while milder and milder not in replaced:
            replaced.add(milder)
            milder = conditions[milder].replaces
    return [each for each in allowed if each.key not in replaced]


def amount_limit(condition: Condition, base_attack: int) -> int:
    """The most that can be entered with a switch."""
    limit = condition.amount_max or 99
    return min(limit, base_attack) if condition.limited_by_base_attack else limit


def why_fallen(standing: Standing, class_key: str, all_the_same: bool = False) -> str:
    """Why an ex-member has lost a class's powers. `all_the_same`: this one goes even if the rest stay."""
    row = standing.book.classes[class_key]
    fallen = (all_the_same or row.ex_members_lose_all) and standing.has_left(class_key)
    return f"lost as an ex-{row.name.lower()}" if fallen else ""


def metal_in_the_way(outfit: Outfit) -> str:
    """The name of a worn metal armor or shield, if any."""
    worn = (piece.gear for piece in outfit.pieces)
    return next((gear.name for gear in worn if qualities.made_of(gear, outfit.catalogue) == "metal"), "")


def item_sources(book: Rulebook, gear: Gear) -> Iterator[Source]:
    sources = _named_sources(book, gear)
    return (_unnamed(source, gear.name) for source in sources) if gear.secret else sources


def _unnamed(source: Source, plain_name: str) -> Source:
    """An unidentified item gives its numbers, without the words and the powers that would name it."""
    effects = []
    for effect in source.effects:
        name = effect.target.partition(":")[0]
        is_dice = name in ("extra-damage", "critical-damage")
        if name.startswith("daily") or (effect.operation == "note" and not (effect.amount or is_dice)):
            continue
        dice, *said = effect.text.split(" ")
        # One word after the dice is a kind of damage. More of them say when the dice count.
        effects.append(replace(effect, text=dice) if is_dice and len(said) == 1 else effect)
    return replace(source, name=plain_name, effects=tuple(effects))


def _named_sources(book: Rulebook, gear: Gear) -> Iterator[Source]:
    catalogue = book.catalogue
    if effects := carried_effects(book, gear)[0] if gear.rule else book.item_effects.get(gear.type):
        yield Source(gear.name, "item", effects, gear.type)
    item = catalogue.type_of(gear)
    if not (gear.abilities or gear.material or item.abilities or item.material):
        return
    for key in qualities.abilities(gear, catalogue):
        if effects := book.ability_effects.get(key):
            yield Source(
                f"{catalogue.abilities[key].name} ({gear.name})", "item", effects, f"{gear.type}/{key}"
            )
    material = qualities.material(gear, catalogue)
    if effects := book.material_effects.get(material):
        # A material protects only as armor: an adamantine sword gives no damage reduction.
        if item.kind != "armor":
            effects = tuple(effect for effect in effects if effect.target.endswith(THIS_ITEM))
        yield Source(catalogue.materials[material].name, "item", effects, f"{gear.type}/{material}")


def own_rows(book: Rulebook, gear: Gear, thrown: bool = False) -> dict[str, list[Row]]:
    """The effects that a weapon has on its own attacks, by the target's name. They hold in the pack too."""
    rows: dict[str, list[Row]] = {}
    for source in item_sources(book, gear):
        source.name = source.name.removesuffix(f" ({gear.name})")  # its line names the weapon
        for effect in source.effects:
            name, _, which = effect.target.partition(":")
            if which == "this" or (thrown and which == "this-thrown"):
                rows.setdefault(name, []).append((source, effect))
    return rows


def handling_rows(book: Rulebook, gear: Gear, name: str) -> list[Row]:
    """A weapon without such rows of its own is handled like the one that it counts as."""
    rows = own_rows(book, gear).get(name, [])
    model = book.catalogue.type_of(gear).counts_as
    return rows or (own_rows(book, Gear(type=model, name=gear.name)).get(name, []) if model else [])


def _lent_by(book: Rulebook, shape: Creature, gains: str) -> tuple[Effect, ...]:
    """Apart from its natural armor and speeds, which every shape gives."""
    if gains in ("body", "attacks"):
        return knacks(shape)
    race = race_of(book, race_key(book, shape))
    own = (
        effect
        for effect in race.effects
        if not effect.target.startswith("movement:")
        and (effect.target, effect.bonus_type) != ("ac", "natural")
    )
    feats = shape.feats if gains == "all" else ()
    return (*own, *(grant(f"feature:{key}") for key in race.traits), *(grant(f"feat:{key}") for key in feats))


def gather(standing: Standing, outfit: Outfit, play: PlayState, situation: Situation = ORDINARY) -> Modifiers:
    book = standing.book
    conditions = active_conditions(standing, play, situation.suspended)
    tags = {tag for tag in standing.tags if not tag.startswith("flag:")}
    tags |= outfit.tags() | {f"active:{each.key}" for each in conditions}
    shape = book.creatures.get(play.shape)
    modifiers = Modifiers(standing, tags, shaped=shape is not None)

    # First, so that the sheet names the state as the cause of what it forbids.
    for state in situation.states:
        flag = Effect(target=f"flag:{state}", operation="grant")
        modifiers.add(Source(state.capitalize(), "condition", (flag, *_STATE_EFFECTS.get(state, ())), state))
    modifiers.add(Source(standing.race.plain_name, "race", standing.race.effects))
    for key in standing.class_levels:
        row = book.classes[key]
        modifiers.add(Source(row.name, "class", row.effects, key, key, blocked=why_fallen(standing, key)))
    lost = situation.lost_feats.keys()
    for pick in standing.taken:
        if not lost or lost.isdisjoint([(pick.feat, pick.choice), (pick.feat, None)]):
            modifiers.add_feat(pick.feat, pick.choice)
    _add_features(modifiers, standing, outfit)
    for layer in standing.nature.layers:
        modifiers.add(Source(layer.name, "race", layer.effects))
    gains = shaping_of(book, play.shape_by).gains
    modifiers.specials = held_specials(standing, shape, gains)
    for key, held in modifiers.specials.items():
        feature = held.special.feature
        modifiers.add_feature(Source(feature.name, held.origin, feature.effects, key, blocked=held.blocked))
    if shape:
        modifiers.add(Source(shape.name, "condition", _lent_by(book, shape, gains), shape.key))
    for key, ranks in sorted(standing.ranks.items()):
        if ranks >= SYNERGY_RANKS and book.skills[key].effects:
            modifiers.add(Source(f"{book.skills[key].name} synergy", "class", book.skills[key].effects, key))

    seen: dict[str, str] = {}
    for gear in outfit.in_use:
        for source in item_sources(book, gear):
            source.blocked = f"is the same as {seen[source.key]}" if source.key in seen else ""
            source.slot = gear.slot or ""
            seen.setdefault(source.key, source.name)
            modifiers.add(source)

    _add_conditions(modifiers, conditions, play, situation)
    for custom in play.modifiers:
        effect = Effect(target=custom.target, amount=custom.value, bonus_type=custom.bonus_type)
        modifiers.add(Source(custom.name, "condition", (effect,)))
    modifiers.negative_levels = max(0, modifiers.total("negative-levels"))
    return modifiers


def _add_conditions(
    modifiers: Modifiers, working: list[Condition], play: PlayState, situation: Situation
) -> None:
    """A suspended one is added too, so that each number can say why it does not count."""
    conditions, suspended = modifiers.book.conditions, situation.suspended
    for key in modifiers.qualifiers("condition"):
        if laid := conditions.get(key):
            for part in modifiers.stat([], f"condition:{key}").parts:
                if part.applies and part.value > 0:
                    name, reason = f"{laid.name} from {part.source}", suspended.get(key, "")
                    modifiers.add(
                        Source(name, "condition", laid.effects, key, amount=part.value, blocked=reason)
                    )
    softened = modifiers.granted("softens")
    for row in (*working, *(conditions[key] for key in sorted(suspended) if key in play.active)):
        amount = min(play.active[row.key], amount_limit(row, modifiers.standing.base_attack))
        reason = suspended.get(row.key, "")
        felt = conditions[row.replaces] if row.replaces and row.key in softened else row
        modifiers.add(Source(felt.name, "condition", felt.effects, row.key, amount=amount, blocked=reason))


def _add_features(modifiers: Modifiers, standing: Standing, outfit: Outfit) -> None:
    features = standing.book.features
    replaced = {features[key].replaces for key in standing.features}
    left = {key for key in standing.class_levels if standing.has_left(key)}
    metal = metal_in_the_way(outfit) if outfit.pieces else ""
    stopped = [
        key for key in standing.class_levels if metal and standing.is_granted(key, "flag:no-metal-armor")
    ]
    for key, holders in standing.features.items():
        feature = features[key]
        if key in replaced:
            continue
        # A class that still gives it comes before one that has been left.
        for holder in sorted(holders, key=left.__contains__) if left else holders:
            blocked = (
                why_unmet(feature.prerequisites, standing)
                if feature.prerequisites and not feature.group
                else ""
            )
            if blocked and not holder:
                continue  # a racial trait that this character was born without
            if holder in stopped and feature.kind in ("su", "sp"):
                blocked = f"not while using {metal}"
            if holder in left:
                blocked = why_fallen(standing, holder, feature.lost_by_ex_members) or blocked
            source = Source(
                feature.name,
                "choice" if feature.group else "class" if holder else "race",
                standing.effects_of(key, holder),
                key,
                holder,
                choices=tuple(standing.picked_for.get(key, ())),
                picks=standing.times.get(key, 1),
                blocked=blocked,
            )
            modifiers.add_feature(source)
