"""Templates add to a party's address, as they do to an inventory's."""

from django.urls import include, path

from characters.parties.views import pages, seats

app_name = "parties"

party_patterns = [
    path("", pages.party, name="party"),
    path("poll/", pages.poll, name="poll"),
    path("members/<uuid:character_id>/leave/", seats.leave, name="leave"),
    path("invitation/", seats.replace_invitation, name="replace-invitation"),
    path("rename/", seats.rename, name="rename"),
    path("close/", seats.close, name="close"),
]

urlpatterns = [
    path("", pages.index, name="index"),
    path("join/<slug:invitation>/", seats.join, name="join"),
    path("stashes/<uuid:pk>/delete/", seats.discard_stash, name="discard-stash"),
    path("<uuid:pk>/", include(party_patterns)),
]
