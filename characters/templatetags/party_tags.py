from typing import Any

from django import template

from characters.models import Character
from characters.parties.watching import membership_of, sheet_watch
from inventory.services.keepers import Visitor

register = template.Library()


@register.inclusion_tag("parties/on_sheet.html", takes_context=True)
def party_of(context: template.Context, character: Character, sheet_url: str) -> dict[str, Any]:
    """A link to its party, and the poll for awards and trades. A share link's reader gets neither."""
    member = membership_of(character)
    if member is None or sheet_url != character.get_absolute_url():
        return {}
    return {"party": member.party, **sheet_watch(context["request"].user, character)}


@register.inclusion_tag("parties/live.html")
def renewed_live(user: Visitor, character: Character) -> dict[str, Any]:
    return {"swap": True, **sheet_watch(user, character)}
