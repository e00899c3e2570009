"""The crib, on paper."""

from playwright.sync_api import expect

MARGINS = dict.fromkeys(("top", "right", "bottom", "left"), "1cm")


def test_it_prints_on_one_page_in_the_longest_language_on_the_shortest_paper(guests):
    page = guests.arrive("/learn/munchausen/crib?lang=de")
    expect(page.locator(".crib")).to_contain_text("Münzen sind Stimmen")
    assert page.pdf(format="Letter", margin=MARGINS).count(b"/Type /Page\n") == 1
