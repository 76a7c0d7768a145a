"""Reads the tables that make NPCs people."""

from characters.models import people as models
from characters.rules.book import people
from inventory.ruletables.cache import read_rows


def load_people() -> people.People:
    return people.People(
        occupations=read_rows(models.Occupation, people.Occupation),
        quirks=read_rows(models.Quirk, people.Quirk),
        tactics=read_rows(models.Tactic, people.Tactic),
    )
