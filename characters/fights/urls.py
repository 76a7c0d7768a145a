"""Below a party's address. Templates add to the fight's."""

from django.urls import path

from characters.fights.views import adding, ending, foundry, moving, pages

app_name = "fights"

urlpatterns = [
    path("fight/", pages.fight_page, name="page"),
    path("fight/poll/", pages.poll, name="poll"),
    path("fight/screen/", pages.fight_page, {"screen": True}, name="screen"),
    path("fight/screen/poll/", pages.poll, {"screen": True}, name="poll-screen"),
    path("fight/add/", adding.add, name="add"),
    path("fight/do/<slug:name>/", moving.do, name="do"),
    path("fight/undo/", moving.undo, name="undo"),
    path("fight/as/<uuid:combatant_id>/play/<slug:step>/", moving.play, name="play"),
    path("fight/initiative/", moving.own_initiative, name="initiative"),
    path("fight/end/", ending.end, name="end"),
    path("fight/foundry.zip", foundry.of_fight, name="foundry"),
    path("fights/<int:fight_id>/", pages.log, name="log"),
]
