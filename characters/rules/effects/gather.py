"""Lists a character's sources: race, classes, features, feats, synergies, shape, items and switches."""

from collections.abc import Iterator

from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Condition, Effect
from characters.rules.book.vocabulary import THIS_ITEM
from characters.rules.build import PlayState
from characters.rules.effects.modifiers import Modifiers, Row
from characters.rules.effects.outfit import Outfit
from characters.rules.levels.prerequisites import why_unmet
from characters.rules.levels.sources import Source
from characters.rules.levels.standing import Standing
from inventory.goods import qualities
from inventory.goods.gear import Gear

SYNERGY_RANKS = 5


def active_conditions(standing: Standing, play: PlayState) -> list[Condition]:
    """Those switched on, less any that a worse one replaces or that the character does not qualify for."""
    conditions = standing.book.conditions
    known = [conditions[key] for key in sorted(play.active) if key in conditions]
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


def metal_in_the_way(outfit: Outfit) -> str:
    """The name of a worn metal armor or shield, if any."""
    worn = (piece.gear for piece in outfit.pieces)
    return next((gear.name for gear in worn if qualities.made_of(gear, outfit.catalogue) == "metal"), "")


def item_sources(book: Rulebook, gear: Gear) -> Iterator[Source]:
    catalogue = book.catalogue
    if effects := book.item_effects.get(gear.type):
        yield Source(gear.name, "item", effects, gear.type)
    for key in qualities.abilities(gear, catalogue):
        if effects := book.ability_effects.get(key):
            yield Source(
                f"{catalogue.abilities[key].name} ({gear.name})", "item", effects, f"{gear.type}/{key}"
            )
    material = qualities.material(gear, catalogue)
    if effects := book.material_effects.get(material):
        # A material protects only as armor: an adamantine sword gives no damage reduction.
        if catalogue.type_of(gear.type).kind != "armor":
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


def gather(standing: Standing, outfit: Outfit, play: PlayState) -> Modifiers:
    book = standing.book
    conditions = active_conditions(standing, play)
    tags = {tag for tag in standing.tags if not tag.startswith("flag:")}
    tags |= outfit.tags() | {f"active:{each.key}" for each in conditions}
    shape = book.creatures.get(play.shape)
    modifiers = Modifiers(standing, tags, shaped=shape is not None)

    modifiers.add(Source(standing.race.name, "race", standing.race.effects))
    for key in standing.class_levels:
        modifiers.add(Source(book.classes[key].name, "class", book.classes[key].effects, key, key))
    for pick in standing.taken:
        modifiers.add_feat(pick.feat, pick.choice)
    _add_features(modifiers, standing, outfit)
    if shape:
        modifiers.add(Source(shape.name, "condition", shape.effects, shape.key))
    for key, ranks in sorted(standing.ranks.items()):
        if ranks >= SYNERGY_RANKS and book.skills[key].effects:
            modifiers.add(Source(f"{book.skills[key].name} synergy", "class", book.skills[key].effects, key))

    seen: dict[str, str] = {}
    for gear in outfit.in_use:
        for source in item_sources(book, gear):
            source.blocked = f"is the same as {seen[source.key]}" if source.key in seen else ""
            seen.setdefault(source.key, source.name)
            modifiers.add(source)

    for key in modifiers.qualifiers("condition"):
        if laid := book.conditions.get(key):
            for part in modifiers.stat([], f"condition:{key}").parts:
                if part.applies and part.value > 0:
                    name = f"{laid.name} from {part.source}"
                    modifiers.add(Source(name, "condition", laid.effects, key, amount=part.value))

    for condition in conditions:
        amount = min(play.active[condition.key], amount_limit(condition, standing.base_attack))
        modifiers.add(Source(condition.name, "condition", condition.effects, condition.key, amount=amount))
    for custom in play.modifiers:
        effect = Effect(target=custom.target, amount=custom.value, bonus_type=custom.bonus_type)
        modifiers.add(Source(custom.name, "condition", (effect,)))
    return modifiers


def _add_features(modifiers: Modifiers, standing: Standing, outfit: Outfit) -> None:
    features = standing.book.features
    replaced = {features[key].replaces for key in standing.features}
    metal = metal_in_the_way(outfit)
    stopped = [
        key for key in standing.class_levels if metal and "no-metal-armor" in standing.granted_to(key, "flag")
    ]
    for key, holders in standing.features.items():
        feature = features[key]
        if key in replaced:
            continue
        for holder in holders:
            blocked = why_unmet(feature.prerequisites, standing) if not feature.group else ""
            if blocked and not holder:
                continue  # a racial trait that this character was born without
            if holder in stopped and feature.kind in ("su", "sp"):
                blocked = f"not while using {metal}"
            source = Source(
                feature.name,
                "choice" if feature.group else "class" if holder else "race",
                feature.effects,
                key,
                holder,
                choices=tuple(standing.picked_for.get(key, ())),
                picks=standing.times.get(key, 1),
                blocked=blocked,
            )
            modifiers.add_feature(source)
