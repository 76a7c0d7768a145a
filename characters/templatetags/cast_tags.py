from django import template

from characters.npcs.rows import npc_rows

register = template.Library()
register.simple_tag(npc_rows)
