"""Wording, grouping and reference links for the sheet's panels."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from characters.rules.rulebook import Rulebook
from characters.rules.sheet import Attack, Power, Sheet, SkillLine, SpellLine
from characters.rules.words import ABILITY_NAMES, ALIGNMENTS
from inventory.goods.catalogue import Row
from inventory.goods.gear import Gear

register = template.Library()

POWER_KINDS = {"ex": "extraordinary", "su": "supernatural", "sp": "spell-like"}
ORIGIN_HEADINGS = {"class": "Class", "choice": "Chosen", "race": "Race", "item": "Items"}


class PowerGroup(NamedTuple):
    heading: str
    powers: list[Power]


@register.filter
def alignment_name(key: str) -> str:
    return ALIGNMENTS.get(key, "")


@register.filter
def ability_name(key: str) -> str:
    return ABILITY_NAMES[key]


@register.filter
def power_kind(power: Power) -> str:
    return POWER_KINDS.get(power.kind, "")


@register.filter
def feet_and_inches(inches: int) -> str:
    return f"{inches // 12} ft {inches % 12} in"


@register.filter
def plain(number: float) -> str:
    """Ranks and pounds: 4 and 4.5, never 4.0."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")


@register.filter
def names_in(keys: Iterable[str], table: Mapping[str, Row]) -> list[str]:
    return [table[key].name if key in table else key for key in keys]


@register.filter
def in_hand_first(attacks: list[Attack]) -> list[Attack]:
    return sorted(attacks, key=lambda attack: not attack.wielded)


@register.filter
def limited_powers(sheet: Sheet) -> list[Power]:
    return [power for power in sheet.features + sheet.feats if power.uses]


@register.filter
def by_origin(features: list[Power]) -> list[PowerGroup]:
    """Those with uses are left to their own panel."""
    groups: dict[str, list[Power]] = {heading: [] for heading in ORIGIN_HEADINGS.values()}
    for power in features:
        if not power.uses:
            groups.setdefault(ORIGIN_HEADINGS.get(power.origin, "Other"), []).append(power)
    return [PowerGroup(heading, powers) for heading, powers in groups.items() if powers]


@register.filter
def worth_listing(skills: dict[str, SkillLine]) -> list[SkillLine]:
    """The usable skills. Members of a family, such as the crafts, show only where they stand out."""
    least: dict[str, int] = {}
    for line in skills.values():
        least[line.skill.family] = min(line.stat.total, least.get(line.skill.family, line.stat.total))
    return [
        line
        for line in skills.values()
        if line.ranks
        or (line.usable and (not line.skill.family or line.stat.total > least[line.skill.family]))
    ]


@register.filter
def left_out(skills: dict[str, SkillLine]) -> list[SkillLine]:
    listed = {line.skill.key for line in worth_listing(skills)}
    return [line for key, line in skills.items() if key not in listed and line.usable]


@register.simple_tag
@lru_cache(maxsize=2048)
def reference_link(table: str, key: str, text: str) -> SafeString:
    return format_html('<a href="{}">{}</a>', reverse("reference:detail", args=[table, key]), text)


@register.simple_tag
def weapon_link(attack: Attack, items: list[Gear], book: Rulebook) -> str:
    key = "" if attack.index is None else items[attack.index].type
    return reference_link("items", key, attack.item) if key in book.catalogue.types else attack.item


@lru_cache(maxsize=2048)
def _spell_html(place: str, key: str, name: str, summary: str, remark: str) -> SafeString:
    return format_html(
        '<details id="spell-{}-{}" hx-get="{}" hx-trigger="toggle once" hx-target="find div">'
        "<summary>{} <small>{}</small></summary><p>{}</p><div>{}</div></details>",
        place,
        key,
        reverse("characters:spell", args=[key]),
        name,
        remark,
        summary,
        reference_link("spells", key, "Range, duration and the rest"),
    )


@register.simple_tag
def spell_details(line: SpellLine, *place: object) -> SafeString:
    """A spell's name, which opens in place. `place` tells it from the same spell elsewhere on the sheet."""
    spell = line.spell
    save = spell.saving_throw.lower()
    has_dc = save not in ("", "no", "none") and not ("harmless" in save and "see text" not in save)
    remark = ", ".join([*line.metamagic, f"DC {line.dc}"] if has_dc else line.metamagic)
    return _spell_html("-".join(map(str, place)), spell.key, spell.name, spell.summary, remark)
