import html
import json
import re
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from characters.formats.pcgen.tests.samples import feat, pcg, warpriest
from characters.models import Character
from characters.tests.sample_files import minimal

pytestmark = pytest.mark.django_db
ADDRESS = "/characters/import/"


def upload(client, *files):
    return client.post(
        ADDRESS, {"file": [SimpleUploadedFile(f"file{at}", raw) for at, raw in enumerate(files)]}
    )


def form_of(report):
    return {name: re.findall(f'name="{name}" value="([^"]*)"', report.text) for name in ("keep", "token")}


def test_the_report_comes_first_and_saving_twice_saves_once(client, django_user_model):
    report = upload(client, pcg(feat("<b>Sea Legs"), "LANGUAGE:Worg"))
    assert "&lt;b&gt;Sea Legs (feat)" in report.text
    assert "Language: Worg." in report.text
    assert not Character.objects.exists()
    assert not django_user_model.objects.exists()
    replies = [client.post(ADDRESS, form_of(report), follow=True) for _ in range(2)]
    assert replies[0].redirect_chain[-1][0] == Character.objects.get().get_absolute_url()
    assert "Sea Legs" in replies[0].text


def test_of_several_files_the_ticked_ones_are_saved_and_a_bad_one_says_why(client):
    files = warpriest(), pcg(name="Unticked"), pcg().replace(b"35e", b"3e"), json.dumps(minimal()).encode()
    report = upload(client, *files)
    assert "reads only 35e" in report.text
    form = form_of(report)
    del form["keep"][2]
    client.post(ADDRESS, form)
    assert sorted(each.name for each in Character.objects.all()) == sorted(["Odda", minimal()["name"]])


def test_none_is_saved_if_they_would_pass_the_owners_limit(client, settings):
    settings.MOST_OWNED = 1
    assert client.post(ADDRESS, form_of(upload(client, pcg(), pcg()))).status_code == 429
    assert not Character.objects.exists()


@pytest.mark.parametrize(("kept", "cause"), [("", "No character was ticked"), ("x:y", "no longer be used")])
def test_an_empty_or_changed_report_saves_nothing(client, kept, cause):
    assert cause in client.post(ADDRESS, {"keep": kept}).text
    assert not Character.objects.exists()


def test_one_bad_file_or_too_many_get_one_line(client):
    assert "The file has no levels" in html.unescape(upload(client, pcg(levels=[])).text)
    assert "the most at once is 12" in upload(client, *[pcg()] * 13).text


def test_the_command_knows_a_file_by_its_content_and_reports_apart(tmp_path):
    path, out, report = tmp_path / "odda.json", StringIO(), StringIO()
    path.write_bytes(pcg("LANGUAGE:Worg"))
    call_command("sheet", str(path), format="json", stdout=out, stderr=report)
    assert json.loads(out.getvalue())["levels"][0]["hit_die"] == 10
    assert report.getvalue() == "Kept only as a note:\n  Language: Worg.\n"
