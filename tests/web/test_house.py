"""The house at a table, and what it remembers of a browser's earlier ones."""

from parlour.games.munchausen.bots.plots import plot_of
from tests.support.servers import Server, eventually
from tests.web.guests import Guest


def test_one_browsers_games_repeat_no_plot(server):
    visitor, plots = Guest(server), []

    def opening():
        return next(
            (e["text"] for e in visitor.table()["view"]["log"] if e["type"] == "narrated"), ""
        )

    for _ in range(10):
        visitor.open("/quick/munchausen")
        eventually(lambda: visitor.table()["view"]["phase"] == "prompting")
        visitor.play("propose", subject="Napoleon")
        eventually(opening)
        plots.append(plot_of(opening()).name)
    assert len(set(plots)) == 10


def test_the_television_sends_people_to_their_phones_and_never_the_house(tmp_path):
    with Server(tmp_path / "parlour.db", pace=1_000) as server:
        for first, is_sent in ((0, True), (1, False)):
            ada = Guest(server).open("/new/munchausen", name="Ada")
            for _ in range(2):
                ada.seat.post("/seats", bot="normal").raise_for_status()
            ada.do("arrange", options={"first": first})
            ada.step("start")
            while (table := ada.table())["view"]["phase"] == "introductions":
                ada.step("hurry")
                ada.seat.look(after=table["version"])
            assert table["waiting_on"] == [first]
            assert ("choose a subject for" in ada.page("/screen")) == is_sent
