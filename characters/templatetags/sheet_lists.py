"""The sheet's two long lists, skills and spells. A template loop draws them several times slower."""

from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from characters.rules.sheet import Casting, SkillLine, SpellLine
from characters.templatetags.play_tags import cast_buttons, roll_button
from characters.templatetags.sheet_tags import bonus, with_tick
from characters.templatetags.sheet_words import reference_link
from inventory.goods.personal import is_personal
from inventory.goods.phrases import counted

register = template.Library()

# Marks for what differs between rows that look alike, so that they are drawn once. Escaped text has none.
SHEET_URL, PLACE, BUTTONS = (SafeString(f"<!--{name}-->") for name in ("sheet", "place", "buttons"))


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


@lru_cache(maxsize=2048)
def _skill_row(
    key: str, name: str, ranks: float, total: SafeString, roll: str, notes: tuple[str, ...]
) -> SafeString:
    name = format_html('<a href="{}rules/skills/{}/" data-opens>{}</a>', SHEET_URL, key, name)
    if ranks:
        title = format_html("<b>{} <i>{}</i></b>", name, counted(ranks, "rank"))
    else:
        title = format_html("<span>{}</span>", name)
    beside = format_html_join(
        "", "<small>{}</small>", ((with_tick(note, note) if roll else note,) for note in notes)
    )
    return format_html('<li id="skill-{}">{} {}{}{}</li>', key, title, total, roll, beside)


@register.simple_tag(takes_context=True)
def skill_rows(context: dict[str, Any], lines: list[SkillLine]) -> SafeString:
    rows = []
    for line in lines:
        skill = line.skill
        roll = roll_button(context, f"skill:{skill.key}", skill.name) if skill.ability else ""
        total = bonus(line.stat, skill.name)
        rows.append(_skill_row(skill.key, skill.name, line.ranks, total, roll, (*line.stat.notes,)))
    return SafeString("".join(rows).replace(SHEET_URL, escape(context["sheet_url"])))


@lru_cache(maxsize=2048)
def _spell_row(key: str, name: str, summary: str, remark: str, slot: str, left: int) -> SafeString:
    """The name opens into the summary, and fetches the rest. Without JavaScript, it links to the rest."""
    url = reverse("characters:spell", args=[key])
    fetch = format_html(' hx-get="{}" hx-trigger="toggle once" hx-target="find div"', url)
    return format_html(
        '<li id="line-{place}-{key}" class="{spent}"><details id="spell-{place}-{key}"{fetch}>'
        "<summary>{name} <small>{remark}</small></summary>"
        "<p>{summary}</p><div>{link}</div></details>{slot}{copies}{buttons}</li>",
        spent="" if left else "spent",
        place=PLACE,
        key=key,
        fetch="" if is_personal(key) else fetch,
        name=name,
        remark=f"{remark} personal" if is_personal(key) else remark,
        summary=summary,
        link=reference_link("spells", key, "Range, duration and the rest"),
        slot=format_html('<span class="chip accent">{}</span>', slot) if slot else "",
        copies=format_html('<span class="copies">×{}</span>', left) if left != 1 else "",
        buttons=BUTTONS,
    )


def _has_dc(line: SpellLine) -> bool:
    """Whether a foe can save against it."""
    save = line.spell.saving_throw.lower()
    return save not in ("", "no", "none") and ("harmless" not in save or "see text" in save)


def _remark(line: SpellLine) -> str:
    return ", ".join([*line.metamagic, f"DC {line.dc.total}"] if _has_dc(line) else line.metamagic)


def _summary(line: SpellLine) -> str:
    """A tap on the DC opens the spell, so the DC's parts stand in what opens."""
    if not _has_dc(line):
        return line.spell.summary
    base, *others = line.dc.parts
    added = "".join(f", {part.value:+d} for {part.source}" for part in others if part.applies)
    return f"{line.spell.summary} DC {line.dc.total}: {base.source}{added}."


@register.simple_tag
def spell_rows(casting: Casting, lines: list[SpellLine], castable: bool = False) -> SafeString:
    """Spells that are prepared, known or in a spellbook."""
    rows = []
    for line in lines:
        row = _spell_row(
            key=line.spell.key,
            name=line.spell.name,
            summary=_summary(line),
            remark=_remark(line),
            slot=casting.extra_label if line.extra else "",
            left=line.left if line.indexes else 1,
        )
        # The same spell can be in several lists, and each needs an id of its own.
        place = f"{escape(casting.character_class.key)}-{line.indexes[0] if line.indexes else 'known'}"
        buttons = cast_buttons(casting, line) if castable else ""
        rows.append(row.replace(PLACE, place).replace(BUTTONS, buttons))
    return SafeString("".join(rows))
