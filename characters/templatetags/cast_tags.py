from django import template

from characters.cast.npcs import npcs_of

register = template.Library()
register.simple_tag(npcs_of)
