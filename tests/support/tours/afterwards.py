"""The pages after a game."""

from playwright.sync_api import expect


def afterwards(page, review, try_again=None):
    table = page.url
    page.get_by_role("link", name=review).click()
    if page.locator(".document, .reasoned").first.get_attribute("class") != "document":
        yield "moment", page
        if try_again:
            page.get_by_role("link", name="Try it again").click()
            try_again(page)
        page.get_by_role("link", name="The whole game").first.click()
    expect(page.locator(".document")).to_be_visible()
    yield "review", page
    page.get_by_role("link", name="Step through the game").click()
    page.wait_for_load_state()
    page.get_by_label("Move", exact=True).fill("7")
    page.wait_for_url("**step=7")
    yield "replay", page
    expect(page.get_by_role("link", name="Back to your table")).to_have_js_property("href", table)
