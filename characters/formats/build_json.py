"""A build and its play state as plain JSON, for the character file and the database columns alike.

PostgreSQL does not keep the order of an object's keys, so every mapping is written and read in a fixed
order. The readers trust their input: `character_file.read_character` checks a file before it gets here.
"""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any, TypeVar

from characters.rules.book.bond import Bond, Training
from characters.rules.book.templates import TemplatePick
from characters.rules.book.variants import USUAL, Variants
from characters.rules.book.words import ABILITIES
from characters.rules.build import (
    Appearance,
    Build,
    CustomModifier,
    FeatPick,
    Level,
    PersonalRule,
    PlayState,
    Prepared,
    SpellPicks,
    Summoned,
    Timer,
)

Json = dict[str, Any]
T = TypeVar("T")


def _by_key(mapping: Mapping[str, T]) -> dict[str, T]:
    return dict(sorted(mapping.items()))


def _lists_by_key(mapping: Mapping[str, list[T]]) -> dict[str, list[T]]:
    return {key: list(mapping[key]) for key in sorted(mapping)} if mapping else {}


def _level_to_json(level: Level) -> Json:
    return {
        "class": level.character_class,
        "hit_die": level.hit_die,
        "ability_increase": level.ability_increase,
        "skill_points": _by_key(level.skill_points),
        "feats": [{"feat": pick.feat, "choice": pick.choice, "slot": pick.slot} for pick in level.feats],
        "choices": _lists_by_key(level.choices),
    }


def _level_from_json(level: Json) -> Level:
    return Level(
        character_class=level["class"],
        hit_die=level["hit_die"],
        ability_increase=level.get("ability_increase"),
        skill_points=_by_key(level.get("skill_points", {})),
        feats=[FeatPick(**pick) for pick in level.get("feats", ())],
        choices=_lists_by_key(level.get("choices", {})),
    )


def _spells_to_json(picks: SpellPicks) -> Json:
    written: Json = {"known": list(picks.known), "prepared": [slot.spell for slot in picks.prepared]}
    # `prepared` is a plain list of keys, so metamagic stands beside it and points at its entries.
    metamagic = [
        {"index": index, "feats": list(slot.metamagic)}
        for index, slot in enumerate(picks.prepared)
        if slot.metamagic
    ]
    if metamagic:
        written["metamagic"] = metamagic
    if picks.copied:
        written["copied"] = list(picks.copied)
    return written


def _spells_from_json(picks: Json) -> SpellPicks:
    metamagic = {entry["index"]: tuple(entry["feats"]) for entry in picks.get("metamagic", ())}
    return SpellPicks(
        known=list(picks.get("known", ())),
        prepared=[
            Prepared(spell, metamagic.get(index, ())) for index, spell in enumerate(picks.get("prepared", ()))
        ],
        copied=list(picks.get("copied", ())),
    )


def variants_to_json(variants: Variants) -> Json:
    """Those that differ from the usual rules."""
    return {name: value for name, value in asdict(variants).items() if value != getattr(USUAL, name)}


def _template_to_json(pick: TemplatePick) -> Json:
    written = asdict(pick) | {"abilities": list(pick.abilities)}
    return {name: value for name, value in written.items() if value}


def _template_from_json(pick: Json) -> TemplatePick:
    values: Json = {**pick, "abilities": tuple(pick.get("abilities", ()))}
    return TemplatePick(**values)


def _ordered(value: Any) -> Any:
    """A copy without its empty fields, and with the keys of each mapping in order."""
    if isinstance(value, dict):
        return {key: _ordered(each) for key, each in _by_key(value).items() if each or each == 0}
    return list(value) if isinstance(value, list | tuple) else value


def _bond_from_json(bond: Json) -> Bond:
    return Bond(**_ordered(bond) | {"training": Training(**_ordered(bond.get("training", {})))})


def build_to_json(build: Build) -> Json:
    looks = build.appearance
    return {
        "seed": build.seed,
        "name": build.name,
        "gender": build.gender,
        "race": build.race,
        **({"entry": build.entry} if build.entry else {}),
        **({"templates": [_template_to_json(pick) for pick in build.templates]} if build.templates else {}),
        "alignment": build.alignment or None,
        "appearance": {
            "age": looks.age,
            "height_in": looks.height_in,
            "weight_lb": looks.weight_lb,
            "eyes": looks.eyes,
            "hair": looks.hair,
        },
        "description": build.description,
        "notes": build.notes,
        **({"personality": build.personality} if build.personality else {}),
        "plan": build.plan,
        **({"goal": build.goal} if build.goal else {}),
        **({"variants": variants_to_json(build.variants)} if build.variants != USUAL else {}),
        "base_scores": {ability: build.base_scores[ability] for ability in ABILITIES},
        "levels": [_level_to_json(level) for level in build.levels],
        "spells": {key: _spells_to_json(build.spells[key]) for key in sorted(build.spells)},
        "budget_cp": build.budget_cp,
        **({"personal": [rule.values for rule in build.personal]} if build.personal else {}),
        **_ordered({"training": {kind: asdict(each) for kind, each in build.training.items()}}),
        **({"bond": _ordered(asdict(build.bond))} if build.bond else {}),
    }


