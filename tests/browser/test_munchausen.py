"""Baron Munchausen on a phone and on a television. Ada has the browser, and the last seat."""

from itertools import pairwise

from playwright.sync_api import expect

from tests.support.browsers import catch_up, confirm, press, status
from tests.support.screens import misfits

SUBJECT = "How you returned a borrowed volcano"
PASSAGE = "I had borrowed it for one evening only, to warm a ballroom, and one forgets. " * 4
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


def test_a_title_shows_its_rank_and_a_character_lasts_to_the_next_game(guests):
    seats, page = assembled(guests, ("Di", "Bo"))
    expect(page.get_by_label("Estates held")).to_be_hidden()
    page.locator("#character-title").select_option(label="Duke (rank 10)")
    page.get_by_text("Lands, age").click()
    page.get_by_label("Of (a place)").fill("York")
    page.get_by_label("Titles of your own").fill("Grand Duchess")
    press(page, "Introduce me")
    announced = "Ada is announced: Duke of York, and Grand Duchess besides."
    expect(page.locator("#manuscript")).to_contain_text(announced)
    for prompter, teller in zip(seats, [*seats[1:], seats[0]], strict=True):
        prompter.play("propose", subject=SUBJECT)
        teller.play("decline")
    seats[0].post("/start").raise_for_status()
    expect(page.locator("#character-title")).to_have_value("Duke")
    press(page, "Introduce me")
    expect(page.locator("#manuscript")).to_contain_text(announced)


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
    is_in_sight(page.locator("#to-answer"))
    expect(page.locator(".margin q")).to_have_css("direction", "rtl")
    expect(page.locator(".margin")).to_contain_text("\u2068محمد\u2069 stakes a coin")
    press(page, "Concede")

    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_text("A companion, a dry throat").click()
    press(page, "Plead a dry throat")
    assert ada.look()["view"]["phase"] == "telling"
    confirm(page)
    status(page).to_contain_text("a subject")
    ada.play("propose", subject=SUBJECT)
    di.play("decline")
    for voter, target in ((di, 1), (bo, 2), (cy, 1)):
        voter.play("vote", target=target)
    is_in_sight(page.locator(".ballot").first)
    assert page.locator("#manuscript").bounding_box()["height"] > 150
    for name in page.locator(".noble .called").all():
        is_in_sight(name)


def test_a_listener_is_warned_of_ruin_and_keeps_whom_they_chose_to_insult(guests):
    (di, bo, cy, ada), page = assembled(guests, purse=1)
    ada.play("introduce")
    di.play("propose", subject=SUBJECT)
    bo.play("begin")
    expect(page.locator("#going-broke")).to_be_visible()
    costly = page.locator("#actions [data-costly]")
    expect(costly).to_have_text(["Wager, and stake 1", "Object, and stake 1"])
    page.get_by_text("Cut it short, or pick a quarrel").click()
    page.get_by_label("Whom to insult").select_option(label="Cy")
    cy.play("interrupt", kind="wager", text="Wolves.")
    expect(costly.first).to_be_disabled()
    bo.play("concede")
    press(page, "Insult", exact=True)
    expect(page.locator("#manuscript")).to_contain_text("Ada insults Cy’s honesty.")


def test_someone_telling_aloud_is_helped_when_stuck_and_reminded_of_their_debts(guests):
    seats, page = assembled(guests, ("Di", "Bo"), telling="spoken")
    adas_turn(seats)
    press(page, "I’m stuck")
    expect(page.locator("#words [lang=en]")).not_to_be_empty()
    seats[1].play("interrupt", kind="objection")
    press(page, "Concede")
    page.get_by_label("Build in: Bo’s objection").check()
    expect(page.locator("#vow")).to_be_visible()
    press(page, "End the tale")
    expect(page.locator("#matter")).to_contain_text("Raise a glass to Ada’s tale!")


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
    teller.play("narrate", text="An earlier caption.")
    teller.play("narrate", text="The latest caption.")
    catch_up(screen, opener)
    expect(screen.locator(".passage:visible")).to_have_text(["The latest caption."])
    expect(screen.locator("#stage").get_by_text(SUBJECT).filter(visible=True)).to_have_count(1)
    expect(screen.locator(".noble .called bdi")).to_have_text(names)
    assert not misfits(screen)

    rival.play("interrupt", kind="wager")
    expect(screen.locator(".flying").first).to_be_attached()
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
    opener.play("vote", target=1, text="A fine volcano.")
    expect(screen.locator(".bounties b")).to_have_text("20")
    is_in_sight(screen.locator("#manuscript").get_by_text("A fine volcano."))
    for voter in seats[3:]:
        voter.play("vote", target=1)
    is_in_sight(screen.get_by_text("To Noble guest 2!"))


def test_the_houses_tales_are_marked_as_english(guests):
    page = guests.arrive("/learn/munchausen")
    press(page, "Play now")
    page.locator("#subjects button").first.click()
    expect(page.locator(".passage").first).to_have_attribute("lang", "en")


def test_the_guided_game_takes_only_taps(guests):
    page = guests.arrive("/learn/munchausen")
    page.locator(
        "[action$='/guided/munchausen'] button, [formaction$='/guided/munchausen']"
    ).click()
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
