"""Baron Munchausen on a phone and on a television. Ada has the browser, and the last seat."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.support.browsers import catch_up, press, status
from tests.support.screens import misfits
from tests.support.tours.munchausen import open_tale, too_long
from tests.web.guests import party
from tests.web.scripts import begin_tale, refusal

SUBJECT = "How you returned a borrowed volcano"
PASSAGE = "I had borrowed it for one evening only, to warm a ballroom, and one forgets. " * 4
ROWS = "(rows) => rows.map((row) => row.children.length)"
TELEVISION = {"width": 1280, "height": 720}


def assembled(guests, others=("Di", "Bo", "Cy"), **options):
    """Gives the seats, of which Ada's is the last, and her page. Only she is not introduced."""
    seats, (page,) = guests.mixed_table("munchausen", *others, "Ada", **options)
    seats[0].post("/start").raise_for_status()
    for seat in seats[:-1]:
        seat.play("introduce")
    return seats, page


def adas_turn(seats, subject=SUBJECT):
    """Those before her tell a tale each, and she begins hers."""
    seats[-1].play("introduce")
    for prompter, teller in pairwise(seats):
        prompter.play("propose", subject=subject)
        teller.play("begin")
        if teller is not seats[-1]:
            teller.play("narrate", text=PASSAGE)
            teller.play("finish")


def is_in_sight(part):
    expect(part).to_be_in_viewport(ratio=0.99)


def test_a_dealt_title_is_changed_in_the_lobby_and_lasts_to_the_next_game(guests):
    di, bo, ada = party(guests.server, "munchausen", ("Di", "Bo", "Ada"), start=False, first=0)
    page = guests.arrive_as(ada)
    assert len(set(page.locator(".entrance i").all_inner_texts())) == 3
    page.get_by_text("change", exact=True).click()
    page.get_by_label("Title").select_option(label="Duke (rank 10)")
    page.get_by_label("Of (a place)").fill("York")
    page.keyboard.press("Tab")
    expect(page.locator(".entrance i").last).to_have_text("Duke of York")
    refusal(bo.ask("prepare", person=ada.id, move={"type": "introduce"}), 403)
    refusal(bo.ask("prepare", person=bo.id, move={"type": "begin"}), 422)
    for _ in range(2):
        di.step("start")
        view = di.table()["view"]
        assert (view["phase"], view["characters"][2]["birthplace"]) == ("prompting", "York")
        di.step("call_off")


def test_a_teller_sees_the_wager_and_the_whole_subject_and_rereads_while_voting(guests):
    seats, page = assembled(guests, ("Maximiliana I", "Maximiliana II", "محمد"))
    (di, bo, cy, ada), subject = seats, "How you went on, and on. " * 19 + "The end"
    page.set_viewport_size({"width": 360, "height": 640})
    adas_turn(seats, subject)
    expect(page.locator("#manuscript h3 bdi").last).to_be_visible()
    expect(page.locator("#manuscript h3 bdi").last).to_have_text(subject)

    ada.play("narrate", text="مرحبا بكم في قصتي. " * 30)
    expect(page.locator(".passage").last).to_have_css("direction", "rtl")
    drop_cap = "(passage) => getComputedStyle(passage, '::first-letter').float"
    assert page.locator(".passage").last.evaluate(drop_cap) == "none"

    page.set_viewport_size({"width": 390, "height": 370})
    page.get_by_label("Your next passage").fill("Whereupon")
    cy.play("interrupt", kind="wager", text="أراهن أنك كنت نائما!")
    for part in ("#to-answer", "#do-concede", "#do-raise"):
        is_in_sight(page.locator(part))
    expect(page.locator(".margin q")).to_have_css("direction", "rtl")
    expect(page.locator(".margin")).to_contain_text("\u2068محمد\u2069 stakes a coin")
    press(page, "Concede")

    page.set_viewport_size({"width": 360, "height": 640})
    press(page, "Give up this tale")
    status(page).to_contain_text("a subject")
    ada.play("propose", subject=SUBJECT)
    di.play("decline")
    for voter, target in ((di, 1), (bo, 2), (cy, 1)):
        voter.play("vote", target=target)
    is_in_sight(page.locator(".ballot").first)
    assert page.locator("#manuscript").bounding_box()["height"] > 150
    is_in_sight(page.locator(".bench .self"))


def test_a_listener_is_warned_of_ruin(guests):
    (di, bo, cy, ada), page = assembled(guests, purse=1)
    ada.play("introduce")
    di.play("propose", subject=SUBJECT)
    bo.play("begin")
    expect(page.locator("#going-broke")).to_be_visible()
    costly = page.locator("#actions [data-costly]")
    expect(costly).to_have_text(["Wager, and stake 1", "Object, and stake 1"])
    cy.play("interrupt", kind="wager", text="Wolves.")
    expect(costly.first).to_be_disabled()


