"""Checks that rule tables share in `clean()`, so that the admin and a spreadsheet get the same refusals."""

from django.core.exceptions import ValidationError

from inventory.goods.lookup import Index, folded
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


class NamesOnOffer(Index):
    """Check only a rule that is new, renamed or brought back: a pair that a site has stays editable."""

    def __init__(self, model: type[Rule]) -> None:
        rules = model.objects.filter(retired=False).values_list("pk", "name") if model.chosen_by_name else ()
        super().__init__(str(model._meta.verbose_name), rules)

    def fault(self, key: str, name: str) -> str:
        other = next((other for other in self.named.get(folded(name), ()) if other != key), None)
        return (
            f"The {self.noun} “{other}” has this name. Choose another, or retire that one." if other else ""
        )
