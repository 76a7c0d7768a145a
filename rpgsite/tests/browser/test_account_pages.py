from playwright.sync_api import expect

from rpgsite.accounts.first_admin import first_admin_path
from rpgsite.tests.factories import PASSWORD


def test_the_first_admin_is_created_and_signs_in_from_a_second_browser(page, new_context):
    page.goto(first_admin_path())
    page.get_by_label("Username").fill("keeper")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password confirmation").fill(PASSWORD)
    page.get_by_role("button", name="Create the admin account").click()
    expect(page.get_by_role("button", name="Log out")).to_be_visible()

    phone = new_context(viewport={"width": 390, "height": 800}, java_script_enabled=False).new_page()
    phone.goto("/accounts/sign-in/?next=/accounts/")
    phone.get_by_label("Username").fill("keeper")
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Sign in").click()
    expect(phone.get_by_role("main")).to_contain_text("keeper")
