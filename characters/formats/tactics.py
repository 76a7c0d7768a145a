"""How a character fights, in a line: from its plan, the spells that it has left, and the table of tactics."""

from collections.abc import Iterator

from characters.formats.wording import allows_a_save
from characters.rules.book.preferences import USUAL_WEIGHT, Plan, read_entry
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Spell
from characters.rules.build import CharacterData
from characters.rules.sheet import Sheet
from inventory.goods.phrases import listed, uncapitalized

_HELPING, _HARMING = ("buff", "defense"), ("attack", "control", "summon")
_LEAST_WEIGHT = 3  # a spell that the generator rates lower is for special occasions
_MOST_BEFORE, _MOST_OPENING, _MOST_TACTICS = 3, 2, 2
_MAIN_SCORES = 3
_LEVEL_WORTH = 1.5  # of one spell level, against one point of a spell's weight


def tactics(book: Rulebook, data: CharacterData, sheet: Sheet) -> str:
    plan = book.preferences.plans.get(data.build.plan)
    ready = _best_first(sheet, plan)
    helping = [spell for spell in ready if _helps(book, spell, plan)]
    before = [spell for spell in helping if spell.time_unit != "round"][:_MOST_BEFORE]
    potions = [spell for spell in _potions(book, data) if _helps(book, spell, plan) and spell not in ready][
        :1
    ]
    steps = [f"casts {_names(before)}"] * bool(before) + [f"drinks a potion of {_names(potions)}"] * bool(
        potions
    )
    lines = [f"Before a fight, {', and '.join(steps)}"] if steps else []

    harming = [spell for spell in ready if _harms(spell)][:_MOST_OPENING]
    # Without a written plan, a poor base attack is the sign of a caster.
    if harming and (plan.spellcaster if plan else 2 * sheet.base_attack.total <= sheet.hit_dice):
        lines.append(f"Opens with {_names(harming, 'and then')}")
    elif plan and plan.trade and plan.armor == "none" and not plan.spellcaster:
        return ". ".join([*lines, f"Avoids a fight, and if cornered {_weapon(sheet)}."])
    elif brief := [spell for spell in helping if spell.time_unit == "round"][:1]:
        lines.append(f"Opens with {_names(brief)}, and then {_weapon(sheet)}")
    else:
        lines.append(_weapon(sheet)[:1].upper() + _weapon(sheet)[1:])
    return ". ".join([*lines, *_from_table(book, sheet, plan)]) + "."


def _names(spells: list[Spell], last: str = "and") -> str:
    return listed((uncapitalized(spell.name) for spell in spells), last)


def _best_first(sheet: Sheet, plan: Plan | None) -> list[Spell]:
    """The spells that it can still cast today."""
    roles = dict(filter(None, map(read_entry, plan.spell_roles))) if plan else {}
    lines = [
        line
        for casting in sheet.casting
        for tier in casting.tiers
        if tier.castable and tier.left and not casting.blocked
        for line in (tier.known if casting.character_class.casting == "spontaneous" else tier.prepared)
        if line.level and line.spell.weight >= _LEAST_WEIGHT and (line.left or not line.indexes)
    ]
    lines.sort(
        key=lambda line: (
            _LEVEL_WORTH * line.level + line.spell.weight + (roles.get(line.spell.role) or USUAL_WEIGHT) / 2
        ),
        reverse=True,
    )
    return list({line.spell.key: line.spell for line in lines}.values())


def _potions(book: Rulebook, data: CharacterData) -> Iterator[Spell]:
    for gear in data.loadout.items:
        spell = book.spells.get(gear.spell or "") if gear.type == "potion" else None
        if spell and not spell.oil and spell.time_unit != "round" and spell.weight >= _LEAST_WEIGHT:
            yield spell


def _helps(book: Rulebook, spell: Spell, plan: Plan | None) -> bool:
    """It must change a number, other than a score that the plan cares little for."""
    keys = (spell.key, *(each.condition for each in spell.conditions))
    targets = {
        effect.target for key in keys if key in book.conditions for effect in book.conditions[key].effects
    }
    targets -= {f"score:{ability}" for ability in (plan.abilities[_MAIN_SCORES:] if plan else ())}
    return spell.role in _HELPING and spell.lasts == "timed" and bool(targets)


def _harms(spell: Spell) -> bool:
    """That leaves out what only answers the other side's magic."""
    return spell.role in _HARMING and (
        spell.role != "control" or allows_a_save(spell) or bool(spell.conditions)
    )


def _weapon(sheet: Sheet) -> str:
    held = [
        attack for attack in sheet.attacks if attack.wielded and not attack.mode and attack.index is not None
    ]
    if (
        not held
        and not sheet.play.shape
        and (own := [each for each in sheet.attacks if each.natural and not each.mode])
    ):
        return f"attacks with its {listed(dict.fromkeys(each.item.lower() for each in own))}"
    if not held:
        return "fights with tooth and claw" if sheet.play.shape else "fights unarmed"
    names = listed(uncapitalized(attack.item) for attack in held)
    return f"shoots from a distance with its {names}" if held[0].ranged else f"attacks with its {names}"


def _from_table(book: Rulebook, sheet: Sheet, plan: Plan | None) -> list[str]:
    powers = (*sheet.feats, *sheet.features)
    usable = {power.key for power in powers if not power.inactive and (power.uses_left or not power.uses)}
    rows = [
        row
        for row in book.people.tactics.values()
        if not row.retired
        and usable.issuperset(row.needs)
        and (not row.styles or (plan and plan.style in row.styles))
    ]
    return [row.name.rstrip(".") for row in sorted(rows, key=lambda row: -row.rank)[:_MOST_TACTICS]]
