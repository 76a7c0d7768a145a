"""Checks that rule tables share in `clean()`, so that the admin and a spreadsheet get the same refusals."""

from django.core.exceptions import ValidationError

from inventory.models.base import Rule


def refuse(**faults: str) -> None:
    """Raises each fault that is not empty, at the field that it is given for."""
    if found := {name: fault for name, fault in faults.items() if fault}:
        raise ValidationError(found)


def loop_fault(rule: Rule, field: str) -> str:
    """Whether following a reference within the rule's own table leads back to the rule."""
    rows = type(rule).objects.values_list("name", field)
    path: dict[str, str] = {}
    key = getattr(rule, f"{field}_id")
    while key and key != rule.key and key not in path:
        path[key], key = rows.filter(pk=key).first() or ("", None)
    if not key or key != rule.key:
        return ""
    return f"This makes a loop: {' → '.join([rule.name, *path.values(), rule.name])}."
