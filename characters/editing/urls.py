"""The addresses below a character's own. Only its owner may open them."""

from django.urls import path

from characters.editing.views import companions, levels, pages, proposals, templates

urlpatterns = [
    path("edit/", pages.overview, name="edit"),
    path("edit/details/", pages.details, name="edit_details"),
    path("edit/scores/", pages.scores, name="edit_scores"),
    path("edit/variants/", pages.variants, name="edit_variants"),
    path("edit/templates/", templates.templates, name="edit_templates"),
    path("edit/level/<int:number>/", pages.level, name="edit_level"),
    path("edit/skills/", pages.skills, name="edit_skills"),
    path("edit/spells/", pages.known, name="edit_spells"),
    path("edit/prepare/", pages.prepared, name="prepare"),
    path("companion/", companions.train, name="train_companion"),
    path("companion/open/", companions.open_sheet, name="open_companion"),
    path("level-up/", levels.level_up, name="level_up"),
    path("take-back/", proposals.take_back, name="take_back"),
    path("reroll/<slug:part>/", proposals.reroll, name="reroll"),
]
