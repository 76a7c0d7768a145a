"""Reads the generator's tables."""

from characters.generator import preferences
from characters.models import preferences as models
from inventory.rule_cache import read_rows


def load_preferences() -> preferences.Preferences:
    wealth = read_rows(models.WealthLevel, preferences.WealthLevel)
    return preferences.Preferences(wealth={row.level: row for row in wealth.values() if not row.retired})
