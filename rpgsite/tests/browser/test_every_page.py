"""Every page that a crawl finds fits a phone and passes axe in light and dark, with its folded parts open."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from rpgsite.tests.sitewide.crawl import crawl, crawl_admin, view_of
from rpgsite.tests.sitewide.scene import Scene

AXE = Axe().axe_script
PHONE, DESK = {"width": 390, "height": 800}, {"width": 1280, "height": 800}
# Details that share a name close each other.
UNFOLD = """document.querySelectorAll("details").forEach(each => { each.name = ""; each.open = true })"""
# Axe takes seconds over a long list, and learns nothing from a row that is built like an earlier one.
THIN_OUT = """() => {
    // The admin's sidebar gives each table's row a class of its own, which no style uses.
    const classOf = each => (each.getAttribute("class") ?? "").replace(/^model-\\w+/, "");
    const shapeOf = each => [each.tagName, classOf(each), each.getAttributeNames(), !each.textContent];
    const seen = new Set();
    for (const row of document.querySelectorAll("li, tr, option, label.choice, .inline-related")) {
        const shape = [row.parentElement, row, ...row.querySelectorAll("*")].map(shapeOf).join();
        if (seen.has(shape) && row.previousElementSibling) row.remove();
        seen.add(shape);
    }
}"""
END_FADES = """() => {
    while (document.getAnimations().length) document.getAnimations().forEach(each => each.cancel());
}"""
# To preload a stylesheet's imports, axe would add inline styles, which the site's policy reports.
FINDINGS = """async options => {
    const slight = axe._audit.rules.filter(rule => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(slight.map(rule => [rule.id, {enabled: false}]));
    const {violations} = await axe.run({...options, rules, preload: false, resultTypes: ["violations"]});
    return violations.map(
        ({id, nodes: [first]}) => `${id}: ${first.html.slice(0, 120)} ${first.any[0]?.message ?? ""}`
    );
}"""
# All that another color scheme or width can change.
LOOKS = {"runOnly": ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]}


def unlike_pages(calls):
    """One for each view, and more where the visitor or the query brings other forms."""
    found = {}
    for call in calls:
        names = {field.name for field in call.query} & {"type", "give", "deleted", "count", "_popup"}
        found.setdefault((view_of(call), call.visitor, *sorted(names)), call)
    return list(found.values())


def problems_on(page):
    """The page is open on a phone in the dark, and is left that way."""
    page.evaluate(UNFOLD)
    width = page.evaluate("document.documentElement.scrollWidth")
    found = [f"{width} px wide"] if width > PHONE["width"] else []
    page.evaluate(THIN_OUT)
    page.evaluate(AXE)
    found += [f"dark: {each}" for each in page.evaluate(FINDINGS, LOOKS)]
    show_as(page, DESK, "light")
    found += [f"light: {each}" for each in page.evaluate(FINDINGS, {})]
    show_as(page, PHONE, "dark")
    return found


def show_as(page, size, scheme):
    page.set_viewport_size(size)
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    # Axe would measure a color that is still fading from one scheme to the other.
    page.evaluate(END_FADES)


@pytest.mark.accessibility
def test_the_check_notices_a_row_that_is_unlike_the_rest(page):
    page.set_content(
        '<html lang="en"><title>Rows</title><ul><li><a href="/">A</a><li><a href="/">B</a>'
        '<li><a href="/"></a></ul>'
    )
    show_as(page, PHONE, "dark")
    assert [each.split(": ")[1] for each in problems_on(page)] == ["link-name"]


@pytest.mark.parametrize("find", [crawl, crawl_admin])
@pytest.mark.slow
@pytest.mark.accessibility
def test_every_page_fits_a_phone_and_passes_axe(page, sign_in, find):
    scene, visitor, found = Scene(), None, []
    show_as(page, PHONE, "dark")
    for call in unlike_pages(find(scene).documents):
        if visitor != call.visitor:
            visitor = call.visitor
            page.context.clear_cookies()
            if visitor in scene.users:
                sign_in(page, scene.users[visitor])
        page.goto(call.url)
        found += [f"{call.url} {each}" for each in problems_on(page)]
    assert not found, "\n".join(found)


@pytest.mark.slow
@pytest.mark.accessibility
def test_refusals_and_error_pages_fit_a_phone_and_pass_axe(page, sign_in, browser_errors):
    scene = Scene()
    sign_in(page, scene.character.owner)
    show_as(page, PHONE, "dark")
    pack = scene.character.inventory.get_absolute_url()
    # The form's own submit() goes past HTMX and the browser's checks.
    for url, action in (
        (scene.character.get_absolute_url(), f"{pack}create/"),
        (f"{pack}items/{scene.places()['pack']['item_id']}/", "/remove/"),
    ):
        page.goto(url)
        with page.expect_navigation():
            page.locator(f'form[action$="{action}"]').evaluate("form => form.submit()")
        assert page.get_by_role("heading", name="Nothing has changed yet").is_visible()
        assert not problems_on(page)
    for url in ("/admin/login/", "/nowhere/"):
        page.goto(url)
        assert not problems_on(page)
    assert "404" in browser_errors.pop()
