"""“Try it”: a few characters of a race or a class, made by the real generator and never saved."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern

from characters.admin.base import WithEffects
from characters.formats.stat_block import stat_block
from characters.generator.generate import generate
from characters.generator.request import Request
from characters.models import preferences
from characters.rules.compute import compute_sheet
from characters.storage.rulebook import current_rulebook
from inventory.models.base import Rule, random_key
from inventory.ruletables.admin.copying import duplicate

LEVELS = (1, 5, 12, 20)


def try_it(table: "Playable", request: HttpRequest, rules: Sequence[Rule]) -> HttpResponse:
    book = current_rulebook()
    chosen: dict[str, Any] = {table.request_field: rules[0].key}
    made, refusal = [], ""
    for level in LEVELS:
        try:
            made.append(generate(book, Request(level=level, wealth="npc", **chosen)))
        except ValueError as error:  # as at the levels below a prestige class's first
            refusal = str(error)
    if not made:
        return table.page(request, "samples", "Try it", rules, refusal=refusal)
    sheets = [(data, compute_sheet(book, data)) for data in made]
    samples = [(stat_block(book, data, sheet), sheet.problems) for data, sheet in sheets]
    return table.page(request, "samples", "Try it", rules, samples=samples)


class Playable(WithEffects):
    """A race or a class."""

    request_field: str  # of the generator's Request
    tag: str  # what the generator's preferences call it

    def get_urls(self) -> list[URLPattern]:
        return [self.route("try", try_it, self.has_view_or_change_permission), *super().get_urls()]

    def tools(self, request: HttpRequest, rule: Rule) -> dict[str, str]:
        return {"Try it": self.url("try", rule.key), **super().tools(request, rule)}

    def copy(self, rule: Any, key: str, name: str) -> Any:
        """The generator's preferences for the original are copied too."""
        twin = super().copy(rule, key, name)
        old, new = f"{self.tag}:{rule.key}", f"{self.tag}:{key}"
        for row in preferences.Preference.objects.filter(retired=False):
            if old in row.when:
                when = [new if tag == old else tag for tag in row.when]
                duplicate(row, free_key(row, key), name=f"{name}: {row.name}"[:100], when=when)
        return twin


def free_key(row: Rule, owner_key: str) -> str:
    """For the copy of a plan or a preference that goes with a copied race or class."""
    key = f"{owner_key}-{row.key}"
    return random_key() if len(key) > 80 or type(row).objects.filter(pk=key).exists() else key
