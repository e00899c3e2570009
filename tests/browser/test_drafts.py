"""Nothing typed is lost, or turns up in another field."""

from playwright.sync_api import expect

from tests.support.browsers import press


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


def test_a_draft_outlives_all_that_befalls_its_tale_and_belongs_to_one_question(guests):
    (ada, bo, di, cy), (page,) = guests.mixed_table("munchausen", "Ada", "Bo", "Di", "Cy")
    ada.post("/start").raise_for_status()
    for seat in (ada, bo, di, cy):
        seat.play("introduce")
    for prompter, teller in ((ada, bo), (bo, di), (di, cy)):
        prompter.play("propose", subject="The moon")
        teller.play("begin")
        teller.play("narrate", text="I set out.")
        if teller is not cy:
            teller.play("finish")
    passage, unsent = page.get_by_label("Your next passage"), page.get_by_label("Not sent")
    passage.fill("Whereupon the bear")

    press(page, "I’m stuck")
    expect(passage).not_to_have_value("Whereupon the bear")
    press(page, "Put back")
    expect(passage).to_have_value("Whereupon the bear")
    expect(unsent).to_be_hidden()

    tab = second_tab(page)
    expect(tab.get_by_label("Your next passage")).to_have_value("Whereupon the bear")
    tab.get_by_label("Your next passage").fill("Whereupon the bear bowed")
    expect(passage).to_have_value("Whereupon the bear bowed")
    tab.close()

    ada.play("remind", subject="The sun")
    for seat in (bo, di):
        seat.play("abstain")
    ada.play("interrupt", kind="wager", text="It did not.")
    page.get_by_label("A retort").fill("Sir, it did")
    cy.play("concede")
    expect(page.get_by_label("A retort")).to_be_hidden()
    expect(passage).to_have_value("Whereupon the bear bowed")

    cy.play("narrate", text="Nor did it.")
    cy.play("finish")
    cy.play("propose", subject="The sea")
    ada.play("decline")
    for voter, target in ((ada, 1), (bo, 2), (di, 1)):
        voter.play("vote", target=target)
    expect(page.get_by_label("Your reason")).to_have_value("")
    page.reload()
    for words in ("Sir, it did", "Whereupon the bear bowed"):
        expect(unsent).to_have_value(words)
        press(page, "Discard")
    expect(unsent).to_be_hidden()


def test_a_notepad_loses_nothing_to_a_failed_save_or_a_second_tab(guests):
    def notepad_of(page):
        for drawer in ("#table-menu", "#notepad-drawer"):
            page.locator(drawer).evaluate("(drawer) => drawer.open = true")
        return page.get_by_label("Your private notepad")

    page = guests.host("faspeel")
    tab = second_tab(page)
    page.route("**/do", lambda route: route.abort())
    notepad_of(page).fill("Bo lies")
    expect(page.get_by_text("Not saved yet")).to_be_visible()
    with tab.expect_response("**/do"):
        notepad_of(tab).fill("Cy bluffs")
    page.goto("about:blank")
    page.unroute("**/do")
    page.goto(tab.url)
    expect(notepad_of(page)).to_have_value("Bo lies\nCy bluffs")

    notepad_of(tab).fill("Cy bluffs\nDi dozes")  # in a tab that has not heard of Bo
    expect(notepad_of(tab)).to_have_value("Cy bluffs\nDi dozes\nBo lies")
    with tab.expect_response("**/do"):
        notepad_of(tab).fill("Di dozes")
    page.reload()
    expect(notepad_of(page)).to_have_value("Di dozes")
