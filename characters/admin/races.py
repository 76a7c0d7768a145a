from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from characters.admin.samples import Playable
from characters.models import Race
from characters.rules.book.words import ABILITIES
from characters.storage.rulebook import current_rulebook
from inventory.ruletables.admin.base import group


@admin.register(Race)
class RaceAdmin(Playable):
    section = "Races and classes"
    about = "Size, speed, ability adjustments, traits and looks."
    reference = "races"
    request_field = tag = "race"
    copy_note = "It shares the original's traits: to change one for the copy alone, copy that feature too."
    columns = ["size", "speed", "adjustments", "favored_class"]
    filters = ["size"]
    groups = [
        group(
            "Body", ("size", "speed"), note="Size changes attacks, Armor Class, grapple, Hide, load and gear."
        ),
        group("Ability adjustments", tuple(f"{ability}_adjustment" for ability in ABILITIES)),
        group(
            "Racial traits",
            "traits",
            ("favored_class", "bonus_feats", "bonus_skill_points"),
            note="A plain bonus needs no trait: add it as an effect, at the foot of this page.",
        ),
        group("Languages", "languages", "bonus_languages", "any_bonus_language"),
        group(
            "Age, height and weight",
            ("adult_age", "middle_age"),
            ("age_dice_quick", "age_dice_trained", "age_dice_studied"),
            ("male_height_in", "female_height_in", "height_dice"),
            ("male_weight_lb", "female_weight_lb", "weight_dice"),
            note="These start as a human's, whatever the size.",
        ),
        group(
            "Colors and names",
            *("eye_colors", "hair_colors", "male_names", "female_names", "family_names"),
            folded=True,
        ),
    ]

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """A new race starts out speaking what every other race does."""
        spoken = [set(race.languages) for race in current_rulebook().races.values() if race.languages]
        shared = sorted(set.intersection(*spoken)) if spoken else []
        return {"languages": shared, **super().get_changeform_initial_data(request)}

    @admin.display(description="Abilities")
    def adjustments(self, race: Race) -> str:
        changes = {ability: getattr(race, f"{ability}_adjustment") for ability in ABILITIES}
        return ", ".join(f"{change:+d} {ability.title()}" for ability, change in changes.items() if change)
