"""Templates add to a party's address, as they do to an inventory's."""

from django.urls import include, path

from characters.parties.views import notes, pages, running, seats, stash, together

app_name = "parties"

party_patterns = [
    path("", pages.party, name="party"),
    path("poll/", pages.poll, name="poll"),
    path("members/<uuid:character_id>/leave/", seats.leave, name="leave"),
    path("invitation/", seats.replace_invitation, name="replace-invitation"),
    path("rename/", seats.rename, name="rename"),
    path("variants/", seats.variants, name="variants"),
    path("close/", seats.close, name="close"),
    path("put/", stash.put, name="put"),
    path("coins/", stash.coins, name="coins"),
    path("split/", stash.split, name="split"),
    path("sell-and-split/", stash.sell_and_split, name="sell-and-split"),
    path("takings/", stash.takings, name="takings"),
    path("award/coins/", running.award_coins, name="award-coins"),
    path("award/xp/", running.award_xp, name="award-xp"),
    path("roll/", together.roll_for_all, name="roll-for-all"),
    path("time/", together.time_for_all, name="time-for-all"),
    path("notes/", notes.add_note, name="add-note"),
    path("notes/<int:note_id>/", notes.change_note, name="change-note"),
    path("hoard/", running.roll_hoard, name="roll-hoard"),
    path("hoard/<int:hoard_id>/drop/", running.drop_hoard, name="drop-hoard"),
    path("hoard/<int:hoard_id>/discard/", running.discard_hoard, name="discard-hoard"),
    path("store/", running.set_store, name="set-store"),
    path("merchants/open/", running.open_merchant, name="open-merchant"),
    path("merchants/<uuid:merchant_id>/close/", running.close_merchant, name="close-merchant"),
]

urlpatterns = [
    path("", pages.index, name="index"),
    path("join/<slug:invitation>/", seats.join, name="join"),
    path("stashes/<uuid:pk>/delete/", seats.discard_stash, name="discard-stash"),
    path("sheets/<uuid:pk>/poll/", pages.poll_sheet, name="poll-sheet"),
    path("<uuid:pk>/", include(party_patterns)),
]
