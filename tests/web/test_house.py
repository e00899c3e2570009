"""What the house remembers of a browser's earlier tables."""

from parlour.games.munchausen.bots.plots import plot_of
from tests.support.servers import eventually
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
