"""What the attacks and hit points panels offer beside their numbers."""

from django import template

from characters.rules.book.names import plain
from characters.rules.book.rulebook import Rulebook
from characters.rules.effects.gather import own_rows
from characters.rules.playing import attacking, ticks, wounds
from characters.rules.sheet import Attack, Sheet
from characters.sheet.arms import Arms, arms_of
from inventory.goods.gear import Gear

register = template.Library()
register.filter("attack_key", attacking.attack_key)
register.filter("is_dying", wounds.is_dying)


@register.simple_tag
def shots_left(attack: Attack, arms: Arms) -> str:
    if not attack.ranged or attack.index not in arms.ammunition:
        return ""
    return f"{sum(gear.quantity for gear in arms.ammunition[attack.index or 0]):,} left"


@register.simple_tag
def special_ammunition(book: Rulebook, sheet: Sheet, items: list[Gear]) -> list[Gear]:
    return arms_of(book, sheet, items).special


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
