from django.contrib import admin
from django.urls import include, path

from rpgsite import views

admin.autodiscover()

urlpatterns = [
    path("", include("characters.urls")),
    path("", include("inventory.urls")),
    path("reference/", include("characters.reference.urls")),
    path("admin/", admin.site.urls),
    path("healthz", views.healthz, name="healthz"),
    path("favicon.ico", views.no_icon, name="favicon"),
]
