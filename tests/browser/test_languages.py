"""The switch of language, and what it leaves in the address."""

from pathlib import Path

from playwright.sync_api import expect

RECORD = Path(__file__).parents[1] / "fixtures/records/faspeel.json"


def switch(page, code):
    page.locator("#languages summary").click()
    page.locator(f"#languages [lang={code}]").click()
    expect(page.locator("html")).to_have_attribute("lang", code)
    page.wait_for_load_state()


def test_a_chosen_language_leaves_the_address_so_that_back_does_not_undo_a_later_one(guests):
    page = guests.arrive("/learn/faspeel")
    switch(page, "fr")
    assert page.url == f"{guests.url}/learn/faspeel"
    switch(page, "de")
    page.go_back()
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_replay_keeps_its_place_in_another_language(guests):
    link = guests.server.http.post("/r", content=RECORD.read_bytes()).json()["url"]
    page = guests.arrive(link)
    page.get_by_role("button", name="Next move").click()
    page.wait_for_url("**?step=1")
    switch(page, "fr")
    expect(page.locator("#step")).to_have_value("1")
