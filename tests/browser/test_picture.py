"""The picture that ends an evening of Baron Munchausen."""

from base64 import b64encode
from itertools import pairwise

from playwright.sync_api import expect

from tests.support.browsers import press
from tests.web.guests import party
from tests.web.scripts import begin_tale

# Notes all that is written on a canvas, and whether it lies within it.
WRITTEN = """() => {
  window.written = [];
  const { fillText } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.fillText = function (words, x, y, width) {
    const end = this.getTransform().transformPoint({ x: x + width, y });
    written.push(end.x < this.canvas.width && end.y < this.canvas.height ? words : "OUTSIDE");
    fillText.call(this, words, x, y, width);
  };
}"""
# Chromium on Linux has no share sheet, so this stands in for a phone's.
SHARE_SHEET = """() => Object.assign(navigator, {
  canShare: ({ files }) => files.length > 0,
  share: async ({ files: [file] }) => {
    const reader = new FileReader();
    reader.onload = () => (window.shared = reader.result);
    reader.readAsDataURL(file);
  },
}) && null"""
LINE = (
    "I posted the <b>whole house</b>, volcano and all, and asked for the wrapping back by return."
)
LATE_LINE = "火山は、返す頃にはすっかり私の料理人になついておりました。まことに困ったことです。"


def note(form, line):
    form.get_by_label("Its best line").fill(line)
    form.get_by_role("button", name="Keep it").click()


def saved(page):
    expect(page.locator("#keep-picture[href]")).to_be_attached()
    with page.expect_download() as download:
        page.locator("#keep-picture").click()
    return download.value.path().read_bytes()


def test_noted_lines_reach_the_picture_and_the_chronicle(guests):
    (bo, cy, ada), (page,) = guests.mixed_table("munchausen", "Bo", "Cy", "Ada", telling="spoken")
    bo.post("/start").raise_for_status()
    for seat in (bo, cy, ada):
        seat.play("introduce")
    for prompter, teller, subject in (
        (bo, cy, "A volcano"),
        (cy, ada, "A whale"),
        (ada, bo, "Tea"),
    ):
        prompter.play("propose", subject=subject)
        teller.play("begin")
        teller.play("finish")
        if teller is cy:
            press(page, "Note the best line")
            note(page.locator("#sheet"), LINE)
            expect(page.locator("#sheet")).to_be_hidden()
    for voter, target in ((bo, 1), (cy, 0), (ada, 1)):
        voter.play("vote", target=target)
    page.get_by_role("link", name="Read the chronicle").click()
    assert saved(page).startswith(b"\x89PNG")

    page.go_back()
    first = saved(page)
    page.evaluate(WRITTEN)
    page.locator("#line-drawer summary").click()
    with page.expect_event("response", lambda response: response.url.startswith("blob:")):
        note(page.locator("#line-drawer"), LATE_LINE)
    assert (second := saved(page)) != first
    page.evaluate(SHARE_SHEET)
    page.locator("#keep-picture").click()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared == f"data:image/png;base64,{b64encode(second).decode()}"
    written = "".join("".join(page.evaluate("written")).split())
    assert sorted(written) == sorted("".join(page.locator("#souvenir").text_content().split()))
    for words in ("To Cy!", "A whale", "Misunderstood Genius", LINE, LATE_LINE):
        assert words.replace(" ", "") in written

    page.get_by_role("link", name="Read the chronicle").click()
    expect(page.locator(".document table").first).to_contain_text(LATE_LINE)


def test_a_tie_of_three_fills_the_television_with_the_tales(guests):
    seats = guests.server.table("munchausen", ("Ada", "Bo", "Cy"), first=0, telling="spoken")
    screen = guests.arrive(f"/t/{seats[0].code}/screen")
    for seat in seats:
        seat.play("introduce")
    for prompter, teller in pairwise([*seats, seats[0]]):
        prompter.play("propose", subject="Tea")
        teller.play("begin")
        teller.play("finish")
    for voter, target in zip(seats, (1, 2, 0), strict=True):
        voter.play("vote", target=target)
    expect(screen.locator(".bidding")).to_contain_text("The end")
    expect(screen.locator(".tales li")).to_have_text(["Bo Tea 5", "Cy Tea 5", "Ada Tea 5"])


def test_the_picture_says_why_a_noble_has_no_tale(guests):
    ada, bo, cy = company = party(guests.server, "munchausen", ("Ada", "Bo", "Cy"), first=0)
    begin_tale(company)
    for target, loser in ((0, ada), (2, cy)):
        bo.seat.play("challenge", target=target)
        loser.seat.play("fight")
        loser.seat.play("yield")
    rows = guests.arrive_as(bo).locator("#souvenir .nobles li")
    expect(rows.filter(has_text="Fell in a duel").locator("b")).to_have_text(["Ada", "Cy"])
