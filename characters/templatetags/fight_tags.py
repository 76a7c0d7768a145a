"""What the attacks and hit points panels offer beside their numbers."""

from django import template

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.effects.gather import own_rows
from characters.rules.playing import ammunition, attacking, ticks, wounds
from characters.rules.sheet import Attack, Sheet
from inventory.goods.gear import Gear

register = template.Library()
register.filter("attack_key", attacking.attack_key)
register.filter("is_dying", wounds.is_dying)


def _stacks(book: Rulebook, attack: Attack, items: list[Gear]) -> list[Gear]:
    is_shot = attack.ranged and attack.index is not None
    return ammunition.stacks_for(items[attack.index or 0], items, book.catalogue) if is_shot else []


@register.simple_tag
def shots_left(book: Rulebook, attack: Attack, items: list[Gear]) -> str:
    if (
        not attack.ranged
        or attack.index is None
        or not book.catalogue.type_of(items[attack.index]).ammunition
    ):
        return ""
    return f"{sum(gear.quantity for gear in _stacks(book, attack, items)):,} left"


@register.simple_tag
def special_ammunition(book: Rulebook, sheet: Sheet, items: list[Gear]) -> list[Gear]:
    stacks = {gear.name: gear for attack in sheet.attacks for gear in _stacks(book, attack, items)}
    return [gear for gear in stacks.values() if not ammunition.is_plain(gear, book.catalogue)]


@register.simple_tag
def attack_ticks(book: Rulebook, sheet: Sheet, special: list[Gear]) -> list[tuple[str, str]]:
    """Each box's value and label."""
    boxes = {ticks.TACTIC + each.key: each.name for each in ticks.tactics(book, sheet)}
    for attack in sheet.attacks:
        boxes |= {
            note.case: note.case for note in ticks.tickable(attack.attack.notes + attack.damage_bonus.notes)
        }
    for gear in special:
        for name, rows in own_rows(book, gear).items():
            notes = (effect for _, effect in rows if effect.operation == "note")
            if name == "extra-damage":
                boxes |= {case: case for case in (effect.text.partition(" ")[2] for effect in notes)}
            else:
                boxes |= {effect.text: effect.text for effect in notes if effect.amount}
    if "full-attack" in sheet.forbidden:
        boxes["full"] = "Full attack"
    return list(boxes.items())


@register.filter
def can_be_single(attack: Attack, sheet: Sheet) -> bool:
    """Whether its die rolls several attacks, and one of them could be made alone."""
    several = len(attack.bonuses) > 1 or len(attacking.made_with(attack, sheet.attacks)) > 1
    return several and attack.mode in ("", "thrown")


@register.filter
def damage_types(sheet: Sheet) -> list[tuple[str, str]]:
    return [(kind, plain(kind)) for kind in wounds.damage_types(sheet.protections)]


@register.filter
def reductions(sheet: Sheet) -> list[tuple[str, str]]:
    """Each box for what a blow may be, with its label."""
    boxes = [(word, f"The blow is {plain(word)}") for word in wounds.bypasses(sheet.protections)]
    return (
        [*boxes, (wounds.REGENERATION, "Overcomes regeneration")] if sheet.protections.regeneration else boxes
    )
