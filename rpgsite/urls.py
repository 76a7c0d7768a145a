from django.contrib import admin
from django.urls import include, path

from rpgsite.hosting import errors, views

admin.autodiscover()

urlpatterns = [
    path("", include("characters.urls")),
    path("", include("characters.npcs.urls")),
    path("", include("inventory.urls")),
    path("parties/", include("characters.parties.urls")),
    path("parties/<uuid:pk>/", include("characters.fights.urls")),
    path("encounters/", include("characters.fights.encounters.urls")),
    path("reference/", include("characters.reference.urls")),
    path("accounts/", include("rpgsite.accounts.urls")),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    path("favicon.ico", views.no_icon, name="favicon"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
