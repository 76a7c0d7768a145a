"""A fight as a member's sheet shows it, and the rows of the game master's list."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.fights import listing, public
from characters.fights.rows import Row, read_rows
from characters.models import Character
from characters.rules.playing.hits import CIRCUMSTANCES
from characters.sheet.changes import full_attack
from characters.storage.fights import combatant_of
from characters.storage.rulebook import current_rulebook

register = template.Library()
register.simple_tag(listing.draw_row, name="combatant_row")
register.filter("full_attack", full_attack)


@register.simple_tag
def fight_of(character: Character) -> dict[str, Any]:
    """Empty outside a fight. It asks nothing of the database for a character that is in no party."""
    combatant = None if character.foe else combatant_of(character)
    if combatant is None:
        return {}
    fight = combatant.fight
    seen = public.as_players_see(fight, read_rows(current_rulebook(), fight))
    return {
        "seen": seen,
        "me": next((each for each in seen.order if each.character_id == character.pk), None),
        "url": reverse("fights:page", args=[fight.party_id]),
        "circumstances": [(key, label) for key, (label, _) in CIRCUMSTANCES.items()],
    }


@register.simple_tag
def target_buttons(rows: list[Row]) -> SafeString:
    button = '<button type="submit" class="small" name="target" value="{}">Attack <bdi>{}</bdi></button>'
    return format_html_join("", button, ((row.id, row.name) for row in rows))


@register.filter
def known_bonus(number: int | None) -> str:
    return listing.known(number, "+")
