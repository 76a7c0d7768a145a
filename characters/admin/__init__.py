"""The admin of this app's rule tables, and what it adds to that of `inventory`."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest

# In the order of the admin's first page.
# isort: off
from characters.admin import races, classes, powers, actions, spells, creatures, templates
from characters.admin import preferences, people, treasure

# isort: on
from characters.admin import usage
from characters.admin.base import WithEffects
from characters.admin.spreadsheets.buttons import add_spreadsheets
from characters.rules.book.vocabulary import acts_on_use
from inventory.admin import items
from inventory.models import ItemAbility, ItemType, Material
from inventory.ruletables.admin.usage import FINDERS

__all__ = [
    "actions",
    "classes",
    "creatures",
    "people",
    "powers",
    "preferences",
    "races",
    "spells",
    "templates",
    "treasure",
]

FINDERS += [
    usage.in_characters,
    usage.in_effects_and_prerequisites,
    usage.in_special_abilities,
    usage.in_the_basic_rules,
]

admin.site.unregister([ItemType, Material, ItemAbility])


@admin.register(ItemType)
class ItemTypeAdmin(WithEffects, items.ItemTypeAdmin):
    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        item = form.instance
        if not item.worn_at and not all(acts_on_use(each.target) for each in item.effects.all()):
            messages.warning(request, f"{item} cannot be equipped, so its effects do nothing: set Worn at.")


@admin.register(Material)
class MaterialAdmin(WithEffects, items.MaterialAdmin):
    pass


@admin.register(ItemAbility)
class ItemAbilityAdmin(WithEffects, items.ItemAbilityAdmin):
    pass


# Last, so that it finds every rule table.
add_spreadsheets(admin.site)