def test_a_sheet_shows_its_refusal_in_front_and_goes_with_its_tale(guests):
    (di, bo, cy, ada), page = assembled(guests, telling="spoken")
    ada.play("introduce")
    di.play("propose", subject=SUBJECT)
    bo.play("begin")
    too_long(page, "Politely")
    cy.play("interrupt", kind="wager")
    catch_up(page, ada)
    press(page, "Toast the tale")
    expect(page.locator("#sheet #notices p")).to_contain_text("an interruption is open")
    bo.play("concede")
    catch_up(page, ada)
    expect(page.locator("#sheet")).to_be_visible()
    bo.play("finish")
    expect(page.locator("#sheet")).to_be_hidden()


def test_someone_telling_aloud_is_helped_buzzed_and_can_take_back_a_dry_throat(guests):
    seats, page = assembled(guests, ("Di", "Bo"), telling="spoken")
    adas_turn(seats)
    page.evaluate("() => { window.buzzes = 0; navigator.vibrate = () => ++buzzes; }")
    press(page, "I’m stuck")
    expect(page.locator("#sheet .passage").first).not_to_be_empty()
    page.get_by_text("Borrow a whole tale").click()
    expect(page.locator("#sheet .passage").last).to_be_visible()
    press(page, "Close", exact=True)
    page.evaluate("buzzes = 0")
    seats[0].play("toast")
    expect(page.locator("#act")).to_contain_text("Di raises a glass: time to finish?")
    assert page.evaluate("buzzes") == 0
    seats[1].play("interrupt", kind="objection")
    expect(page.locator("#actions button")).to_have_count(2)
    assert page.evaluate("buzzes") == 1
    press(page, "Refuse it")
    status(page).to_contain_text("Waiting for Bo")
    seats[1].play("raise")
    press(page, "Accept it into the tale, and take 3 coins")
    assert page.evaluate("buzzes") == 2
    expect(page.locator("#owed")).to_have_text("with a twist from Bo")
    expect(page.locator("#manuscript .passage").first).to_be_hidden()
    page.get_by_text("The log").click()
    expect(page.locator("#manuscript .passage").first).to_be_visible()

    page.evaluate("document.body.style.removeProperty('--moment')")
    press(page, "Give up this tale")
    press(page, "Take it back")
    page.evaluate("document.body.style.setProperty('--moment', '60ms')")
    press(page, "End with this vow")
    expect(page.locator("#flash")).to_contain_text("Raise a glass to Ada’s tale!")


def test_aloud_each_screen_gives_one_order_from_the_lesson_to_a_twist(guests):
    company = party(guests.server, "munchausen", ("Ada", "Bo", "Cy"), False, first=0)
    ada, bo, cy = map(guests.arrive_as, company)
    screen = guests.arrive(f"/t/{company[0].code}/screen", viewport=TELEVISION)
    press(ada, "show us how to play")
    press(ada, "Skip")
    expect(ada.locator("#actions")).to_contain_text("Say “Come, Baron")
    open_tale(ada, bo)
    press(cy, "But, Baron…")
    expect(cy.locator("#act")).to_contain_text("Cy, say this aloud")
    expect(cy.locator("#actions")).to_have_text("Say your twist aloud.")
    expect(cy.locator("#status")).to_have_css("clip-path", "inset(50%)")
    status(ada).to_have_text("Listen to Cy, and then to Bo.")
    expect(ada.locator(".floor h2")).to_have_text(["Bo", "Cy"])
    press(bo, "Accept it")
    status(bo).to_have_text("Tell your tale aloud.")
    expect(ada.locator("#owed")).to_have_text("with a twist from Cy")
    expect(screen.locator("#owed")).to_have_text("Bo must work in the twist from Cy.")
    press(bo, "Quarrel")
    press(bo, "Ada", exact=True)
    press(bo, "a hedge")
    expect(screen.locator("#flash")).to_contain_text("“Your family tree is a hedge.”")


def test_an_insult_is_a_question_of_its_own_which_teaches_the_duel_and_can_be_let_pass(guests):
    (di, bo, ada), page = assembled(guests, ("Di", "Bo"), telling="spoken")
    ada.play("introduce")
    di.play("propose", subject=SUBJECT)
    bo.play("begin")
    di.play("insult", target=2, about="rank")
    offered = page.locator("#actions button").filter(visible=True)
    expect(offered).to_contain_text(["Let it pass", "The loser is out"])
    expect(offered).to_have_count(2)
    press(page, "Let it pass")
    page.reload()
    expect(offered.first).to_contain_text("But, Baron…")
    page.locator("#company").get_by_role("button", name="Di").click()
    page.get_by_text("Or fight a duel at once").click()
    press(page, "Challenge Di")
    expect(offered).to_contain_text(["beats paper", "beats knife", "beats stone"])


