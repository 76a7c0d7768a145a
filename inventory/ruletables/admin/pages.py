"""The pages that a rule's admin has beyond Django's own: delete or retire, reset, and copy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.contrib import messages
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from inventory.models.base import Rule
from inventory.ruletables.admin.copying import CopyForm
from inventory.ruletables.admin.usage import usage_of
from inventory.ruletables.shipped.origins import origins, reset
from inventory.ruletables.shipped.sync import lock_rules

if TYPE_CHECKING:
    from inventory.ruletables.admin.base import RuleAdmin

MOST_NAMED = 5


def _confirmed(request: HttpRequest) -> bool:
    return "post" in request.POST


def _names(rules: Sequence[Rule]) -> str:
    more = f" and {len(rules) - MOST_NAMED:,} more" if len(rules) > MOST_NAMED else ""
    return ", ".join(f"“{rule}”" for rule in rules[:MOST_NAMED]) + more


def delete_or_retire(table: "RuleAdmin", request: HttpRequest, rules: Sequence[Rule]) -> HttpResponse:
    if _confirmed(request):
        lock_rules()
    usages = usage_of(table.model, [rule.key for rule in rules])
    needed = [(rule, usages[rule.key]) for rule in rules if usages[rule.key].needed_for]
    used = [
        (rule, usages[rule.key]) for rule in rules if usages[rule.key] and not usages[rule.key].needed_for
    ]
    unused = [rule for rule in rules if not usages[rule.key]]
    if not _confirmed(request):
        title = "Retire instead of deleting?" if used else "Delete?" if unused else "Cannot be deleted"
        return table.page(request, "delete", title, rules, needed=needed, used=used, unused=unused)
    if needed:
        messages.warning(request, f"Kept, because the site needs it: {_names([rule for rule, _ in needed])}.")
    for rule, usage in used:
        table.model.objects.filter(pk=rule.key).update(retired=True)
        table.log_change(request, rule, f"Retired: {usage}.")
    for rule, usage in used[:MOST_NAMED]:
        messages.warning(request, f"“{rule}” was retired instead of deleted: {usage}.")
    if more := used[MOST_NAMED:]:
        messages.warning(request, f"Also in use, and so retired: {_names([rule for rule, _ in more])}.")
    if unused:
        doomed = table.model.objects.filter(pk__in=[rule.key for rule in unused])
        table.log_deletions(request, doomed)
        for field in table.opts.fields:
            # Django protects a row even from a reference of its own.
            if field.related_model is table.model and field.null:
                doomed.filter(**{field.name: F("pk")}).update(**{field.name: None})
        doomed.delete()
        messages.success(request, f"Deleted {_names(unused)}.")
    return redirect(table.url("changelist"))


def reset_to_shipped(table: "RuleAdmin", request: HttpRequest, rules: Sequence[Rule]) -> HttpResponse:
    found = origins(table.model, [rule.key for rule in rules])
    edited = [rule for rule in rules if found[rule.key] == "edited"]
    back = redirect(table.url("change", rules[0].key) if len(rules) == 1 else table.url("changelist"))
    if not edited:
        messages.info(
            request, "There is nothing to reset: only an edited rule differs from what was shipped."
        )
        return back
    if not _confirmed(request):
        return table.page(request, "reset", "Reset to the shipped values?", edited)
    for rule in edited:
        for problem in reset(table.model, rule.key):
            messages.warning(request, problem)
        table.log_change(request, rule, "Reset to the shipped values.")
    messages.success(request, f"Reset {_names(edited)} to the shipped values.")
    return back


def copy_as_new(table: "RuleAdmin", request: HttpRequest, rules: Sequence[Rule]) -> HttpResponse:
    (rule,) = rules
    typed = request.POST if request.method == "POST" else None
    form = CopyForm(table.model, typed, initial={"name": f"{rule.name[:93]} (copy)"})
    if not form.is_valid():
        return table.page(request, "copy", "Copy as new", rules, form=form, note=table.copy_note)
    twin = table.copy(rule, form.cleaned_data["key"], form.cleaned_data["name"])
    table.log_addition(request, twin, f"Copied from {rule}.")
    messages.success(request, f"Copied “{rule}” as “{twin}”. Now make it your own.")
    return redirect(table.url("change", twin.key))
