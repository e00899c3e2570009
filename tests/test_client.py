import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest

import parlour
from parlour.client import Seat
from parlour.games import CATALOGUE, faspeel, forsooth, munchausen
from tests.llm.positions import QUESTION, SHORT
from tests.support.servers import Server
from tests.web.guests import party


class Watched:
    """A house bot that calls `before` with each view. What that returns, if anything, is played."""

    def __init__(self, game, before=lambda view: None):
        self._bot, self._before, self.views = parlour.bot(game, seed=1), before, []

    def choose(self, view):
        self.views.append(view)
        return self._before(view) or self._bot.choose(view)


def started(server, game="faspeel"):
    seat = Seat.host(server.url, game, "Robot", {"first": 0, **SHORT.get(game, {})})
    for _ in range(CATALOGUE[game].seats[0] - 1):
        seat.add_bot("normal")
    seat.start()
    return seat


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """The client's own, on which a pause takes no real time."""
    clock = SimpleNamespace(now=0, monotonic=lambda: time.monotonic() + clock.now)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    monkeypatch.setattr("parlour.client.time", clock)
    return clock


@pytest.mark.parametrize("game", CATALOGUE)
def test_a_bot_plays_a_whole_game_from_typed_views(server, game):
    seat, bot = started(server, game), Watched(game)
    assert seat.play(bot) == parlour.load(seat.record()).outcome
    assert {type(view) for view in bot.views} == {CATALOGUE[game].view_type}


def with_novelties(data):
    """A reply as a later server might send it: with new fields, options, moves and events."""
    if isinstance(data, list):
        return [with_novelties(item) for item in data]
    if not isinstance(data, dict):
        return data
    later = {
        key: each if key == "disclosed" else with_novelties(each) for key, each in data.items()
    }
    if "log" in data:
        later["log"].insert(0, {"type": "thunder", "seat": 0})
        later["legal_moves"] += [{"type": "shrug"}, {"type": "wink", "eye": "left"}]
    return {**later, "novelty": [1]}


@pytest.fixture
def later_server(server, monkeypatch):
    request = httpx.Client.request

    def request_of_a_later_server(client, method, url, **arguments):
        response = request(client, method, url, **arguments)
        return httpx.Response(response.status_code, json=with_novelties(response.json()))

    monkeypatch.setattr(httpx.Client, "request", request_of_a_later_server)
    return server


@pytest.mark.parametrize("game", CATALOGUE)
def test_what_a_later_server_adds_is_passed_over(game):
    match = parlour.new(game, ["Ada", "Bo", "Cy"][: CATALOGUE[game].seats[0]], SHORT.get(game), 1)
    bot = parlour.bot(game, seed=1)
    for _ in range(60):
        view = match.view(seat := (*match.waiting_on, 0)[0])
        assert CATALOGUE[game].read_view(with_novelties(parlour.to_json(view))) == view
        if view.outcome:
            break
        match.play(seat, bot.choose(view))


def test_a_later_server_is_played_on_though_a_rematch_hides_the_end(later_server):
    host = Seat.host(later_server.url, "faspeel", "Ada")
    guest = Seat.join(host.link, "Bo")
    host.start()

    def resign_and_start_again(view):
        guest.play(Watched("faspeel", lambda view: faspeel.Resign()))
        host.start()

    assert host.play(Watched("faspeel", resign_and_start_again)).winners == (0,)


def test_a_game_that_this_release_cannot_follow_says_to_upgrade():
    view = parlour.to_json(parlour.new("faspeel", ["Ada", "Bo"]).view(0))
    with pytest.raises(parlour.InvalidInput, match="needs a newer Parlour"):
        faspeel.GAME.read_view({**view, "phase": "auction"})


def test_answers_take_the_same_time_however_long_the_bot_thinks(server, clock, monkeypatch):
    seat, request = Seat.host(server.url, "forsooth", "Robot"), httpx.Client.request
    asker = Seat.join(seat.link, "Bo")
    seat.start()
    thoughts, asked_at, took = iter([0, 0.7, 3, 0]), [], []

    def never_guess(view):
        return QUESTION if view.phase == "turn" else None

    def think(view):
        if len(took) == 4:
            return forsooth.Resign()
        if view.phase == "answer":
            asked_at.append(clock.now)
            clock.sleep(next(thoughts))
        return never_guess(view)

    def timed(client, method, url, **arguments):
        if url.endswith("/moves") and len(took) < len(asked_at):
            took.append(clock.now - asked_at[-1])
        return request(client, method, url, **arguments)

    clock.monotonic = lambda: clock.now
    monkeypatch.setattr(httpx.Client, "request", timed)
    with ThreadPoolExecutor() as pool:
        pool.submit(asker.play, Watched("forsooth", never_guess))
        seat.play(Watched("forsooth", think))
    assert took == pytest.approx([1, 1, 4, 4])


