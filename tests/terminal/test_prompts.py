import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import parlour
from parlour.games import faspeel as fa
from parlour.games import find
from parlour.games import forsooth as fo
from parlour.games import munchausen as mu
from parlour.games.munchausen.text.deck import BUILT_IN
from tests.llm.positions import COINS, faspeel_turn, forsooth_question, tale
from tests.terminal.keyboard import Keyboard, screen, typed

HOMES = ("queen", "tax_collector", "king")  # the tax collector is asked


def after(match, *moves):
    for seat, move in moves:
        match.play(seat, move)
    return match


def prompting():
    match = parlour.new("munchausen", ["Ada", "Bo", "Cy"], {"first": 0})
    return after(match, *((seat, mu.Introduce()) for seat in range(3)))


def voting():
    match = tale(players=("Ada", "Hard Ambrose", "Hard Beatrix"))
    for teller in (1, 2, 0):
        if teller != 1:
            after(match, ((teller - 1) % 3, mu.Propose("Geese")), (teller, mu.Begin()))
        after(match, (teller, mu.Narrate("Once.")), (teller, mu.Finish()))
    return match


def turn():
    return after(forsooth_question(HOMES), (1, fo.Answer(False)))


VIEWS = {
    "hiding": parlour.new("forsooth", ["Ada", "Bo"]).view(0),
    "asking": turn().view(1),
    "forced": forsooth_question(HOMES).view(1),
    "king": forsooth_question(("queen", "king", "tax_collector")).view(1),
    "disclosing": after(turn(), (1, fo.Guess(fo.Coins(*["river"] * 4)))).view(1),
    "laying": parlour.new("faspeel", ["Ada", "Bo"]).view(0),
    "away": faspeel_turn().view(0),
    "near": after(faspeel_turn(), (0, fa.Step("ne"))).view(1),
    "arriving": parlour.new("munchausen", ["Ada", "Bo", "Cy"]).view(0),
    "prompting": prompting().view(0),
    "telling": tale("Once.").view(1),
    "listening": tale("Once.").view(2),
    "wagering": after(tale("Once."), (2, mu.Interrupt("wager", "Twice."))).view(1),
    "duelling": after(tale(), (0, mu.Challenge(2)), (2, mu.Fight())).view(0),
    "voting": voting().view(0),
}
HIDDEN = fo.Setup(fo.Homes(*HOMES), COINS)
HOME = fo.AskHome("valley", "queen", "river")


@pytest.mark.parametrize(
    ("position", "lines", "move"),
    [
        ("hiding", "r m v|r r v m", HIDDEN),
        ("hiding", "Queen mountain, king river, tax collector valley|r r v|help|r r v m", HIDDEN),
        ("asking", "v q r", HOME),
        ("asking", "Ask the person in the valley: does the quen live by the river?", HOME),
        ("asking", "does the queen live by the river|valley", HOME),
        ("asking", "m v>10", fo.AskWealth("mountain", "valley", "greater", 10)),
        ("asking", "m v at least 10 cents", fo.AskWealth("mountain", "valley", "greater", 9)),
        ("asking", "m v <= 10", fo.AskWealth("mountain", "valley", "less", 11)),
        ("asking", "guess|back|guess r r v m", fo.Guess(COINS)),
        ("asking", "guess quarter and dime river, nickel valley, penny m", fo.Guess(COINS)),
        ("asking", "guess river: quarter dime; mountain: penny; valley: nickel", fo.Guess(COINS)),
        ("asking", "resign|no|resign|yes", fo.Resign()),
        ("forced", "", fo.Answer(False)),
        ("king", "|Y", fo.Answer(True)),
        ("disclosing", "the tax collector", fo.Disclose("tax_collector")),
        ("laying", "HTht", fa.Setup("heads", "tails", "heads", "tails")),
        ("away", "move north-east", fa.Step("ne")),
        ("away", "s", fa.Step("sw")),
        ("away", "move|right", fa.Step("ne")),
        ("away", "change secret t cover h side h", fa.Change("heads", "heads", "tails")),
        ("near", "move", fa.Step("sw")),
        ("near", "bmup", fa.Bump()),
        ("arriving", "Ada Hat|Dame, Admiral", mu.Introduce("Ada Hat", ("Dame", "Admiral"))),
        ("prompting", "Geese", mu.Propose("Geese")),
        ("prompting", "||7|My own", mu.Propose("My own")),
        ("telling", "Finish it, I cried.", mu.Narrate("Finish it, I cried.")),
        ("telling", "finsh", mu.Finish()),
        ("telling", "companion my old dog", mu.Companion("my old dog")),
        ("listening", "", None),
        ("listening", "I wager it was twice", mu.Interrupt("wager", "I wager it was twice")),
        ("listening", "object|It was twice", mu.Interrupt("objection", "It was twice")),
        ("listening", "insult bo You sir|hon", mu.Insult(1, "veracity", "You sir")),
        ("wagering", "c", mu.Concede()),
        ("duelling", "y|no|rock", mu.Hand("stone")),
        ("voting", "hard|vote for beat The goose!", mu.Vote(2, "The goose!")),
        ("voting", "Hard Ambrose", mu.Vote(1)),
    ],
)  # fmt: skip
def test_prompts_forgive(position, lines, move):
    assert typed(VIEWS[position], *lines.split("|")) == move