def personal_from_json(build: Json) -> tuple[PersonalRule, ...]:
    return tuple(map(PersonalRule.of, build.get("personal", ())))


def build_from_json(build: Json) -> Build:
    return Build(
        seed=build.get("seed"),
        name=build["name"],
        gender=build["gender"],
        race=build["race"],
        entry=build.get("entry", ""),
        templates=tuple(map(_template_from_json, build.get("templates", ()))),
        alignment=build.get("alignment") or "",
        appearance=Appearance(**build.get("appearance", {})),
        description=build.get("description", ""),
        notes=build.get("notes", ""),
        personality=build.get("personality", ""),
        plan=build.get("plan", ""),
        goal=build.get("goal", ""),
        variants=Variants(**build.get("variants", {})),
        base_scores={ability: build["base_scores"][ability] for ability in ABILITIES},
        levels=[_level_from_json(level) for level in build["levels"]],
        spells={key: _spells_from_json(picks) for key, picks in _by_key(build.get("spells", {})).items()},
        budget_cp=build.get("budget_cp", 0),
        personal=personal_from_json(build),
        training={kind: Training(**each) for kind, each in _ordered(build.get("training", {})).items()},
        bond=_bond_from_json(build["bond"]) if build.get("bond") else None,
    )


def _named_lists(lists: Mapping[str, Mapping[str, list[str]]]) -> dict[str, dict[str, list[str]]]:
    return {name: _lists_by_key(lists[name]) for name in sorted(lists)}


def _filled(fields: Json) -> Json:
    return {name: value for name, value in fields.items() if value}


def play_to_json(play: PlayState) -> Json:
    return {
        "damage": play.damage,
        "temporary_hp": play.temporary_hp,
        "nonlethal": play.nonlethal,
        "xp": play.xp,
        "active": _by_key(play.active),
        "ability_damage": _by_key(play.ability_damage),
        "modifiers": [
            {"name": own.name, "target": own.target, "type": own.bonus_type, "value": own.value}
            for own in play.modifiers
        ],
        "uses_spent": _by_key(play.uses_spent),
        "prepared_cast": _lists_by_key(play.prepared_cast),
        "slots_spent": _lists_by_key(play.slots_spent),
        "shape": play.shape,
        **_filled(
            {
                "timers": {key: _filled(asdict(each)) for key, each in _by_key(play.timers).items()},
                "always_accepts": play.always_accepts,
                "buff_sets": _lists_by_key(play.buff_sets),
                "pins": list(play.pins),
                "prepared_lists": _named_lists(play.prepared_lists),
                "stable": play.stable,
                "failed_copies": _by_key(play.failed_copies),
                "xp_wanted": play.xp_wanted,
                "shape_by": play.shape_by,
                "summoned": _ordered({key: asdict(each) for key, each in play.summoned.items()}),
            }
        ),
    }


def play_from_json(play: Json) -> PlayState:
    """An empty object is a rested, unhurt character."""
    return PlayState(
        damage=play.get("damage", 0),
        temporary_hp=play.get("temporary_hp", 0),
        nonlethal=play.get("nonlethal", 0),
        xp=play.get("xp"),
        active=_by_key(play.get("active", {})),
        ability_damage=_by_key(play.get("ability_damage", {})),
        modifiers=[
            CustomModifier(own["name"], own["target"], own.get("type", "untyped"), own["value"])
            for own in play.get("modifiers", ())
        ],
        uses_spent=_by_key(play.get("uses_spent", {})),
        prepared_cast=_lists_by_key(play.get("prepared_cast", {})),
        slots_spent=_lists_by_key(play.get("slots_spent", {})),
        shape=play.get("shape", ""),
        timers={key: Timer(**each) for key, each in _by_key(play.get("timers", {})).items()},
        failed_copies=_by_key(play.get("failed_copies", {})),
        xp_wanted=play.get("xp_wanted", 0),
        always_accepts=play.get("always_accepts", False),
        buff_sets=_lists_by_key(play.get("buff_sets", {})),
        pins=list(dict.fromkeys(play.get("pins", ()))),
        prepared_lists=_named_lists(play.get("prepared_lists", {})),
        stable=play.get("stable", False),
        shape_by=play.get("shape_by", ""),
        summoned={
            key: Summoned(each["creature"], each.get("count", 1), tuple(each.get("switches", ())))
            for key, each in _by_key(play.get("summoned", {})).items()
        },
    )
