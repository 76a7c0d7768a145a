from django.urls import URLPattern, URLResolver, include, path

from characters.views import create, elsewhere, importing, play, roster, sharing, sheet

app_name = "characters"

# What a reader may open. Each page has two addresses: by the character's id, and by its share link.
readable = [
    path("", sheet.sheet, name="sheet"),
    path("export.json", sheet.export, name="export"),
    path("stat-block/", elsewhere.stat_block_page, name="stat_block"),
    path("print/", elsewhere.paper, name="print"),
]

owned: list[URLPattern | URLResolver] = [
    path("roll/", play.roll, name="roll"),
    path("play/<slug:step>/", play.act, name="play"),
    path("", include("characters.editing.urls")),
    path("share/", sharing.share, name="share"),
    path("duplicate/", roster.duplicate, name="duplicate"),
    path("delete/", roster.delete, name="delete"),
    path("restore/", roster.restore, name="restore"),
    path("erase/", roster.erase, name="erase"),
]

urlpatterns = [
    path("", create.create, name="create"),
    path("characters/", roster.roster, name="list"),
    path("characters/import/", importing.import_character, name="import"),
    path("characters/<uuid:pk>/", include([*readable, *owned])),
    path("shared/<slug:token>/", include((readable, "shared"))),
    path("spells/<path:key>/", sheet.spell, name="spell"),
]
