"""Nothing that is sent to a form field, a query or a path gives a 500, and text comes back as text."""

import pytest
from django.db import models
from django.db.models import F, Value
from django.db.models.functions import Concat, Left

from inventory.ruletables.cache import rule_models
from rpgsite.tests.sitewide import bad_values as bad
from rpgsite.tests.sitewide.calls import Call
from rpgsite.tests.sitewide.html import MARK, mishandled_mark
from rpgsite.tests.sitewide.scene import OWNER

FEWER = [bad.MARKUP, bad.NUL, bad.PAST_64_BITS, bad.LONG]
QUOTES_ONLY = MARK.replace("<", "&lt;")


@pytest.fixture
def survives(scene):
    def check(calls):
        calls = list(calls)
        assert calls
        found = bad.faults(scene, calls)
        assert not found, "\n".join(found)

    return check


@pytest.mark.parametrize("html", [f"<p>{MARK}</p>", f'<a title="{QUOTES_ONLY}">', "&amp;lt;x-bad&amp;gt;"])
def test_the_check_for_markup_notices_it(html):
    assert mishandled_mark(html)


@pytest.mark.slow
def test_every_query_parameter(site, survives):
    survives(bad.each_field_in_turn(site.pages, bad.BAD))


@pytest.mark.slow
def test_every_form_field(site, survives):
    survives(bad.each_field_in_turn(site.actions, bad.BAD))


@pytest.mark.slow
def test_every_part_of_a_path(site, admin_site, survives):
    calls = [*site.pages, *site.actions, *admin_site.pages]
    survives(bad.each_part_of_the_path(calls, FEWER))


@pytest.mark.slow
def test_the_admins_lists_and_small_forms(admin_site, survives):
    calls = [
        call
        for call in (*admin_site.pages, *admin_site.actions)
        if not call.route.endswith(("_change", "_add"))
    ]
    survives(bad.each_field_in_turn(calls, FEWER))


@pytest.mark.slow
def test_the_hidden_fields_of_the_admins_child_rows(admin_site, survives):
    form = next(call for call in admin_site.actions if call.route == "admin:characters_race_change")
    survives(bad.each_field_in_turn([form], FEWER, lambda call, field: field.kind == "hidden"))


@pytest.mark.parametrize("value", [bad.NUL, bad.LONG, bad.PAST_64_BITS], ids=["NUL", "long", "huge"])
@pytest.mark.slow
def test_every_field_of_the_admins_forms(admin_site, survives, value):
    survives(
        bad.all_fields_at_once(call, lambda field: field.value if field.kind == "hidden" else value)
        for call in admin_site.actions
        if call.route.endswith(("_change", "_add"))
    )


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_character_set_that_can_spell_half_a_character_is_refused(scene, method):
    """UTF-8 cannot hold a lone surrogate, so naming another encoding is the only way to send one."""
    body = b'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n+2AA-\r\n--b--\r\n'
    path = "/parties/" if method == "POST" else "/characters/?q=%2B2AA-"
    reply = scene.clients[OWNER].generic(method, path, body, "multipart/form-data; boundary=b; charset=utf-7")
    assert reply.status_code == 400


@pytest.mark.slow
def test_names_with_markup_are_text_on_every_page(scene, site, admin_site, survives):
    """The scene's own names hold it already. This puts it into all that an admin can write about a rule."""
    for model in rule_models():
        for field in model._meta.fields:
            if field.name in ("name", "summary", "description", "text", "detail"):
                marked = Concat(Value(MARK), F(field.name), output_field=models.TextField())
                model.objects.exclude(**{field.name: ""}).update(
                    **{field.name: Left(marked, field.max_length or 10**6)}
                )
    survives([*site.pages, *(page.but(htmx=True) for page in site.pages), *site.actions, *admin_site.pages])


def test_a_name_stays_out_of_the_header_that_names_a_file(scene):
    reply = scene.send(Call.to(OWNER, f"{scene.character.get_absolute_url()}export.json"))
    assert reply["Content-Disposition"] == 'attachment; filename="hush-druid-x-bad-x-bad.json"'
