from django.urls import path

from characters.reference import views

app_name = "reference"

urlpatterns = [
    path("", views.index, name="index"),
    path("<slug:section_key>/", views.section_list, name="list"),
    # Any text reverses, so a link to a key that the tables lack is a 404 and never breaks the sheet.
    path("<slug:section_key>/<path:key>/", views.detail, name="detail"),
]
