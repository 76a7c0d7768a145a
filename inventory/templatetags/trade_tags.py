from django import template

from inventory.display.shelves import lot_details

register = template.Library()
register.simple_tag(lot_details)
