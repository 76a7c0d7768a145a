"""Writes a character down as a player would, and lists the totals that must survive being read back."""

from collections import Counter

from characters.editing.builder.paper.character import Paper
from characters.editing.spell_options import prepared_name
from characters.rules.book.names import feat_name
from characters.rules.book.options import pick_options
from characters.rules.build import CharacterData
from characters.rules.compute import compute_sheet
from characters.rules.levels.replay import standing_after


def _item(gear, items):
    if gear.inside is not None:
        place = f"in {items[gear.inside].name}"
    elif gear.slot:
        place = "off hand" if gear.slot == "off-hand" else "two hands" if gear.two_handed else "worn"
    else:
        place = "carried"
    return f"{gear.name} ({gear.quantity}, {place})"


def flatten(book, data, with_items):
    """The classes and feats are in alphabetical order, so that nothing tells of their history."""
    build, has = data.build, standing_after(book, data.build)
    sheet = compute_sheet(book, data if with_items else CharacterData(build))
    picks = [(group, keys) for level in build.levels for group, keys in level.choices.items()]
    feats = Counter((pick.feat, pick.choice) for pick in has.taken)
    feats |= Counter((key, choice) for key, choices in has.feats.items() for choice in choices)

    def by_class(names_of):
        return "\n".join(
            f"{book.classes[key].name}: {'; '.join(names_of(each))}" for key, each in build.spells.items()
        )

    return Paper(
        name=build.name,
        gender=build.gender,
        race=sheet.race.name,
        classes="/".join(
            sorted(f"{row.name} {count}" for row, count in sheet.classes if row.kind != "racial")
        ),
        alignment=build.alignment,
        scores={key: score.total for key, score in sheet.scores.items()},
        with_items=with_items,
        hit_points=sheet.hp.total,
        skills=", ".join(f"{book.skills[key].name} {ranks:g}" for key, ranks in sorted(has.ranks.items())),
        feats=", ".join(sorted(feat_name(book, *each) for each in feats.elements())),
        languages=", ".join(sorted(book.languages[key].name for key in has.languages)),
        picks="\n".join(
            f"{book.groups[group].name}: {', '.join(pick_options(book, group)[key] for key in keys)}"
            for group, keys in picks
            if group != "languages"
        ),
        spells=by_class(lambda each: (book.spells[key].name for key in each.known)),
        prepared=by_class(lambda each: (prepared_name(book, entry) for entry in each.prepared)),
        gear="\n".join(_item(gear, data.loadout.items) for gear in data.loadout.items),
        money=data.loadout.purse,
        variants=build.variants,
    )


def totals(book, data):
    sheet = compute_sheet(book, data)
    stats = (
        "hp",
        "ac",
        "touch_ac",
        "flat_footed_ac",
        "initiative",
        "speed",
        "fort",
        "ref",
        "will",
        "grapple",
    )
    return {
        **{name: getattr(sheet, name).total for name in (*stats, "base_attack")},
        "classes": data.build.class_levels(),
        "scores": {key: score.total for key, score in sheet.scores.items()},
        "skills": {key: (line.ranks, line.stat.total) for key, line in sheet.skills.items()},
        "feats": sorted(power.title for power in sheet.feats),
        "languages": sorted(sheet.languages),
        "attacks": sorted((each.wielded, each.mode, each.bonuses, each.damage) for each in sheet.attacks),
        "casting": {
            each.character_class.key: (each.caster_level.total, each.slots, each.save_dcs)
            for each in sheet.casting
        },
        "spells": {
            key: (set(each.known), Counter(each.prepared))
            for key, each in data.build.spells.items()
            if each.known or each.prepared
        },
        "weight": round(sheet.load.weight_lb, 2),
        "problems": sorted(problem.message for problem in sheet.problems),
    }
