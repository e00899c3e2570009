"""The Python contract, and what it says to bad input."""

import json
import random
import subprocess
import sys
from types import MappingProxyType

import numpy as np
import pytest

import parlour
from parlour import IllegalMove, InvalidInput
from parlour.games import faspeel, forsooth, munchausen

PAIR, TRIO = ["Ada", "Bo"], ["Ada", "Bo", "Cy"]
SETUP = {"type": "setup", "show": "heads", "cover": "heads", "side": "tails", "secret": "heads"}
ASK = {"type": "ask_wealth", "to": "river", "place": "river", "comparison": "less", "cents": 5}
HUGE = 10**5000


def cause(call, *arguments):
    with pytest.raises(InvalidInput) as caught:
        call(*arguments)
    message = str(caught.value)
    assert message.isprintable()
    assert len(message) < 400
    return message


def malformed(game, move):
    match = parlour.new(game, TRIO if game == "munchausen" else PAIR)
    before = match.record(), match.view(0)
    message = cause(match.play, 0, move)
    assert (match.record(), match.view(0)) == before
    return message


def by_position(cases):
    """Cases numbered by place, since some are too large or too broken to name a test."""
    return [pytest.param(*case, id=str(number)) for number, case in enumerate(cases)]


def test_a_typed_move_and_its_json_form_are_the_same_move():
    typed, plain = parlour.new("faspeel", PAIR), parlour.new("faspeel", PAIR)
    typed.play(0, faspeel.Setup("heads", "heads", "tails", "heads"))
    plain.play(0, SETUP)
    assert typed.view(0) == plain.view(0)
    assert typed.record()["moves"] == plain.record()["moves"] == [{"seat": 0, "move": SETUP}]


def test_malformed_and_illegal_are_different_errors_of_one_family():
    match = parlour.new("faspeel", PAIR)
    with pytest.raises(parlour.ParlourError, match="must set up first") as illegal:
        match.play(0, {"type": "move", "to": "ne"})
    with pytest.raises(parlour.ParlourError, match="choose ne, nw, se or sw") as invalid:
        match.play(0, {"type": "move", "to": "north"})
    assert (illegal.type, invalid.type) == (IllegalMove, InvalidInput)
    assert not issubclass(IllegalMove, InvalidInput)
    assert not issubclass(InvalidInput, IllegalMove)


def test_after_the_end_a_move_is_illegal_and_nonsense_is_still_malformed():
    match = parlour.new("faspeel", PAIR)
    match.play(0, {"type": "resign"})
    with pytest.raises(IllegalMove, match="The game is over"):
        match.play(1, SETUP)
    cause(match.play, 1, {"type": "gloat"})
    assert parlour.to_json(match.outcome) == {
        "winners": [1],
        "scores": [0, 0],
        "reason": "resigned",
    }


@pytest.mark.parametrize(
    ("game", "move", "words"),
    by_position([
        ("faspeel", None, "it must be an object, not null"),
        ("faspeel", "flip", "it must be an object, not text"),
        ("faspeel", {}, "`type` is missing"),
        ("faspeel", {"type": "Flip"}, "choose setup, move, flip"),
        ("faspeel", {"type": ["flip"]}, "in `type`, it must be text, not a list"),
        ("faspeel", {"type": "move"}, "`to` is missing"),
        ("faspeel", {"type": "flip", "twice": True}, "no such thing as `twice`"),
        ("faspeel", {"type": "flip", "a\nb\x1b[2J": 1}, "no such thing as"),
        ("faspeel", {"type": "flip", "x" * 9999: 1}, "no such thing as"),
        ("faspeel", {"type": "x" * 9999}, "is not allowed; choose setup"),
        ("faspeel", {"type": "flip", 1: 2}, "must be text"),
        ("forsooth", ASK | {"cents": True}, "in `cents`, it must be a whole number"),
        ("forsooth", ASK | {"cents": 5.0}, "in `cents`, it must be a whole number"),
        ("forsooth", ASK | {"cents": HUGE}, "in `cents`, it must be at most 40"),
        ("forsooth", ASK | {"cents": -HUGE}, "in `cents`, it must be at least 1"),
        ("forsooth", {"type": "answer", "yes": 1}, "in `yes`, it must be true or false"),
        ("forsooth", {"type": "guess", "coins": forsooth.Coins([], 2, 3, 4)}, "in `coins"),
        ("munchausen", {"type": "vote", "target": True}, "in `target`"),
        ("munchausen", {"type": "introduce", "age": HUGE}, "in `age`, it must be at most"),
        ("munchausen", {"type": "introduce", "titles": "Baron"}, "must be a list, not text"),
        ("munchausen", {"type": "introduce", "titles": ["Duke"] * 41}, "at most 40 entries"),
        ("munchausen", {"type": "introduce", "name": "x" * 201}, "at most 200 characters"),
        ("munchausen", {"type": "introduce", "name": "A\0B"}, "NUL"),
        ("munchausen", {"type": "introduce", "titles": ["\ud83c"]}, "half of a Unicode character"),
        ("munchausen", {"type": "introduce", "\udc00": 1}, "half of a Unicode character"),
        ("munchausen", MappingProxyType({"type": "introduce", "name": "\ud83c"}), "half of a"),
    ]),
)  # fmt: skip
def test_a_malformed_move_is_told_its_fault(game, move, words):
    assert words in malformed(game, move)


