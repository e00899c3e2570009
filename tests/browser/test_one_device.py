"""People who pass one phone round, and a visitor who comes back."""

from playwright.sync_api import expect

from tests.support.browsers import menu, press, status
from tests.support.tours.faspeel import set_up_faspeel
from tests.support.tours.forsooth import place, set_up_forsooth, word


def open_here(guests, title, *names, **settings):
    page = guests.arrive(**settings)
    page.get_by_role("link", name=f"Play {title}").click()
    page.get_by_role("link", name="On this device").click()
    page.wait_for_url("**/here/*")
    for field, name in zip(("name", "guest1", "guest2"), names, strict=False):
        page.locator(f"[name={field}]").fill(name)
    press(page, "Open the table")
    page.get_by_text("House rules").first.click()
    page.get_by_label("Who opens").select_option("0")
    press(page, "Start the game")
    return page


def lift(page, name):
    press(page, f"I am {name}: lift")
    expect(page.get_by_text(f"For {name}’s eyes only")).to_be_visible()


def test_two_people_finish_forsooth_on_one_phone_and_each_sees_what_the_other_did(guests):
    phone = open_here(guests, "Forsooth", "Ada", "Bo")
    for name in ("Ada", "Bo"):
        lift(phone, name)
        set_up_forsooth(phone)
    lift(phone, "Ada")
    word(phone, "valley", "the king", "by the river")
    press(phone, "Ask the question")
    lift(phone, "Bo")
    press(phone, "Say no")
    status(phone).to_contain_text("Your turn")
    word(phone, "river", "in the valley", "less than", "5")
    press(phone, "Ask the question")
    lift(phone, "Ada")
    news = expect(phone.locator(".news"))
    news.to_contain_text("“Does the king live by the river?” The answer was no.")
    news.to_be_in_viewport(ratio=1)
    phone.locator("#actions button[data-move]").first.click()
    status(phone).to_contain_text("Your turn")
    for coin in ("quarter", "dime", "nickel", "penny"):
        place(phone, coin, "river")
    press(phone, "Make this guess")
    status(phone).to_contain_text("Ada finds the coins")


def test_a_reload_or_back_drops_faspeels_curtain_and_the_game_is_finished(guests):
    phone = open_here(guests, "Faspeel", "Ada", "Bo")
    for name in ("Ada", "Bo"):
        lift(phone, name)
        set_up_faspeel(phone)
    for leave in (phone.reload, lambda: (phone.goto(guests.url), phone.go_back())):
        lift(phone, "Ada")
        expect(phone.locator("[name=secret]").first).to_be_attached()
        leave()
        expect(phone.get_by_text("Pass to Ada")).to_be_visible()
        expect(phone.locator("[name=secret]")).to_have_count(0)
    lift(phone, "Ada")
    phone.locator("#flip").click()
    lift(phone, "Bo")
    expect(phone.locator(".news")).to_contain_text("flips to tails.")
    phone.locator("#cross .step").first.click()
    lift(phone, "Ada")
    phone.locator("#bump").click()
    lift(phone, "Bo")
    menu(phone, "Give up this game")
    phone.locator("#resign button").click()
    status(phone).to_contain_text("Ada")
    expect(phone.get_by_role("button", name="Rematch")).to_be_visible()


def test_home_offers_the_lesson_once_and_then_a_table_as_last_time_in_two_taps(guests):
    page = guests.arrive()
    card = page.locator("[data-game=faspeel]")
    expect(card.locator(".button:not(.quiet)")).to_have_text("Learn")
    card.get_by_role("link", name="Play").click()
    page.get_by_label("Your name").fill("Ada")
    page.get_by_label("easy").check()
    press(page, "Play now")
    page.wait_for_url("**/t/*")
    menu(page, "Give up this game")
    page.locator("#resign button").click()
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    page.reload()
    page.go_back()
    expect(page.locator("[data-record=easy]")).to_have_text("won 0 of 1")
    page.get_by_label("Partners").check()

    page.goto(f"{guests.url}/learn/faspeel")
    page.get_by_role("link", name="Play Faspeel").click()
    expect(page.get_by_label("easy")).to_be_checked()
    page.goto(guests.url)
    expect(card).to_contain_text("won 0 of 1")
    card.locator(".button:not(.quiet)").click()
    press(page, "Play now")
    page.wait_for_url("**/t/*")
    table = guests.seat_of(page).look()
    assert table["seats"][0]["name"] == "Ada"
    assert (table["seats"][1]["bot"], table["view"]["options"]["mode"]) == ("easy", "cooperative")


def test_on_one_phone_a_bump_is_played_out_with_no_secret_beside_it(guests):
    phone = open_here(guests, "Faspeel", "Ada", "Bo", reduced_motion="no-preference")
    for name in ("Ada", "Bo"):
        lift(phone, name)
        set_up_faspeel(phone)
    lift(phone, "Ada")
    phone.locator("#cross .step").first.click()
    lift(phone, "Bo")
    expect(phone.locator(".near .secret-coin")).to_be_visible()
    phone.locator("#bump").click()
    # Read in one breath, since the curtain soon falls.
    seen = phone.wait_for_function("""() => document.querySelector(".bumping") && [
      ...document.querySelectorAll(".secret-coin, #message .faces"),
    ].map((each) => each.checkVisibility({ visibilityProperty: true }))""")
    assert seen.json_value() == [False] * 5
