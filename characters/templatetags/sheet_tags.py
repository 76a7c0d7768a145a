"""Numbers that show their parts. A sheet has hundreds, so they are drawn in Python."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.forms import BoundField
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.text import capfirst

from characters.formats.wording import NOTHING, to_hit
from characters.rules.sheet import Attack, Note, Stat

register = template.Library()

_ROLLED = {"saves", "fort", "ref", "will", "skill", "skills", "checks", "initiative", "grapple"}


@register.filter
def signed(number: int) -> str:
    return f"{number:+d}"


@lru_cache(maxsize=2048)
def _part_html(source: str, bonus_type: str, value: int, applies: bool, reason: str) -> str:
    kind = "" if bonus_type in ("untyped", *source.lower().split()[-1:]) else bonus_type.replace("-", " ")
    named = f"<span>{escape(source)} <i>{escape(kind)}</i></span>"
    if applies:
        return f'<span class="part">{named} <b>{value:+d}</b></span>'
    why = f"<small>Does not count: {escape(reason)}</small>"
    return f'<span class="part unused">{named} <s>{value:+d}</s> {why}</span>'


@register.simple_tag
def stat(value: Stat, label: str, suffix: str = "", shown: str = "") -> SafeString:
    """The total, which opens its parts on a tap or on focus. `shown` stands in for the plain total."""
    if value.absent:
        return SafeString(f"<b>{NOTHING}</b>")
    label, shown = escape(label), escape(shown or f"{value.total}{suffix}")
    rows = [_part_html(part.source, part.type, part.value, part.applies, part.reason) for part in value.parts]
    rows = rows or ["<small>Nothing adds to this.</small>"]
    for note in value.notes:
        rows.append(f"<small>{escape(note)}</small>")
    return SafeString(
        f'<span class="stat" tabindex="0" role="group" aria-label="{label}"><b>{shown}</b> '
        f'<span class="parts"><span class="part sum"><span>{label}</span> <b>{shown}</b></span>'
        f"{''.join(rows)}</span></span>"
    )


@register.simple_tag
def bonus(value: Stat, label: str) -> SafeString:
    """A stat that is added to a roll."""
    return stat(value, label, shown=signed(value.total))


@register.simple_tag
def attack_stat(attack: Attack) -> SafeString:
    return stat(attack.attack, f"{attack.item} attack", shown=to_hit(attack))


@register.simple_tag
def damage_stat(attack: Attack) -> SafeString:
    return stat(attack.damage_bonus, f"{attack.item} damage", shown=attack.damage)


def with_tick(note: str, shown: str) -> str:
    """A box beside a note that can count for the next roll. Those of attacks are under their Options."""
    if not isinstance(note, Note) or note.target not in _ROLLED:
        return shown
    return format_html(
        '<label class="tick"><input type="checkbox" form="roll" name="tick" value="{}" data-one-roll> '
        "{}</label>",
        note.case,
        shown,
    )


def _notes_html(labelled: Iterable[tuple[str, Stat]], can_roll: bool = False) -> SafeString:
    """A note that every stat shares is said once, without a label."""
    labels: dict[str, dict[str, None]] = {}
    everyone: dict[str, None] = {}
    for label, value in labelled:
        everyone[label] = None
        for note in value.notes:
            labels.setdefault(note, {})[label] = None
    lines = [
        capfirst(note) if names == everyone else f"{', '.join(names)}: {note}"
        for note, names in labels.items()
    ]
    if can_roll:
        lines = [with_tick(note, line) for note, line in zip(labels, lines, strict=True)]
    if not lines:
        return SafeString()
    return format_html('<ul class="notes">{}</ul>', format_html_join("", "<li>{}</li>", zip(lines)))


@register.simple_tag(takes_context=True)
def tickable_notes(context: dict[str, Any], **stats: Stat) -> SafeString:
    """As `notes`, for numbers that have a die."""
    return _notes_html(stats.items(), context["can_edit"])


@register.simple_tag
def notes(**stats: Stat) -> SafeString:
    """The situational bonuses of some stats: {% notes Reflex=sheet.ref Will=sheet.will %}."""
    return _notes_html(stats.items())


@register.simple_tag
def attack_notes(attacks: list[Attack]) -> SafeString:
    def as_one(attack: Attack) -> Stat:
        to_hit = [f"Attack {note}" for note in attack.attack.notes]
        return Stat(0, [], to_hit + [f"Damage {note}" for note in attack.damage_bonus.notes])

    return _notes_html((attack.item, as_one(attack)) for attack in attacks)


@register.simple_tag
def described(field: BoundField, first_wrong: str) -> SafeString:
    """Ties a hand-written input to its error, or else its help. The first wrong field takes the focus."""
    if not field.errors:
        return format_html('aria-describedby="{}_helptext"', field.auto_id)
    focus = "autofocus" if field.name == first_wrong else ""
    return format_html('aria-invalid="true" aria-describedby="{}_error" {}', field.auto_id, focus)