@pytest.mark.parametrize(
    ("game", "move"),
    by_position([
        ("faspeel", faspeel.Step("north")),
        ("faspeel", faspeel.Step(["ne"])),
        ("faspeel", faspeel.Flip),
        ("faspeel", forsooth.Answer(True)),
        ("forsooth", forsooth.AskWealth("river", "river", "less", 41)),
        ("forsooth", forsooth.Guess(None)),
        ("munchausen", munchausen.Introduce(age=-1)),
        ("munchausen", munchausen.Introduce(age=True)),
        ("munchausen", munchausen.Introduce(age=HUGE)),
        ("munchausen", munchausen.Introduce(name=object())),
        ("munchausen", munchausen.Introduce(name=b"Ada")),
        ("munchausen", munchausen.Introduce(name="\ud83c")),
        ("munchausen", munchausen.Introduce(name="A\0B")),
    ]),
)  # fmt: skip
def test_a_typed_move_is_checked_like_any_other(game, move):
    assert "malformed" in malformed(game, move)


def test_a_move_that_contains_itself_is_malformed():
    move = {"type": "introduce", "titles": []}
    move["titles"].append(move)
    assert "nested" in malformed("munchausen", move)


def test_a_listed_template_is_malformed_until_it_is_filled():
    match = parlour.new("munchausen", TRIO)
    for seat in range(3):
        match.play(seat, munchausen.Introduce())
    (template,) = match.legal_moves(0)
    assert "`subject` is missing" in cause(match.play, 0, template)
    match.play(0, parlour.to_json(template) | {"subject": "表裏 🎲"})
    assert match.view(1).tale.subject == "表裏 🎲"


@pytest.mark.parametrize("seat", [-1, 2, True, 0.0, "0", [0], pytest.param(HUGE, id="huge")])
def test_a_seat_is_one_of_the_tables_numbers(seat):
    match = parlour.new("faspeel", PAIR)
    for call in (match.view, match.legal_moves, lambda seat: match.play(seat, SETUP)):
        assert "the seats are 0 to 1" in cause(call, seat)


def test_a_watcher_and_chance_cannot_be_played_for():
    assert "no seat None" in cause(parlour.new("faspeel", PAIR).play, None, SETUP)


def test_numpys_integers_serve_as_seats_and_seeds():
    match = parlour.new("faspeel", PAIR, seed=np.int64(1))
    match.play(np.int64(1), SETUP)
    assert json.dumps(match.record()["moves"][0]["seat"]) == "1"


@pytest.mark.parametrize(
    ("arguments", "words"),
    by_position([
        (("chess", PAIR), "no game called 'chess'; choose forsooth, faspeel"),
        ((["faspeel"], PAIR), "no game called"),
        (("faspeel", TRIO), "Faspeel is for 2 players, not 3"),
        (("faspeel", "AB"), "must be a list, not text"),
        (("faspeel", {"Ada", "Bo"}), "a set has no order"),
        (("faspeel", ["Ada", 2]), "in entry 2, it must be text"),
        (("faspeel", ["Ada", " "]), "Every player needs a name"),
        (("faspeel", ["Ada", "B\0"]), "NUL"),
        (("faspeel", PAIR, {"goal": 5}), "no such thing as `goal`; choose mode, first, target"),
        (("faspeel", PAIR, {"target": True}), "in `target`, it must be a whole number"),
        (("faspeel", PAIR, {"target": "5"}), "in `target`, it must be a whole number, not text"),
        (("faspeel", PAIR, {"stalemate": HUGE}), "in `stalemate`, it must be at most"),
        (("faspeel", PAIR, []), "must be an object, not a list"),
        (("faspeel", PAIR, None, "lucky"), "A seed is a whole number"),
        (("munchausen", TRIO, {"tale_minutes": 0.0}), "it must be more than 0"),
        (("munchausen", TRIO, {"tale_minutes": float("inf")}), "it must be at most"),
    ]),
)  # fmt: skip
def test_a_match_that_cannot_be_made_is_told_why(arguments, words):
    assert words in cause(parlour.new, *arguments)


def test_an_unknown_bot_is_told_the_levels():
    assert "choose random" in cause(parlour.bot, "faspeel", "grandmaster")


def test_what_a_caller_holds_is_not_shared_with_the_match():
    players, titles = list(TRIO), ["Duke"]
    match = parlour.new("munchausen", players)
    match.play(0, munchausen.Introduce(titles=titles))
    before = json.dumps([match.record(), parlour.to_json(match.view(0))])
    for held in (players, titles, match.record()["moves"], match.record()["players"]):
        held.clear()
    assert json.dumps([match.record(), parlour.to_json(match.view(0))]) == before


def test_to_json_gives_plain_data_or_says_that_there_is_none():
    match = parlour.new("forsooth", PAIR)
    data = parlour.to_json(match.view(0))
    assert json.loads(json.dumps(data)) == data
    assert data["legal_moves"] == [{"type": "setup"}, {"type": "resign"}]
    assert "no JSON form" in cause(parlour.to_json, match)


def test_unseeded_matches_and_bots_leave_the_global_random_alone():
    before = random.getstate()
    match, bot = parlour.new("faspeel", PAIR), parlour.bot("faspeel", "random")
    while match.waiting_on:
        match.play(match.waiting_on[0], bot.choose(match.view(match.waiting_on[0])))
    assert random.getstate() == before


def test_importing_parlour_loads_no_library_but_msgspec():
    program = "import sys; old = {*sys.modules}; import parlour; print(*{*sys.modules} - old)"
    printed = subprocess.check_output([sys.executable, "-c", program], encoding="utf-8")
    packages = {name.partition(".")[0] for name in printed.split()}
    assert packages - sys.stdlib_module_names - {"typing_extensions"} == {"parlour", "msgspec"}
    assert not packages & {"sqlite3", "asyncio", "http"}
