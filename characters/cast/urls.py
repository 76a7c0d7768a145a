from django.urls import path

from characters.cast import npcs, views

app_name = "cast"

urlpatterns = [
    path("cast/", views.cast_page, name="cast"),
    path("cast/stat-blocks/", views.stat_blocks, name="stat_blocks"),
    path("parties/<uuid:pk>/npcs/stat-blocks/", npcs.stat_blocks, name="npc_stat_blocks"),
    path("parties/<uuid:pk>/npcs/<uuid:character_id>/loot/", npcs.loot, name="loot"),
]
