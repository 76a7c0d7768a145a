import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from characters.models import Race
from rpgsite.tests.factories import UserFactory


@pytest.mark.slow
def test_a_race_is_exported_copied_previewed_and_imported(page, sign_in, tmp_path):
    sign_in(page, UserFactory(is_staff=True, is_superuser=True))
    page.goto("/admin/characters/race/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export CSV").click()
    text = download.value.path().read_text(encoding="utf-8")
    (file := tmp_path / "races.csv").write_text(text.replace("\ndwarf,Dwarf,", "\nduergar,Duergar,"), "utf-8")

    page.get_by_role("link", name="Import", exact=True).click()
    assert not Axe().run(page, context="#content").violations_count
    page.get_by_label("CSV or XLSX file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("heading", name="Add Duergar")).to_be_visible()
    assert not Axe().run(page, context="#content").violations_count
    page.get_by_role("button", name="Confirm import").click()
    expect(page.get_by_text("Imported: 1 added, 0 changed, 6 unchanged.")).to_be_visible()
    assert Race.objects.get(pk="duergar").speed == 20
