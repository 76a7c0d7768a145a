from django.urls import URLPattern, URLResolver, include, path

from characters.editing.personal import views as personal
from characters.fights.views.moving import roll_on_sheet
from characters.roster.views import create, importing, monster, my_characters
from characters.sheet.views import at_hand, foundry, page, play, portrait, printouts, sharing

app_name = "characters"

# What a reader may open. Each page has two addresses: by the character's id, and by its share link.
readable = [
    path("", page.sheet, name="sheet"),
    path("export.json", page.export, name="export"),
    path("foundry.json", foundry.actor, name="foundry"),
    path("search/", page.search, name="search"),
    path("portrait.jpg", portrait.picture, name="portrait"),
    path("stat-block/", printouts.stat_block_page, name="stat_block"),
    path("personal/", personal.listing, name="personal"),
    path("print/", printouts.paper, name="print"),
    path("rules/<slug:section_key>/", at_hand.rule, name="rules"),
    path("rules/<slug:section_key>/<slug:key>/", at_hand.rule, name="rule"),
]

owned: list[URLPattern | URLResolver] = [
    path("roll/", roll_on_sheet, name="roll"),
    path("log/", play.log, name="log"),
    path("play/<slug:step>/", play.act, name="play"),
    path("", include("characters.editing.urls")),
    path("personal/edit/", personal.edit, name="edit_personal"),
    path("personal/act/", personal.act, name="act_on_personal"),
    path("workshop/", include("characters.workshop.urls")),
    path("portrait/", portrait.change, name="change_portrait"),
    path("share/", sharing.share, name="share"),
    path("duplicate/", my_characters.duplicate, name="duplicate"),
    path("delete/", my_characters.delete, name="delete"),
    path("restore/", my_characters.restore, name="restore"),
    path("erase/", my_characters.erase, name="erase"),
]

urlpatterns = [
    path("", create.create, name="create"),
    path("build/", include("characters.editing.builder.urls")),
    path("characters/", my_characters.roster, name="list"),
    path("characters/monster/", monster.save_monster, name="save_monster"),
    path("characters/import/", importing.import_character, name="import"),
    path("characters/<uuid:pk>/", include([*readable, *owned])),
    path("shared/<slug:token>/", include((readable, "shared"))),
    path("spells/<path:key>/", page.spell, name="spell"),
]
