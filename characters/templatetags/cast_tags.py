from django import template

from characters.npcs.views.in_party import npcs_of

register = template.Library()
register.simple_tag(npcs_of)
