"""The pages before a game."""

from playwright.sync_api import expect

from tests.support.browsers import path_of, press


def front_of_house(guests):
    page = guests.arrive()
    yield "home", page
    for path in ("quick/faspeel", "learn/forsooth", "learn/faspeel", "learn/munchausen", "docs"):
        page.goto(f"{guests.url}/{path}")
        yield path.replace("/", "-"), page
    page.goto(f"{guests.url}/puzzle/sheet")
    yield "sheet", page
    page.goto(f"{guests.url}/t/NOSUCH")
    yield "no-table", page
    host = guests.host("munchausen")
    yield "lobby", host
    yield "invited", guests.arrive(path_of(host))
    press(host, "Add a bot")
    yield "lobby-guest", guests.join(host, "Bo")
    host.get_by_text("House rules").first.click()
    host.get_by_text("Your own subjects").click()
    host.get_by_label("Paste a list").fill("How you taxed the tide\nWhy you sold the equator")
    yield "lobby-rules", host
    press(host, "Read the list")
    expect(host.get_by_role("dialog")).to_contain_text("2 subjects, as read")
    yield "lobby-subjects", host
    yield "lobby-screen", guests.arrive(f"{path_of(host)}/screen")
