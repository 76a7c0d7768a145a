"""The admin is closed to all but staff, and Rule editors get only the rules."""

import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.urls import reverse

from characters.models import Character
from inventory.ruletables.cache import rule_models
from rpgsite.tests.sitewide.calls import Call, routes
from rpgsite.tests.sitewide.html import Field
from rpgsite.tests.sitewide.route_rules import EVERYONE
from rpgsite.tests.sitewide.scene import ANONYMOUS, GUEST, OWNER, RULE_EDITOR, SECRET

# Those of the admin's own routes that belong to no table. The last one only adds a missing slash.
FRAME = {"index", "login", "logout", "password_change", "password_change_done", "autocomplete", "jsi18n"}
FRAME |= {"view_on_site", "app_list", "(?P<url>.*)$"}
ROUTES = {name: parts for name, parts in routes() if name.startswith("admin:") and "<" not in name}
SURE = (Field("post", "yes"),)


def table_of(route):
    app, name, *_ = route.removeprefix("admin:").replace("auth_user_", "accounts_user_").split("_")
    return apps.get_model(app, name)


def addresses(wanted):
    for route, parts in ROUTES.items():
        if route.removeprefix("admin:") not in FRAME and wanted(model := table_of(route)):
            key = model.objects.values_list("pk", flat=True).first() or 1
            yield reverse(route, args=["csv"] if route.endswith("_export") else [key] * len(parts))


def test_beyond_the_rules_the_admin_holds_only_accounts():
    others = {table_of(route) for route in ROUTES if route.removeprefix("admin:") not in FRAME}
    assert others <= set(admin.site._registry)
    assert {model._meta.app_label for model in others - set(rule_models())} == {"accounts", "auth", "axes"}


@pytest.mark.slow
def test_every_admin_route_sends_anyone_but_staff_to_its_sign_in_page(scene):
    frame = [
        "",
        "password_change/",
        "password_change/done/",
        "autocomplete/",
        "jsi18n/",
        "r/1/1/",
        "auth/",
        "x",
    ]
    tries = [(visitor, f"/admin/{path}") for visitor in EVERYONE for path in frame]
    tries += [(visitor, url) for url in addresses(bool) for visitor in (OWNER, GUEST, ANONYMOUS)]
    for visitor, url in tries:
        for method in ("GET", "POST"):
            reply = scene.send(call := Call.to(visitor, url, method, SURE))
            assert reply.get("Location", "").startswith("/admin/login/"), call
            assert not reply.written, call


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_rule_editor_is_refused_every_table_but_the_rules(scene, method):
    for url in addresses(lambda model: model not in rule_models()):
        reply = scene.send(call := Call.to(RULE_EDITOR, url, method, SURE))
        # Django sends someone who asks for a row that does not exist back to the first page.
        assert reply.status_code == 403 or reply.url == "/admin/", call
        assert not reply.written, call


def test_a_rule_editor_is_shown_no_user_and_no_character(scene):
    character_type = ContentType.objects.get_for_model(Character)
    pages = [
        "/admin/",
        "/admin/accounts/",
        "/admin/characters/race/human/delete/",
        "/admin/characters/characterclass/druid/delete/",
        "/admin/inventory/itemtype/longsword/delete/",
        f"/admin/inventory/merchantkind/{scene.merchant.kind_id}/delete/",
        "/admin/autocomplete/?app_label=characters&model_name=character&field_name=owner",
        f"/admin/r/{character_type.pk}/{scene.character.pk}/",
        scene.character.get_absolute_url(),
    ]
    for url in pages:
        text = scene.clients[RULE_EDITOR].get(url, follow=True).text
        assert SECRET not in text and scene.users[OWNER].username not in text, url
    probe = f"/admin/characters/race/?characters__name__startswith={SECRET}"
    assert scene.send(Call.to(RULE_EDITOR, probe)).status_code == 400
