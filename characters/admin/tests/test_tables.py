"""What holds for the admin of every rule table, those added later included."""

import pytest
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.core.management.sql import emit_post_migrate_signal
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.admin.tests.forms import address
from characters.models import CharacterClass, Feat, Feature, Race, Spell
from inventory.models import ItemType
from inventory.models.base import Rule
from inventory.ruletables.admin.base import RuleAdmin
from inventory.ruletables.cache import rule_models
from inventory.ruletables.shipped.origins import origins
from inventory.ruletables.shipped.rows import tables

RULES = [model for model in rule_models() if issubclass(model, Rule)]
admin.autodiscover()


def queries(editor, url):
    editor.client.get(url)
    with CaptureQueriesContext(connection) as captured:
        assert editor.client.get(url).status_code == 200
    return len(captured)


@pytest.mark.parametrize("model", rule_models())
def test_every_rule_table_has_an_admin_or_is_inline_on_its_rule(model):
    if model in RULES:
        table = admin.site.get_model_admin(model)
        assert isinstance(table, RuleAdmin) and table.about and table.columns
    else:
        child = tables()[model._meta.label_lower]
        for owner in getattr(model, "OWNERS", child.owners[:1]):
            table = admin.site.get_model_admin(child.columns[owner].related_model)
            assert model in [inline.model for inline in table.inlines]


@pytest.mark.parametrize("model", RULES)
@pytest.mark.slow
def test_a_shipped_rule_is_found_and_saving_it_untouched_is_no_edit(editor, model):
    rule = model.objects.order_by("key").first()
    assert rule in editor.client.get(address(model, "changelist"), {"q": rule.key}).context["cl"].queryset
    assert editor.client.get(address(model, "add")).status_code == 200
    editor.saved(model, rule.key)
    assert origins(model, [rule.key]) == {rule.key: "shipped"}


@pytest.mark.parametrize(("model", "key"), [(ItemType, "sling"), (Feature, "monk-ac-bonus")])
def test_ticks_and_tags_keep_their_order_when_untouched(editor, model, key):
    model.objects.get(pk=key).effects.update(when=["!shield", "!armored"])
    ItemType.objects.filter(pk="sling").update(traits=["sling", "ranged"])
    editor.saved(model, key)
    assert ItemType.objects.get(pk="sling").traits == ["sling", "ranged"]
    assert all(row.when == ["!shield", "!armored"] for row in model.objects.get(pk=key).effects.all())


def test_every_shipped_row_passes_the_checks_that_an_edit_must(db):
    for model in rule_models():
        for row in model.objects.all():
            row.clean()


@pytest.mark.parametrize("model", [Spell, Feature, ItemType])
def test_a_list_takes_no_more_queries_for_more_rows(editor, model):
    url = address(model, "changelist")
    assert queries(editor, f"{url}?all=") <= queries(editor, f"{url}?q=fire")


@pytest.mark.slow
def test_a_page_takes_no_more_queries_for_more_child_rows(editor):
    def of(model, key):
        return queries(editor, address(model, "change", key))

    assert of(CharacterClass, "monk") <= of(CharacterClass, "fighter") + 1  # the monk has weapons of its own
    assert of(Feat, "whirlwind-attack") == of(Feat, "cleave")
    assert of(Spell, "dispel-magic") == of(Spell, "bless-weapon") + 1  # the names of domains


def test_the_first_page_groups_the_tables_by_topic(editor):
    sections = editor.client.get("/admin/").context["app_list"]
    assert [section["name"] for section in sections][:3] == [
        "Races and classes", "Feats, skills and spells", "Equipment",
    ]  # fmt: skip
    assert {entry["model"] for section in sections for entry in section["models"]} == set(RULES)


def test_a_rule_editor_sees_no_users_or_groups(editor, owner):
    for url in ("accounts/user/", f"accounts/user/{owner.pk}/change/", "auth/group/"):
        assert editor.client.get(f"/admin/{url}").status_code == 403
    lookup = {"app_label": "characters", "model_name": "character", "field_name": "owner"}
    assert editor.client.get("/admin/autocomplete/", lookup).status_code == 403
    assert editor.client.get(address(Race, "changelist"), {"characters__name": "A"}).status_code == 400


def test_the_rule_editors_regain_every_rule_table_at_a_migration(db):
    editors = Group.objects.get(name="Rule editors")
    editors.permissions.clear()
    emit_post_migrate_signal(0, False, "default")
    allowed = [permission.content_type.model_class() for permission in editors.permissions.all()]
    assert set(allowed) == set(rule_models()) and len(allowed) == 4 * len(rule_models())


def test_staff_who_may_only_view_can_read_but_not_copy_reset_or_delete(client_for, django_user_model):
    user = django_user_model.objects.create(username="reader", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client = client_for(user)
    assert client.get(address(CharacterClass, "change", "monk")).status_code == 200
    assert client.get(address(Feature, "change", "monk-ac-bonus")).status_code == 200
    for view in ("copy", "reset", "delete"):
        assert client.post(address(CharacterClass, view, "monk"), {"post": "yes"}).status_code == 403


def test_autocomplete_tells_namesakes_apart_by_key(editor):
    Feature.objects.create(key="owl-keen-eyes", name="Keen eyes", retired=True)
    lookup = {"app_label": "characters", "model_name": "race", "field_name": "traits", "term": "keen eyes"}
    assert editor.client.get("/admin/autocomplete/", lookup).json()["results"] == [
        {"id": "owl-keen-eyes", "text": "Keen eyes (owl-keen-eyes, retired)"}
    ]


@pytest.mark.parametrize(
    "tail", ["?q=%00", "?q=" + "a+" * 3000, "?size__exact=%00", "%00/change/", "?p=" + "9" * 30, "x/copy/"]
)
def test_an_odd_address_is_no_server_error(editor, tail):
    assert editor.client.get(address(Race, "changelist") + tail).status_code < 500


def test_a_spells_class_and_level_filters_hold_on_the_same_list(editor):
    def found(level):
        reply = editor.client.get(address(Spell, "changelist"), {"class": "wizard", "level": level})
        return {spell.key for spell in reply.context["cl"].queryset}

    # Hold person is a 2nd-level spell for clerics.
    assert "hold-person" in found(3) - found(2)
