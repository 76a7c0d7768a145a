"""Reads rule tables into immutable values once, and again after any edit."""

import dataclasses
import json
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from operator import itemgetter
from typing import Any, Generic, TypeVar

from django.apps import apps
from django.db import models
from django.db.models import F, signals
from django.db.models.functions import Cast

from inventory.goods import catalogue
from inventory.models import ItemAbility, ItemType, Material, RulesToken
from inventory.models.base import RuleData

T = TypeVar("T")


def rule_models() -> list[type[RuleData]]:
    return [model for model in apps.get_models() if issubclass(model, RuleData)]


def _edited(action: str = "post_", **kwargs: Any) -> None:
    if action.startswith("post_"):
        RulesToken.replace()


def watch_rule_edits() -> None:
    for model in rule_models():
        signals.post_save.connect(_edited, model)
        signals.post_delete.connect(_edited, model)
        for field in model._meta.many_to_many:
            signals.m2m_changed.connect(_edited, field.remote_field.through)


_apart: ContextVar[dict[object, Any] | None] = ContextVar("apart", default=None)


@contextmanager
def apart_from_the_site() -> Iterator[None]:
    """Rules that are only being tried get their own cache, so that they do not push out the site's."""
    before = _apart.set({})
    try:
        yield
    finally:
        _apart.reset(before)


class RuleCache(Generic[T]):
    """Calling it costs one query while the rules are unchanged."""

    def __init__(self, load: Callable[[], T]) -> None:
        self.load = load
        self.held: tuple[str, T] | None = None

    def __call__(self) -> T:
        # The token is read first, so an edit made during the load causes another load.
        token = RulesToken.current()
        apart = _apart.get()
        held: tuple[str, T] | None = apart.get(self, self.held) if apart else self.held
        if held is None or held[0] != token:
            held = (token, self.load())
            if apart is None:
                self.held = held
            else:
                apart[self] = held
        return held[1]


def _links(field: "models.ManyToManyField[Any, Any]") -> dict[str, tuple[str, ...]]:
    through: Any = field.remote_field.through
    links = defaultdict(list)
    for owner, key in sorted(
        through.objects.values_list(field.m2m_field_name(), field.m2m_reverse_field_name())
    ):
        links[owner].append(key)
    return {owner: tuple(keys) for owner, keys in links.items()}


def _read(
    model: type[RuleData],
    value_type: type[T],
    extra: Sequence[str],
    children: Mapping[str, Mapping[str, Any]],
) -> Iterator[tuple[str, T, tuple[Any, ...]]]:
    """In order of key: each row's key, its dataclass, and its `extra` columns."""
    wanted = {field.name for field in dataclasses.fields(value_type)}  # type: ignore[arg-type]
    columns = [field for field in model._meta.concrete_fields if field.name in wanted]
    names = [field.name for field in columns]
    references = [field.name for field in columns if field.is_relation]
    lists = [field.name for field in columns if isinstance(field, models.JSONField)]
    links = {field.name: _links(field) for field in model._meta.many_to_many if field.name in wanted}
    further = list({**children, **links}.items())
    # Most lists are empty or alike, so they come as text, and each different one is parsed once.
    selected = [Cast(name, models.TextField()) if name in lists else name for name in names]
    parsed = cache(lambda text: tuple(json.loads(text)))
    found = model.objects.order_by().values_list(*selected, *map(F, extra), F("pk"))
    for values in sorted(found, key=itemgetter(-1)):
        key, row = values[-1], dict(zip(names, values, strict=False))
        for name in references:
            row[name] = row[name] or ""
        for name in lists:
            row[name] = parsed(row[name])
        for name, by_key in further:
            if key in by_key:
                row[name] = by_key[key]
        yield key, value_type(**row), values[len(names) : -1]


def read_rows(model: type[RuleData], value_type: type[T], **children: Mapping[str, Any]) -> dict[str, T]:
    """A table as dataclasses by key. References become keys ("" for none) and lists become tuples.

    `children` fills further fields from mappings by key. Sorting here, not in SQL, gives the same
    order under every database's collation, which seeds rely on.
    """
    return {key: row for key, row, _ in _read(model, value_type, (), children)}


def read_children(model: type[RuleData], value_type: type[T], *owners: str) -> list[dict[str, tuple[T, ...]]]:
    """A child table, grouped by each of the given foreign keys in turn."""
    groups: list[dict[str, list[T]]] = [defaultdict(list) for _ in owners]
    for _, row, owner_keys in _read(model, value_type, owners, {}):
        for group, owner in zip(groups, owner_keys, strict=True):
            if owner:
                group[owner].append(row)
    return [{owner: tuple(found) for owner, found in group.items()} for group in groups]


def _load_catalogue() -> catalogue.Catalogue:
    return catalogue.Catalogue(
        read_rows(ItemType, catalogue.ItemType),
        read_rows(Material, catalogue.Material),
        read_rows(ItemAbility, catalogue.ItemAbility),
    )


current_catalogue = RuleCache(_load_catalogue)
