"""Wording, grouping and reference links for the sheet's panels."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.formats.wording import COMPANION_KINDS, ordinal, restrictions
from characters.rules.book.rulebook import Rulebook
from characters.rules.book.vocabulary import STATES
from characters.rules.book.words import ABILITY_NAMES, ALIGNMENTS
from characters.rules.playing.special_uses import why_waiting
from characters.rules.sheet import Attack, Power, Sheet
from inventory.goods.catalogue import Row
from inventory.goods.gear import Gear
from inventory.goods.personal import is_personal
from inventory.goods.phrases import decimal, feet_and_inches

register = template.Library()
register.filter(ordinal)
register.filter(restrictions)
register.filter(why_waiting)
register.filter(feet_and_inches)
register.filter("plain", decimal)

PERSONAL = SafeString('<span class="chip">personal</span>')
POWER_KINDS = {"su": "supernatural", "sp": "spell-like"}
ORIGIN_HEADINGS = {"class": "Class", "choice": "Chosen", "race": "Race", "item": "Items"}


class PowerGroup(NamedTuple):
    heading: str
    powers: list[Power]


@register.filter
def alignment_name(key: str) -> str:
    return ALIGNMENTS.get(key, "")


@register.filter
def state_meaning(state: str) -> str:
    return STATES[state]


@register.filter
def ability_name(key: str) -> str:
    return ABILITY_NAMES[key]


@register.filter
def power_kind(power: Power) -> str:
    return POWER_KINDS.get(power.kind, "")


@register.filter
def companion_kind(kind: str) -> str:
    return COMPANION_KINDS[kind]


@register.filter
def attack_mode(attack: Attack) -> str:
    return attack.mode.replace("-", " ")


@register.filter
def names_in(keys: Iterable[str], table: Mapping[str, Row]) -> list[str]:
    return [table[key].name if key in table else key for key in keys]


@register.filter
def in_hand_first(attacks: list[Attack]) -> list[Attack]:
    return sorted(attacks, key=lambda attack: not attack.wielded)


@register.filter
def packed_weapon(attack: Attack, items: Mapping[int, Gear]) -> Gear | None:
    """What the attack is made with, if that is not equipped."""
    return None if attack.index is None or items[attack.index].slot else items[attack.index]


@register.filter
def joint_title(powers: list[Power]) -> str:
    """One feat, however often it was taken: "Weapon Focus (longbow, rapier)" or "Toughness ×2"."""
    first = powers[0]
    if len(powers) == 1:
        return f"{first.title} ×{first.times}" if first.times > 1 else first.title
    choices = (each.choice_name + f" ×{each.times}" * (each.times > 1) for each in powers)
    return f"{first.name} ({', '.join(choices)})"


@register.filter
def is_used_freely(power: Power) -> bool:
    """It has a Use button, though no uses of its own."""
    return bool(power.does.get("spends") or (power.special and power.special.usable)) and not power.inactive


def _has_numbers(power: Power) -> bool:
    return bool(
        power.uses or power.dc or power.detail or power.does or (power.special and power.special.usable)
    )


@register.filter
def numbered_powers(sheet: Sheet) -> list[Power]:
    """Those that a player looks up in a fight."""
    return [
        *filter(_has_numbers, sheet.features),
        *(feat for feat in sheet.feats if feat.uses or feat.dc or feat.does),
    ]


@register.filter
def by_origin(features: list[Power]) -> list[PowerGroup]:
    """Those with numbers are left to their own panel."""
    groups: dict[str, list[Power]] = {heading: [] for heading in ORIGIN_HEADINGS.values()}
    for power in features:
        if not _has_numbers(power):
            groups.setdefault(ORIGIN_HEADINGS.get(power.origin, "Other"), []).append(power)
    return [PowerGroup(heading, powers) for heading, powers in groups.items() if powers]


@register.simple_tag
@lru_cache(maxsize=2048)
def reference_link(table: str, key: str, text: str) -> SafeString:
    if is_personal(key):
        return format_html('<a href="#personal-{}">{}</a> {}', key, text, PERSONAL)
    return format_html('<a href="{}">{}</a>', reverse("reference:detail", args=[table, key]), text)


@register.simple_tag
def weapon_link(attack: Attack, items: Mapping[int, Gear], book: Rulebook) -> str:
    key = "" if attack.index is None else items[attack.index].type
    return reference_link("items", key, attack.item) if key in book.catalogue.types else attack.item
