"""The sheet's two long lists, skills and spells. A template loop draws them several times slower."""

from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString

from characters.rules.sheet import Casting, SkillLine, SpellLine, Stat
from characters.templatetags.play_tags import cast_buttons, die_button
from characters.templatetags.sheet_tags import bonus, with_tick
from characters.templatetags.sheet_words import reference_link
from inventory.goods.personal import is_personal
from inventory.goods.phrases import counted

register = template.Library()


@register.filter
def by_training(skills: dict[str, SkillLine]) -> dict[str, list[SkillLine]]:
    """Untrained members of a family, such as the crafts, are "minor" unless they stand out from it."""
    least: dict[str, int] = {}
    for line in skills.values():
        least[line.skill.family] = min(line.stat.total, least.get(line.skill.family, line.stat.total))
    groups: dict[str, list[SkillLine]] = {"trained": [], "untrained": [], "minor": []}
    for line in skills.values():
        if line.ranks:
            groups["trained"].append(line)
        elif line.usable:
            is_minor = line.skill.family and line.stat.total == least[line.skill.family]
            groups["minor" if is_minor else "untrained"].append(line)
    return groups


def _skill_row(line: SkillLine, sheet_url: str, roll: str) -> str:
    key = escape(line.skill.key)
    name = f'<a href="{sheet_url}rules/skills/{key}/" data-opens>{escape(line.skill.name)}</a>'
    title = f"<b>{name} <i>{counted(line.ranks, 'rank')}</i></b>" if line.ranks else f"<span>{name}</span>"
    beside = ""
    for note in line.stat.notes:
        beside += f"<small>{conditional_escape(with_tick(note, note) if roll else note)}</small>"
    return f'<li id="skill-{key}">{title} {bonus(line.stat, line.skill.name)}{roll}{beside}</li>'


@register.simple_tag(takes_context=True)
def skill_rows(context: dict[str, Any], lines: list[SkillLine]) -> SafeString:
    rows, sheet_url, can_roll = [], escape(context["sheet_url"]), context["can_edit"]
    for line in lines:
        skill = line.skill
        roll = die_button(f"skill:{skill.key}", skill.name) if can_roll and skill.ability else ""
        rows.append(_skill_row(line, sheet_url, roll))
    return SafeString("".join(rows))


@lru_cache(maxsize=2048)
def _spell_html(key: str, name: str, summary: str, saving_throw: str) -> tuple[str, str, str, str, str, bool]:
    """What is the same whoever casts it. The last is whether a foe can save against it."""
    url, save = reverse("characters:spell", args=[key]), saving_throw.lower()
    fetch = format_html(' hx-get="{}" hx-trigger="toggle once" hx-target="find div"', url)
    link = reference_link("spells", key, "Range, duration and the rest")
    has_dc = save not in ("", "no", "none") and ("harmless" not in save or "see text" in save)
    return escape(key), escape(name), escape(summary), "" if is_personal(key) else fetch, link, has_dc


def _dc_in_words(dc: Stat) -> str:
    """A tap on the DC opens the spell, so the DC's parts stand in what opens."""
    base, *others = dc.parts
    added = "".join([f", {part.value:+d} for {part.source}" for part in others if part.applies])
    return escape(f" DC {dc.total}: {base.source}{added}.")


@register.simple_tag
def spell_rows(casting: Casting, lines: list[SpellLine], castable: bool = False) -> SafeString:
    """Spells that are prepared, known or in a spellbook.

    The name opens into the summary, and fetches the rest. Without JavaScript, it links to the rest.
    """
    rows, caster, dc, dc_words = [], escape(casting.character_class.key), None, ""
    for line in lines:
        spell, left = line.spell, line.left if line.indexes else 1
        key, name, summary, fetch, link, has_dc = _spell_html(
            spell.key, spell.name, spell.summary, spell.saving_throw
        )
        remark = escape(", ".join(line.metamagic)) if line.metamagic else ""
        if has_dc:
            if line.dc != dc:
                dc, dc_words = line.dc, _dc_in_words(line.dc)
            summary += dc_words
            remark += f"{', ' if remark else ''}DC {line.dc.total}"
        if not fetch:
            remark += " personal"
        # The same spell can be in several lists, and each needs an id of its own.
        place = f"{caster}-{line.indexes[0] if line.indexes else 'known'}-{key}"
        has_slot = line.extra and casting.extra_label
        slot = f'<span class="chip accent">{escape(casting.extra_label)}</span>' if has_slot else ""
        copies = f'<span class="copies">×{left}</span>' if left != 1 else ""
        rows.append(
            f'<li id="line-{place}" class="{"" if left else "spent"}"><details id="spell-{place}"{fetch}>'
            f"<summary>{name} <small>{remark}</small></summary><p>{summary}</p><div>{link}</div></details>"
            f"{slot}{copies}{cast_buttons(casting, line) if castable else ''}</li>"
        )
    return SafeString("".join(rows))
