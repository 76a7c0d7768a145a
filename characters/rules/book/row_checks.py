"""Whether a whole effect or prerequisite is sound, in a table or in a personal rule. Faults are by field."""

from characters.rules.book import validation
from characters.rules.book.rule_links import RuleLink, in_tag, in_target, prerequisite_loop
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.tables import Effect, Prerequisite
from inventory.goods.dice import parse_dice


def _target_fault(book: Rulebook, target: str, own: RuleLink) -> str:
    if own in in_target(target) and target.startswith(("feat:", "feature:")):
        return "A rule cannot grant itself."
    own_key = own.key if own in in_target(target) else ""
    return validation.target_fault(book, target, own_key) if target else ""


def _text_fault(effect: Effect) -> str:
    if effect.operation == "note" and not effect.text:
        return "Say when it applies, such as “against poison”."
    if effect.target.startswith("damage-type"):
        return "" if effect.text else "Name the type, such as “piercing”."
    if effect.target.startswith("strikes-as"):
        return "" if effect.text else "Name what it counts as, such as “good”."
    is_extra = effect.target.startswith(("extra-damage", "critical-damage"))
    if is_extra and effect.operation == "note" and " " not in effect.text.strip():
        return "Give the dice and when they apply, such as “2d6 against evil creatures”."
    if effect.operation == "set" or is_extra:
        # Extra damage names its kind after the dice.
        dice = effect.text.partition(" ")[0] if is_extra else effect.text
        try:
            parse_dice(dice)
        except ValueError as error:
            return str(error)
    return ""


def _amount_fault(effect: Effect) -> str:
    if effect.operation == "multiply" and (effect.amount or 0) < 0:
        return "Give a percentage of 0 or more: 200 doubles it."
    if effect.operation == "add" and effect.amount == 0:
        return "Adding 0 does nothing. Give the bonus, or 1 to add an ability's modifier once."
    return ""


def effect_faults(book: Rulebook, effect: Effect, own: RuleLink) -> dict[str, str]:
    tags = (validation.tag_fault(book, tag, own.key if own in in_tag(tag) else "") for tag in effect.when)
    misfit = validation.operation_fault(effect.target, effect.operation)
    uncappable = effect.capped and not (effect.ability and effect.per)
    return {
        "target": _target_fault(book, effect.target, own),
        "operation": misfit,
        "per": validation.steps_fault(effect.per, own.table, effect.when) if own.key else "",
        "capped": "It needs both an ability and steps." if uncappable else "",
        "amount": "" if misfit or not effect.target else _amount_fault(effect),
        "text": "" if misfit else _text_fault(effect),
        "when": " ".join(filter(None, tags)),
    }


def prerequisite_faults(book: Rulebook, need: Prerequisite, own: RuleLink) -> dict[str, str]:
    if need.kind in ("feat", "feature"):
        needed = RuleLink(need.kind, need.subject.partition(":")[0])
        if loop := prerequisite_loop(book, own, needed):
            shown = [*loop[:4], "…", *loop[-2:]] if loop[8:] else loop  # every rule on it says the same
            return {"subject": f"This makes a loop of prerequisites: {' needs '.join(shown)}."}
    return {
        "subject": validation.subject_fault(book, need.kind, need.subject),
        "count": validation.count_fault(need.kind, need.count),
    }
