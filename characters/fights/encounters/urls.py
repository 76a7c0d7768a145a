from django.urls import path

from characters.fights.encounters.views import changing, page, starting
from characters.fights.views import foundry

app_name = "encounters"

urlpatterns = [
    path("", starting.index, name="index"),
    path("surprise/", starting.surprise, name="surprise"),
    path("monster/", starting.monster, name="monster"),
    path("<uuid:pk>/", page.encounter_page, name="page"),
    path("<uuid:pk>/stat-blocks/", page.printout, name="stat-blocks"),
    path("<uuid:pk>/foundry.zip", foundry.of_encounter, name="foundry"),
    path("<uuid:pk>/change/<slug:step>/", changing.change, name="change"),
    path("<uuid:pk>/run/", changing.run, name="run"),
    path("<uuid:pk>/copy/", changing.copy, name="copy"),
    path("<uuid:pk>/delete/", changing.delete, name="delete"),
]
