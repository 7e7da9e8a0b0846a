"""The pages that others wrote still work under our content security policy. `browse` fails on any breach."""

from playwright.sync_api import expect

from tests.browser.players import create_staff, log_in_as_staff


def test_the_api_docs_can_make_a_call(browse):
    page = browse()
    page.goto("/docs")
    call = page.locator(".opblock", has=page.locator('[data-path="/api/v1/server"]'))
    call.locator(".opblock-summary-control").click()
    call.get_by_role("button", name="Try it out").click()
    call.get_by_role("button", name="Execute").click()

    expect(call.locator(".live-responses-table")).to_contain_text("vapid_public_key")


def test_the_admins_own_lists_and_forms_work(browse, server):
    page = browse(allow=["favicon.ico"])
    log_in_as_staff(page, create_staff(server))
    page.goto("/admin/accounts/user/")
    page.check("#action-toggle")
    expect(page.locator("#result_list tr.selected").first).to_be_visible()

    page.goto("/admin/auth/group/add/")

    expect(page.locator(".selector-chosen")).to_be_visible()
