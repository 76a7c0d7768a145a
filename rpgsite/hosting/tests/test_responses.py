import gzip

import pytest
from django.conf import settings
from django.http import HttpResponse
from django.templatetags.static import static

from rpgsite.hosting.middleware import QuickGZip

pytestmark = pytest.mark.django_db


def test_healthz_answers_when_the_database_does(client):
    assert client.get("/healthz").status_code == 200


@pytest.mark.parametrize("path", ["/accounts/", "/admin/login/", "/nowhere/"])
def test_pages_are_compressed_and_carry_a_strict_policy(client, path):
    response = client.get(path, headers={"Accept-Encoding": "gzip"})
    assert b"<html" in gzip.decompress(response.content)
    policy = response["Content-Security-Policy"]
    assert "default-src 'self'" in policy and "unsafe" not in policy


def test_a_large_page_is_compressed_to_a_length_that_varies(rf):
    page = "<p>Dwarf</p>" * 5000
    zipping = QuickGZip(lambda request: HttpResponse(page))
    replies = [zipping(rf.get("/", headers={"Accept-Encoding": "gzip, br"})) for _ in range(12)]
    for reply in replies:
        assert gzip.decompress(reply.content).decode() == page
        assert (reply["Content-Encoding"], reply["Vary"]) == ("gzip", "Accept-Encoding")
        assert reply["Content-Length"] == str(len(reply.content))
    assert len({len(reply.content) for reply in replies}) > 1
    assert zipping(rf.get("/")).text == page


def test_a_static_file_is_compressed_and_kept_for_a_year_under_its_version(client):
    response = client.get(static("css/site.css"), headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(response.getvalue()) == (settings.BASE_DIR / "static/css/site.css").read_bytes()
    assert response["Cache-Control"] == "public, max-age=31536000, immutable"


@pytest.mark.parametrize("query", ["", "?v=", "?v=another"])
def test_a_static_file_is_not_kept_under_any_other_address(client, query):
    response = client.get(f"/static/css/site.css{query}")
    assert response.getvalue() and "immutable" not in response["Cache-Control"]
