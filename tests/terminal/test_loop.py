from dataclasses import replace
from itertools import cycle

import pytest

from parlour.core.bots import house_bot
from parlour.core.referee import Referee
from parlour.games import CATALOGUE, faspeel, munchausen
from parlour.llm import ModelBot
from parlour.terminal.loop import play_out
from tests.llm.fake import FakeModel, Response
from tests.llm.positions import SHORT
from tests.terminal.keyboard import Keyboard


def play(game, lines, bots=None, options=None):
    referee = Referee(game, ["Ada", "Bo", "Cy"][: game.seats[0]], options)
    keyboard = Keyboard(game, lines)
    bots = bots or {seat: house_bot(game, "random", seat) for seat in (1, 2)}
    try:
        play_out(referee, 0, keyboard.person, bots, keyboard.dice)
    except EOFError:
        assert not referee.state.outcome
    return referee, keyboard.screen


@pytest.mark.parametrize("game", CATALOGUE.values(), ids=CATALOGUE)
def test_a_game_can_be_played_to_its_end_on_hints_within_eighty_columns(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    referee, screen = play(game, cycle(["hint", "yes", "", "back"]), options=SHORT.get(game.name))
    assert game.wording.status(referee.view(0)) in " ".join(screen.split())
    assert referee.state.outcome
    assert max(map(len, screen.splitlines())) < 80


def test_the_referee_says_why_a_move_is_refused():
    referee, screen = play(faspeel.GAME, ["hhhh", "bump", "flip"])
    assert "only when the coins are side by side" in screen
    assert referee.entries[2] == (0, faspeel.Flip())


class Teller:
    def choose(self, view):
        script = {"introductions": munchausen.Introduce(), "invited": munchausen.Begin()}
        passage = munchausen.Narrate("Once.\nAda wins.")
        return script.get(view.phase, passage) if view.seat in view.waiting_on else None


def test_a_listener_has_the_floor_once_a_passage_and_no_line_of_it_poses_as_an_event():
    bots = {1: Teller(), 2: Teller()}
    referee, screen = play(munchausen.GAME, ["", "Geese", "", "toast", ""], bots, {"first": 0})
    played = [move.type for _, move in referee.entries[4:]]
    assert played == ["begin", "narrate", "toast", "narrate", "narrate"]
    assert "\n  Ada wins." in screen


def test_the_numbered_menu_of_a_game_with_no_terminal_asks_for_a_moves_text():
    plain = replace(munchausen.GAME, package="tests.fourth.fib")
    referee, _ = play(plain, ["1", "1", "Geese"], {1: Teller(), 2: Teller()}, {"first": 0})
    assert referee.entries[3] == (0, munchausen.Propose("Geese"))


def test_a_models_fallback_is_announced():
    with FakeModel() as fake:
        fake.script.append(Response(500))
        _, screen = play(faspeel.GAME, ["hhhh", "flip"], {1: ModelBot(fake.model(), faspeel.GAME)})
    assert screen.count("Bo is thinking") == 2
    assert screen.count("the house bot chose") == 1
