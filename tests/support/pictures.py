"""The README's pictures. `scripts/screenshots` runs this."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect

from tests.support import tours
from tests.support.browsers import AT_REST, HOST, Guests, chromium, path_of, press, status
from tests.support.servers import server_at

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
FRAME = "width: 360px; border: 7px solid #120a04; border-radius: 22px"


def forsooth(guests):
    page = guests.arrive("/quick/forsooth")
    page.get_by_label("Your name").fill("Ada")
    press(page, "Play now")
    for asked in range(1, 5):
        page.wait_for_function(AT_REST)
        with page.expect_response("**/do"):
            press(page, "Advise me")
        press(page, "Ask the question")
        page.locator("#do-answer-1").click()
        expect(page.locator(".far .said li")).to_have_count(asked)
    tours.forsooth.place(page, "quarter", "river")
    tours.forsooth.word(page, "valley", "by the river", "more than")
    return page


def faspeel(guests):
    ada, bo = guests.table("faspeel", "Ada", "Bo")
    tours.faspeel.set_up_faspeel(ada, secret="tails")
    tours.faspeel.set_up_faspeel(bo)
    for secret in ("tails", "heads", "tails"):
        ada.locator("#cross .step").first.click()
        press(bo, "Pretend to change")
        ada.locator("#bump").click()
        status(bo).to_contain_text("Bumped!")
        tours.forsooth.choose(bo, secret=secret, side=secret)
        press(bo, "Set my message")
        bo.locator("#flip").click()
    ada.locator("#cross .step").first.click()
    bo.locator("#flip").click()
    status(ada).to_contain_text("bump")
    return ada


def munchausen(guests):
    """Bo's phone as he weighs a wager."""
    return next(page for moment, page in tours.munchausen.munchausen(guests) if moment == "wager")


def picture_of(page, **settings):
    """As someone who has dismissed the hints would see it, once nothing is moving."""
    page.evaluate("document.querySelectorAll('[data-dismiss]').forEach((each) => each.click())")
    page.evaluate("document.activeElement.blur()")
    expect(page.locator("#flash > *, #chatter > *")).to_have_count(0)
    page.evaluate("document.fonts.ready")
    return page.screenshot(**settings)


def main():
    FOLDER.mkdir(exist_ok=True)
    with (
        TemporaryDirectory() as folder,
        server_at(HOST, Path(folder, "parlour.db")) as server,
        chromium() as browser,
        Guests(browser, server.public_url, device_scale_factor=1.5) as guests,
    ):
        phones = [picture_of(scene(guests)) for scene in (forsooth, faspeel)]
        phones.append(picture_of(teller := munchausen(guests)))
        screen = guests.arrive(f"{path_of(teller)}/screen", viewport={"width": 1280, "height": 720})
        picture_of(screen, path=FOLDER / "television.jpg", quality=80, scale="css")
        sheet = guests.arrive(viewport={"width": 1220, "height": 762})
        sheet.goto("about:blank")
        images = "".join(
            f'<img style="{FRAME}" src="data:image/png;base64,{b64encode(phone).decode()}">'
            for phone in phones
        )
        sheet.set_content(
            f'<body style="display: flex; gap: 25px; margin: 24px; background: #3a2412">{images}'
        )
        sheet.screenshot(path=FOLDER / "phones.jpg", quality=80)


if __name__ == "__main__":
    main()