def test_two_clients_wait_in_the_lobby_and_play_a_rematch(server):
    host = Seat.host(server.url, "faspeel", "Ada", {"target": 1})
    guest = Seat.join(host.link, "Bo")
    with ThreadPoolExecutor() as pool:
        for _ in range(2):
            waiting = pool.submit(guest.play, Watched("faspeel"))
            host.start()
            assert host.play(Watched("faspeel")) == waiting.result()


def test_a_game_that_is_called_off_ends_the_wait(server):
    (host,) = party(server, "faspeel", ["Ada"], start=False)
    guest = Seat.join(f"{server.url}/t/{host.code}", "Bo")
    host.step("start")

    def call_off(view):
        host.step("call_off")

    with pytest.raises(parlour.ParlourError, match="called the game off"):
        guest.play(Watched("faspeel", call_off))


def test_a_listener_is_offered_the_floor_once_a_passage(server, monkeypatch):
    teller = Seat.host(server.url, "munchausen", "Ada", {"first": 2})
    listener, prompter = Seat.join(teller.link, "Bo"), Seat.join(teller.link, "Cy")
    teller.start()
    script = [
        (teller, munchausen.Introduce()),
        (prompter, munchausen.Introduce()),
        (prompter, munchausen.Propose("Geese")),
        (teller, munchausen.Begin()),
        (teller, munchausen.Narrate("Once.")),
        (prompter, munchausen.Interrupt("wager", "Twice.")),
        (teller, munchausen.Concede()),
        (teller, munchausen.Narrate("Twice.")),
        (prompter, munchausen.Toast()),
    ]
    request, offers = httpx.Client.request, []

    def one_move_before_each_poll(client, method, url, **arguments):
        if "?after=" in url:
            if not script:
                raise EOFError
            seat, move = script.pop(0)
            httpx.post(
                url.partition("?")[0] + "/moves",
                json={"id": len(script), "move": parlour.to_json(move)},
                headers={"Authorization": f"Bearer {seat.token}"},
            ).raise_for_status()
        return request(client, method, url, **arguments)

    class Silent:
        def choose(self, view):
            if view.phase == "introductions":
                return munchausen.Introduce()
            return offers.append(view.tale.passages)

    monkeypatch.setattr(httpx.Client, "request", one_move_before_each_poll)
    with pytest.raises(EOFError):
        listener.play(Silent())
    assert offers == [0, 1, 2]


def test_a_move_whose_reply_is_lost_is_played_once(server, monkeypatch):
    seat, request, ids = started(server), httpx.Client.request, []

    def losing_every_first_reply(client, method, url, **arguments):
        response = request(client, method, url, **arguments)
        if url.endswith("/moves"):
            ids.append(arguments["json"]["id"])
            assert response.is_success
            if ids.count(ids[-1]) == 1:
                raise httpx.ReadError("lost")
        return response

    monkeypatch.setattr(httpx.Client, "request", losing_every_first_reply)
    seat.play(Watched("faspeel"))
    assert len(ids) == 2 * sum(line["seat"] == 0 for line in seat.record()["moves"])


def test_play_outlasts_a_restart_of_the_server_if_it_has_the_patience(tmp_path):
    with Server(tmp_path / "parlour.db") as server, ThreadPoolExecutor() as pool:
        seat, restarts = started(server), []

        def restart_once(view):
            if view.phase == "turn" and not restarts:
                server.kill()
                restarts.append(pool.submit(server.start))

        assert seat.play(Watched("faspeel", restart_once)).reason == "target"
        assert len(restarts) == 1
    seat.patience = 0.2
    with pytest.raises(parlour.ParlourError, match="Cannot reach"):
        seat.play(Watched("faspeel"))


def test_a_move_that_the_table_has_overtaken_is_dropped(server):
    host = Seat.host(server.url, "faspeel", "Ada")
    guest = Seat.join(host.link, "Bo")
    host.start()

    def resign_meanwhile(view):
        guest.play(Watched("faspeel", lambda view: faspeel.Resign()))

    assert host.play(Watched("faspeel", resign_meanwhile)).winners == (0,)


def test_an_illegal_move_is_raised_and_the_seat_can_be_taken_up_again(server):
    seat = started(server)
    with pytest.raises(parlour.IllegalMove, match="set up first"):
        seat.play(Watched("faspeel", lambda view: faspeel.Bump()))
    assert Seat(seat.link, seat.token).play(Watched("faspeel")).reason == "target"


def test_refusals_name_their_cause(server):
    with pytest.raises(parlour.InvalidInput, match="no game called"):
        Seat.host(server.url, "chess", "Ada")
    with pytest.raises(parlour.InvalidInput, match="ends in /t/CODE"):
        Seat.join(server.url, "Ada")
    with pytest.raises(parlour.InvalidInput, match="not an address"):
        Seat.host("parlour", "faspeel", "Ada")
    with pytest.raises(parlour.IllegalMove) as refused:
        Seat.join(Seat.host(server.url, "faspeel", "Ada").link, "Ada")
    assert refused.value.code == "name_taken"
    seat = started(server)
    with pytest.raises(parlour.ParlourError, match=r"token|seat"):
        Seat(seat.link, "wrong").play(Watched("faspeel"))
