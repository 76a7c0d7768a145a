"""Reads the generator's tables."""

from characters.models import preferences as models
from characters.rules.book import preferences
from inventory.ruletables.cache import read_rows


def load_preferences() -> preferences.Preferences:
    wealth = read_rows(models.WealthLevel, preferences.WealthLevel).values()
    shared = read_rows(models.Preference, preferences.Preference).values()
    return preferences.Preferences(
        wealth={row.level: row for row in wealth if not row.retired},
        plans=read_rows(models.Plan, preferences.Plan),
        shared=tuple(sorted((row for row in shared if not row.retired), key=lambda row: row.rank)),
    )
