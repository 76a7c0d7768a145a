"""Who and what depends on a rule. One that anything depends on is retired instead of deleted."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any
from uuid import UUID

from django.db import models
from django.db.models import Q

from inventory.goods import words
from inventory.goods.gear import Gear
from inventory.goods.owned import read_details, write_details
from inventory.goods.unidentified import true_item
from inventory.models import Item, ItemAbility, ItemType, Material, Merchant, MerchantKind, SettlementSize
from inventory.models.base import Rule
from inventory.ruletables.shipped.rows import RowId, family_of, read_table, tables


@dataclass
class Usage:
    # Each by its inventory, so a character who both carries a sword and trained with it counts once.
    characters: set[UUID] = field(default_factory=set)
    other_inventories: set[UUID] = field(default_factory=set)
    rules: set[RowId] = field(default_factory=set)
    # What on the site would stop working without it. Such a rule is neither deleted nor retired.
    needed_for: str = ""

    def __bool__(self) -> bool:
        return bool(self.characters or self.other_inventories or self.rules or self.needed_for)

    def __str__(self) -> str:
        counts = (
            (len(self.characters), "character", "characters"),
            (len(self.other_inventories), "stash or shop", "stashes or shops"),
            (len(self.rules), "other rule", "other rules"),
        )
        users = [f"{count:,} {one if count == 1 else many}" for count, one, many in counts if count]
        verb = "uses" if sum(count for count, _, _ in counts) == 1 else "use"
        return f"{' and '.join(users)} {verb} it"

    def rule_names(self) -> list[str]:
        # Only the first few are shown, so one table's many rows must not hide another's few.
        rows = Counter(rule.table for rule in self.rules)
        return [str(rule) for rule in sorted(self.rules, key=lambda rule: (rows[rule.table], rule))]


Usages = dict[str, Usage]
Finder = Callable[[type[Rule], Usages], None]


def _in_item(model: type[Rule], details: dict[str, Any]) -> Iterator[str | None]:
    for end in (details, details.get("other_end") or {}):
        if model is Material:
            yield end.get("material")
        elif model is ItemAbility:
            yield from end.get("abilities", ())


def count_items(usages: Usages, wanted: Q, keys_of: Callable[[str, Any], Iterable[str | None]]) -> None:
    """`keys_of` gets each wanted item's type and details, and says which rules they name."""
    items = Item.objects.filter(wanted | Q(details__has_key="secret"))
    rows = items.values_list("inventory", "inventory__kind", "type", "details")
    for inventory, kind, item_type, details in rows.iterator():
        if "secret" in details:
            true = true_item(Gear(type=item_type, name="", **read_details(details)))
            item_type, details = true.type, write_details(true)
        for key in keys_of(item_type, details):
            if key in usages:
                usage = usages[key]
                (usage.characters if kind == "character" else usage.other_inventories).add(inventory)


def _items(model: type[Rule], usages: Usages) -> None:
    if model is ItemType:
        count_items(usages, Q(type__in=list(usages)), lambda item_type, _: [item_type])
    elif model in (Material, ItemAbility):
        made = Q(details__has_any_keys=["material", "abilities", "other_end"])
        count_items(usages, made, lambda _, details: _in_item(model, details))


def _merchants(model: type[Rule], usages: Usages) -> None:
    if column := {MerchantKind: "kind", SettlementSize: "settlement"}.get(model):
        for inventory, key in Merchant.objects.filter(**{f"{column}__in": list(usages)}).values_list(
            "pk", column
        ):
            usages[key].other_inventories.add(inventory)


def _references(model: type[Rule], usages: Usages) -> None:
    """Rows that would go with the rule, such as its own effects, do not hold it back."""
    for label, table in tables().items():
        for name, target in table.targets.items():
            linked = name in table.links
            if target != model._meta.label_lower:
                continue
            if not linked and table.columns[name].remote_field.on_delete is models.CASCADE:
                continue
            for row, values in read_table(label, Q(**{f"{name}__in": list(usages)})).items():
                for key in usages.keys() & set(values[name] if linked else [values[name]]):
                    usages[key].rules.add(family_of(row, values))


def _key_lists(model: type[Rule], usages: Usages) -> None:
    for label, table in tables().items():
        for name, column in table.columns.items():
            if getattr(column, "keys_of", "") == model._meta.label:
                for owner, listed in table.model.objects.values_list("pk", name):
                    for key in usages.keys() & {word.partition(":")[0] for word in listed}:
                        usages[key].rules.add(RowId(label, owner))


def _item_features(model: type[Rule], usages: Usages) -> None:
    if model is ItemType:
        for key in usages.keys() & words.CREATED_TYPES:
            usages[key].needed_for = "the items that players create"
        for key in usages.keys() & words.SPELL_ITEMS:
            usages[key].needed_for = f"every {key} of a spell"


# `characters` adds those that read builds and effects.
FINDERS: list[Finder] = [_items, _merchants, _references, _key_lists, _item_features]


def usage_of(model: type[Rule], keys: Iterable[str]) -> Usages:
    usages = {key: Usage() for key in keys}
    for find in FINDERS:
        find(model, usages)
    for key, usage in usages.items():
        usage.rules.discard(RowId(model._meta.label_lower, key))
    return usages