def test_with_real_coins_and_a_phone_each_a_tale_still_takes_two_taps(guests):
    company = party(guests.server, "munchausen", ("Ada", "Bo", "Cy"), False, first=0, coins="real")
    company[0].step("start")
    ada, bo = map(guests.arrive_as, company[:2])
    ada.locator("#subjects button").first.click()
    press(bo, "End with this vow")
    status(bo).to_contain_text("a subject")


def test_to_cut_a_tale_short_deals_the_hosts_subjects_first_and_none_after_the_last(guests):
    ada, bo, cy = company = party(guests.server, "munchausen", ("Ada", "Bo", "Cy"), False, first=0)
    ada.do("bringdeck", text=SUBJECT)
    ada.start()
    begin_tale(company)
    page = guests.arrive_as(cy)
    for _ in range(2):
        too_long(page, "Firmly")
        expect(page.locator("#sheet .offer").first).to_have_text(SUBJECT)
        press(page, "Close", exact=True)
    bo.play("finish")
    for prompter, teller, move in ((bo, cy, "decline"), (cy, ada, "begin")):
        prompter.play("propose", subject="The moon")
        teller.play(move)
    expect(page.locator(".byline")).to_contain_text("Told by Ada")
    too_long(page, "Firmly")
    expect(page.locator("#sheet")).to_contain_text("the vote begins")


def test_the_television_shows_twenty_a_wager_a_duel_and_the_vote(guests):
    names = [f"Noble guest {number}" for number in range(1, 21)]
    seats = guests.server.table("munchausen", names, first=0, telling="spoken")
    screen = guests.arrive(
        f"/t/{seats[0].code}/screen", viewport=TELEVISION, reduced_motion="no-preference"
    )
    for seat in seats:
        seat.play("introduce")
    opener, teller, rival, *_ = seats
    opener.play("propose", subject=SUBJECT)
    teller.play("begin")
    catch_up(screen, opener)
    expect(screen.locator(".bench bdi")).to_have_text(names)
    assert screen.locator(".bench").evaluate_all(ROWS) == [7, 7, 6]
    assert not misfits(screen)
    teller.play("narrate", text="An earlier caption.")
    teller.play("narrate", text="The latest caption.")
    catch_up(screen, opener)
    expect(screen.locator(".recital")).to_have_text(["The latest caption."])
    expect(screen.locator("#stage").get_by_text(SUBJECT).filter(visible=True)).to_have_count(1)

    rival.play("interrupt", kind="wager")
    expect(screen.locator(".floor h2")).to_have_text(names[1:3])
    expect(screen.locator(".dilemma .paper")).to_have_text(
        ["Accept it into the tale, and take 1 coin", "Refuse it and pay a coin"]
    )
    teller.play("raise")
    expect(screen.locator(".flying").first).to_be_attached()
    expect(screen.locator(".dilemma")).to_contain_text("Noble guest 3, choose")
    teller.play("challenge", target=2)
    rival.play("fight")
    teller.play("hand", shape="stone")
    rival.play("hand", shape="knife")
    expect(screen.locator(".clash .count")).to_have_text("123")
    expect(screen.locator(".pips").first).to_have_text("○○")
    expect(screen.locator(".pips").first).to_have_text("●○")
    screen.emulate_media(reduced_motion="reduce")
    rival.play("yield")
    teller.play("finish")

    for prompter, dry in pairwise([teller, *seats[3:], opener]):
        prompter.play("propose", subject="The moon")
        dry.play("decline")
    expect(screen.locator(".tales li")).to_have_text([f"Noble guest 2 {SUBJECT}"])
    opener.play("vote", target=1, text="A fine volcano.")
    expect(screen.locator(".tales .heap")).to_contain_text("20")
    is_in_sight(screen.locator("#act").get_by_text("A fine volcano."))
    for voter in seats[3:]:
        voter.play("vote", target=1)
    is_in_sight(screen.get_by_text("To Noble guest 2!"))


def test_the_houses_tales_are_marked_as_english(guests):
    page = guests.arrive("/quick/munchausen")
    press(page, "Play now")
    page.locator("#subjects button").first.click()
    expect(page.locator(".passage").first).to_have_attribute("lang", "en")


def test_the_guided_game_takes_only_taps(guests):
    page = guests.arrive("/learn/munchausen")
    press(page, "Teach me")
    press(page, "Begin the tale")
    press(page, "a teaspoon")
    expect(page.locator("#coach")).to_contain_text("Concede")
    press(page, "Concede")
    press(page, "the goose held the ladder")
    expect(page.locator("#manuscript")).to_contain_text("To the goose!")
    press(page, "End the tale")
    page.locator("#subjects button").first.click()
    page.locator(".ballot").first.click()
    expect(page.locator("#coach")).to_contain_text("Those are the basics")
    expect(page.locator("#manuscript [lang]")).to_have_count(0)  # its lines are the reader's own
