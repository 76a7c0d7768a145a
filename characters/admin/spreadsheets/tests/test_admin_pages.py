from uuid import uuid4

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.admin.spreadsheets.tests.sheets import load
from characters.models import PendingImport, Race
from inventory.ruletables.spreadsheets.names import rule_tables

RACES = "/admin/characters/race/"
FILE = "key,name,speed\nelf,Elf,35\nogre,<b>Ogre</b>,40\n"


@pytest.fixture
def new_editor(client_for, django_user_model):
    def signed_in():
        user = django_user_model.objects.create(username=uuid4().hex, is_staff=True)
        user.groups.add(Group.objects.get(name="Rule editors"))
        return client_for(user)

    return signed_in


def preview(client, text=FILE):
    return client.post(f"{RACES}import/", {"file": SimpleUploadedFile("races.csv", text.encode())})


def confirm(client, page):
    return client.post(f"{RACES}import/", {"pending": page.context["pending"].pk}, follow=True)


def fast_races():
    return set(Race.objects.filter(speed__gt=30).values_list("key", flat=True))


@pytest.mark.parametrize("name", rule_tables())
def test_every_table_offers_import_and_export(new_editor, name):
    client, meta = new_editor(), rule_tables()[name].model._meta
    address = f"/admin/{meta.app_label}/{meta.model_name}/"
    listing = client.get(address).text
    assert all(f'href="{address}{page}"' in listing for page in ("import/", "export.csv", "export.xlsx"))
    assert client.get(f"{address}import/").status_code == 200
    download = client.get(f"{address}export.csv")
    assert download["Content-Disposition"] == f'attachment; filename="{name}.csv"'
    assert download.content.decode("utf-8-sig").startswith("key,name,")


@pytest.mark.parametrize("action", ["export_csv", "export_xlsx"])
def test_chosen_rows_can_be_exported(new_editor, action):
    download = new_editor().post(RACES, {"action": action, "_selected_action": ["elf", "dwarf"]})
    assert str(load("races", download.content)) == "0 added, 0 changed, 2 unchanged"


def test_an_import_is_previewed_then_applied_once(new_editor):
    client = new_editor()
    page = preview(client)
    assert "Add &lt;b&gt;Ogre&lt;/b&gt;" in page.text
    assert "Change Elf" in page.text
    assert not fast_races()
    assert "Imported: 1 added, 1 changed" in confirm(client, page).text
    assert fast_races() == set(LogEntry.objects.values_list("object_id", flat=True)) == {"elf", "ogre"}
    assert not PendingImport.objects.exists()
    assert "already imported" in confirm(client, page).text


def test_a_preview_that_is_no_longer_true_is_shown_again(new_editor):
    client = new_editor()
    page = preview(client)
    Race.objects.create(key="ogre", name="Someone else's ogre")
    page = confirm(client, page)
    assert "the rules have changed" in page.text
    assert not fast_races()
    confirm(client, page)
    assert fast_races() == {"elf", "ogre"}


def test_a_bad_or_unchanged_file_offers_nothing_to_confirm(new_editor):
    client = new_editor()
    assert "Row 2, column speed: “&lt;i&gt;” is not a number." in preview(client, "key,speed\nelf,<i>").text
    assert "nothing to import" in preview(client, "key,speed\nelf,30").text
    assert "is empty" in preview(client, "").text
    assert "has expired" in client.post(f"{RACES}import/", {"pending": "\0x"}, follow=True).text
    assert not PendingImport.objects.exists()


def test_a_file_too_long_for_a_request_is_sent_to_the_command_line(new_editor, monkeypatch):
    client = new_editor()
    page = preview(client, "key\n" + "elf\n" * 5001).text
    assert "more than 5,000 rows" in page and "rpgsite rules import" in page
    monkeypatch.setattr("characters.admin.spreadsheets.pages.PAGE_SECONDS", -1)
    assert "seconds to check" in preview(client).text


def test_only_its_uploader_can_confirm_a_file(new_editor):
    confirm(new_editor(), preview(new_editor()))
    assert not fast_races()


def test_importing_and_exporting_need_permission(client_for, owner_client, django_user_model):
    viewer = django_user_model.objects.create(username="viewer", is_staff=True)
    client = client_for(viewer)
    assert owner_client.get(f"{RACES}export.csv").status_code == 302
    assert client.get(f"{RACES}export.csv").status_code == 403
    viewer.user_permissions.add(Permission.objects.get(codename="view_race"))
    assert client.get(f"{RACES}export.csv").status_code == 200
    assert f"{RACES}import/" not in client.get(RACES).text
    assert preview(client).status_code == 403
