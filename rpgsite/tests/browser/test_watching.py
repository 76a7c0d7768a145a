from playwright.sync_api import expect

from rpgsite.tests.factories import UserFactory


def test_the_admin_opens_under_the_content_security_policy(page, sign_in, book):
    sign_in(page, UserFactory(admin=True))
    page.goto("/admin/")
    expect(page.get_by_role("button", name="Log out")).to_be_visible()


def test_an_inline_script_is_blocked_and_noticed(page, browser_errors):
    page.goto("/admin/login/")
    with page.expect_console_message(lambda message: message.text.startswith("CSP: script-src")):
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: '1'}))")
    assert browser_errors
    browser_errors.clear()
