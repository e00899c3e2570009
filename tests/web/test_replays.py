"""What a replay knows beyond its record, and the language that it and a refusal are in."""

import html
import re

import pytest

from parlour import documents
from parlour.core.document import Bar, BarChart, Document, LineChart, Series
from parlour.core.messages import msg
from parlour.locale import Language
from tests.support.servers import Server, eventually
from tests.web.guests import party
from tests.web.scripts import HEADS, REGION

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\nLanguage: de\\n"

msgid "It is late."
msgstr "Es ist spät."

msgid "The numbers behind this chart"
msgstr "Die Zahlen dazu"

msgid "There is no replay at this link."
msgstr "Nichts da."

msgid "That will not do: {cause}."
msgstr "So nicht: {cause}."
"""
# It knows only that catalogue, and the house stands in at once.
ABROAD = """
import pathlib, sys
from parlour import locale
from parlour.cli import main
from parlour.tables import limits

locale.FOLDER = pathlib.Path(sys.argv[sys.argv.index("--db") + 1]).parent
limits.COUNTDOWN["live"] = 0
main()
"""
IN_GERMAN = {"Accept-Language": "de"}


@pytest.fixture(scope="module")
def abroad(tmp_path_factory):
    folder = tmp_path_factory.mktemp("abroad")
    (folder / "de.po").write_text(GERMAN, "utf-8")
    with Server(folder / "parlour.db", program=("-c", ABROAD)) as running:
        yield running


def link_to(server, code):
    return server.http.get(f"/t/{code}/replay/1").headers["location"]


def told(page):
    return html.unescape(re.search(r'id="told".*?>(.*?)</p>', page.text, re.DOTALL)[1])


def test_a_replay_says_which_moves_the_house_made_and_its_record_does_not(abroad):
    ada, bo = party(abroad, "faspeel")
    ada.play(**HEADS)
    ada.do("about", step="countdown", person=bo.id)
    eventually(lambda: ada.table()["seats"][1]["house_moves"])
    ada.play("resign")
    link = link_to(abroad, ada.code)
    steps = [abroad.http.get(link, params={"step": step}) for step in (1, 2)]
    assert ["The house made this move." in told(step) for step in steps] == [False, True]
    assert "by the house" in steps[1].text
    assert abroad.http.get(f"{link}/game.json").json() == ada.watcher.get("/record").json()


def test_a_review_knows_of_advice_and_is_kept_in_its_readers_language(abroad):
    ada, bo = party(abroad, "forsooth", first=0)
    ada.play(**REGION)
    bo.play(**REGION)
    ada.do("aid", name="advice")
    ada.play("guess", coins=REGION["coins"])
    link = link_to(abroad, ada.code)
    uploaded = abroad.http.post("/r", content=abroad.http.get(f"{link}/game.json").content)
    reviews = [abroad.http.get(f"{each}/game.md").text for each in (link, uploaded.json()["url"])]
    assert reviews[0].lower().count("advi") > reviews[1].lower().count("advi")
    for path in ("/review?whole", "/game.html"):
        german, english = (abroad.http.get(link + path, headers=h).text for h in (IN_GERMAN, {}))
        assert '<html lang="de"' in german
        assert "Die Zahlen dazu" in german
        assert "Die Zahlen dazu" not in english


def test_a_game_that_was_called_off_has_a_replay_and_a_chronicle_that_is_harmless(server):
    ada, bo, _ = company = party(server, "munchausen", ("Ada", "Bo", "Cy"), first=0)
    for guest in company:
        guest.play("introduce")
    ada.play("propose", subject="How you were cut short")
    bo.play("begin")
    bo.play("narrate", text="I \x1b[2Jrode \u202ebackwards\u2066.")
    ada.step("call_off")
    link = link_to(server, ada.code)
    assert "called the game off" in told(server.http.get(link, params={"step": 99}))
    assert "I \ufffd\\[2Jrode \ufffdbackwards\ufffd." in server.http.get(f"{link}/game.md").text


def test_pages_are_refused_in_a_players_words_and_programs_in_english(abroad):
    ada, _ = party(abroad, "faspeel", start=False)
    for options, cause in [
        ({"target": 0}, "it must be at least 1"),
        ({"stalemate": 2.5}, "it must be a whole number"),
    ]:
        assert ada.ask("arrange", options=options).json()["detail"] == f"That will not do: {cause}."
    ada.step("start")
    ada.http.headers.update(IN_GERMAN)
    assert ada.http.get("/r/nowhere").json()["detail"] == "Nichts da."
    ada.http.cookies["parlour_language"] = "de"
    with ada.socket(ada.state()["at"]) as line:
        line.say({"id": 1, "move": {"type": "move"}})
        assert line.hear("id")["error"]["detail"].startswith("So nicht: ")
    new = {"game": "faspeel", "name": "Ada", "options": {"target": 0}}
    refusal = ada.http.post("/api/tables", json=new).json()
    assert refusal["code"] == "malformed"
    assert "in `target`, it must be at least 1" in refusal["detail"]


def test_a_documents_numbers_take_its_readers_marks(abroad):
    german = Language("de", abroad.db.with_name("de.po"))
    charts = (
        BarChart("", "", (Bar("Ada", 0.5),)),
        LineChart("", "", "", (Series("Bo", ((0, 1_500),)),)),
    )
    document = german.reword(Document(msg("It is late."), "", charts))
    for printed in (documents.markdown(document, german), documents.html(document, german)):
        assert all(words in printed for words in ("Es ist spät.", "0,5", "1.500"))
