from django.urls import path

from characters.editing.builder import views

urlpatterns = [
    path("", views.start, name="build"),
    path("<uuid:pk>/discard/", views.discard, name="discard_draft"),
    path("<uuid:pk>/<slug:step>/", views.step, name="build_step"),
]