@pytest.mark.parametrize(
    ("position", "line", "explanation"),
    [
        ("hiding", "r r v", "needs a different place"),
        ("asking", "v r > 41", "1 to 40 cents"),
        ("asking", "v r > -5", "'-5' means nothing here"),
        ("asking", "v queen not river", "'not' means nothing here"),
        ("asking", "queen river valley", "Name whom you ask"),
        ("asking", "guess quarter river quarter valley", "Give 4 places"),
        (
            "forced",
            "board",
            "The truth is yes. The tax collector is asked. The tax collector always lies.",
        ),
        ("away", "change h t", "cover, side and secret"),
        ("away", "rules", "a score reaches 10"),
        ("telling", "Suddenly", "a passage of several words"),
        ("telling", "log", "Bo tells: “Once.”"),
        ("telling", "resign", "Nobody resigns"),
        ("listening", "o what a tale", "Type wager, object"),
        ("voting", "vote Zed", "Hard Ambrose or Hard Beatrix"),
    ],
)
def test_prompts_explain(position, line, explanation):
    assert explanation in screen(VIEWS[position], line)


def test_the_prompter_picks_one_of_three_subjects():
    subject = typed(VIEWS["prompting"], "", "2").subject
    assert subject in BUILT_IN
    assert f"2. {subject} 3. " in screen(VIEWS["prompting"], "")


@pytest.mark.parametrize("position", ["hiding", "laying", "arriving"])
def test_an_empty_line_leaves_the_opening_to_the_house(position):
    view = VIEWS[position]
    assert typed(view, "") == parlour.bot(view.game, "random", 1).choose(view)


def test_the_boards_show_a_seat_what_it_knows():
    assert "(1) = 1¢ │ (5) = 5¢ │ (25) (10) = 35¢" in screen(VIEWS["asking"])
    assert "valley said no Is the wealth by the river" in screen(after(turn(), (1, HOME)).view(0))
    assert "Bo: cover heads, side heads, secret ?" in screen(VIEWS["away"])
    assert "At stake: 1 o" in screen(VIEWS["wagering"])


WORDS = "guess v r q > = 7 ² k h t move change vote insult bo wager / cut arm hint back yes"


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(
    st.sampled_from(sorted(VIEWS)),
    st.lists(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3)).map(" ".join)),
)
def test_any_typing_gives_a_move_of_the_game_or_another_prompt(position, lines):
    view = VIEWS[position]
    game = find(view.game)
    try:
        move = Keyboard(game, lines).person.choose(view)
    except EOFError:
        move = None
    assert move is None or isinstance(move, game.move_type)
