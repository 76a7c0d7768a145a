from django.urls import path

from characters.npcs.views import adding, group, in_party, personality

app_name = "cast"

urlpatterns = [
    path("cast/", group.group_page, name="cast"),
    path("cast/stat-blocks/", group.stat_blocks, name="stat_blocks"),
    path("characters/<uuid:pk>/personality/", personality.edit_personality, name="personality"),
    path("parties/<uuid:pk>/npcs/add/", adding.add_npcs, name="add_npcs"),
    path("parties/<uuid:pk>/npcs/stat-blocks/", in_party.stat_blocks, name="npc_stat_blocks"),
    path("parties/<uuid:pk>/npcs/<uuid:character_id>/loot/", in_party.loot, name="loot"),
]
