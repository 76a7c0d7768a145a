"""What drawing an item's row once took."""

from operator import attrgetter

from inventory.templatetags.row_tags import NAMES

row_values = attrgetter(*NAMES)
