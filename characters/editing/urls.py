"""The addresses below a character's own. Only its owner may open them."""

from django.urls import path

from characters.views import editing, levels, proposals

urlpatterns = [
    path("edit/", editing.overview, name="edit"),
    path("edit/details/", editing.details, name="edit_details"),
    path("edit/scores/", editing.scores, name="edit_scores"),
    path("edit/level/<int:number>/", editing.level, name="edit_level"),
    path("edit/spells/", editing.known, name="edit_spells"),
    path("edit/prepare/", editing.prepared, name="prepare"),
    path("level-up/", levels.level_up, name="level_up"),
    path("take-back/", proposals.take_back, name="take_back"),
    path("reroll/<slug:part>/", proposals.reroll, name="reroll"),
]
