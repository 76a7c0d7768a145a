"""The form, the list and the sheet fit a phone, and pass axe in light and dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from characters.generator.generate import generate
from characters.generator.request import Request
from characters.storage import database


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 390)])
@pytest.mark.slow
@pytest.mark.accessibility
def test_the_pages_fit_the_screen_and_pass_axe(new_context, sign_in, owner, book, scheme, width):
    request = Request(name="W" * 25, race="gnome", character_class="druid", level=7, wealth="pc", seed=1)
    character = database.save_new(owner, generate(book, request))
    page = new_context(color_scheme=scheme, viewport={"width": width, "height": 800}).new_page()
    sign_in(page, owner)
    for address in ("/", "/characters/", character.get_absolute_url()):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        results = Axe().run(page)
        assert not results.violations_count, results.generate_report()
