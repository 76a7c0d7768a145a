"""A fight as a member's sheet shows it, and the rows of the game master's list."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.fights import listing, public
from characters.fights.rows import Row
from characters.models import Character
from characters.parties.watching import membership_of
from characters.rules.playing.hits import CIRCUMSTANCES
from characters.sheet.changes import full_attack

register = template.Library()
register.simple_tag(listing.draw_row, name="combatant_row")
register.filter("full_attack", full_attack)


@register.simple_tag
def fight_of(character: Character) -> dict[str, Any]:
    """Empty outside a fight. It asks nothing of the database for a character that is in no party."""
    member = membership_of(character)
    seen = public.current(member.party) if member else None
    if member is None or seen is None:
        return {}
    me = next((each for each in seen.order if each.character_id == character.pk), None)
    return {
        "seen": seen,
        # A phone shows only the top of the list, where the fallen would crowd out the foes that are left.
        "order": sorted(seen.order, key=lambda each: each.is_gone),
        "me": me,
        "minion_acting": me
        and next((each for each in seen.order if each.acting and each.master == me.id), None),
        "url": reverse("fights:page", args=[member.party_id]),
        "circumstances": [(key, label) for key, (label, _) in CIRCUMSTANCES.items()],
    }


@register.simple_tag
def target_buttons(rows: list[Row]) -> SafeString:
    button = '<button type="submit" class="small" name="target" value="{}">Attack <bdi>{}</bdi></button>'
    return format_html_join("", button, ((row.id, row.name) for row in rows))


@register.filter
def known_bonus(number: int | None) -> str:
    return listing.known(number, "+")
