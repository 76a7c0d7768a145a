from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from characters.admin.tests.forms import FormValues
from rpgsite.tests.factories import PASSWORD
from rpgsite.tests.processes import run, serving


def submit(browser, url, **changes):
    with browser.open(url) as page:
        values = FormValues(page.read().decode()).values | changes
    with browser.open(url, urlencode(values, doseq=True).encode()) as reply:
        return reply.read().decode()


@pytest.mark.slow
def test_an_edit_in_one_servers_admin_reaches_another_on_its_next_request(site_folder):
    account = ("createsuperuser", "--noinput", "--username", "gm", "--email", "gm@example.com")
    assert run(site_folder, *account, DJANGO_SUPERUSER_PASSWORD=PASSWORD).returncode == 0
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())
    with serving(site_folder) as first, serving(site_folder) as second:
        assert "35 ft" not in second.get("/reference/races/dwarf/")[1]
        admin = f"http://127.0.0.1:{first.port}/admin"
        submit(browser, f"{admin}/login/?next=/admin/", username="gm", password=PASSWORD)
        assert "changed successfully" in submit(browser, f"{admin}/characters/race/dwarf/change/", speed=35)
        assert "35 ft" in second.get("/reference/races/dwarf/")[1]
