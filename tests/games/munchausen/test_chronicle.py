"""The book that an evening becomes."""

from parlour.core import records
from parlour.core.document import BarChart, Grid, Heading, LineChart, Paragraph, Passage
from parlour.core.referee import Referee
from parlour.games import find
from parlour.games.munchausen import GAME
from parlour.games.munchausen.analysis.review import review
from tests.games.munchausen.evenings import evening, finished_tales
from tests.games.munchausen.scenes import decline, defeat, introduced, invite, telling, wagering


def blocks(game, kind):
    referee = game if isinstance(game, Referee) else records.load(game.match.record(), find)
    return [block for block in review(referee).blocks if isinstance(block, kind)]


def test_every_passage_is_kept_in_order_and_the_charts_agree_with_the_coins():
    referee = evening(1, 4)
    passages = [passage for tale in finished_tales(referee) for passage in tale]
    assert [passage.text for passage in blocks(referee, Passage)] == passages
    (bounties,), (purses,) = blocks(referee, BarChart), blocks(referee, LineChart)
    scores = dict(zip(referee.players, referee.state.outcome.scores, strict=True))
    assert {bar.name: bar.value for bar in bounties.bars} == scores
    votes = {event.seat: event.coins for event in referee.unveiled() if event.type == "voted"}
    for seat, series in enumerate(purses.series):
        assert (series.points[0], series.points[-1]) == ((0, 5), (4, votes.get(seat, 0)))


def test_a_wager_stands_beside_the_passage_that_drew_it():
    game = telling().play(1, "narrate", text="One.").play(1, "narrate", text="Two.")
    game.play(2, "interrupt", kind="wager", text="Wolves.").play(1, "concede")
    one, two, three = blocks(game.play(1, "narrate", text="Three."), Passage)
    assert (one.margin, three.margin) == ((), ())
    assert ["Wolves." in note for note in two.margin] == [True, False]


def test_each_tale_is_headed_by_its_subject_and_whoever_asked_for_it():
    game = telling().play(3, "remind", subject="The sun").play(0, "pledge").play(2, "begin")
    decline(game.play(2, "decline"))
    assert blocks(game, Heading)[1:4] == [
        Heading("The moon", "Told by Player 1, at the request of Player 0"),
        Heading("The sun", "Told by Player 2, at the request of Player 3"),
        Heading("The moon", "Declined by Player 3, at the request of Player 2"),
    ]


def test_nobody_tells_a_tale_at_their_own_request():
    game = telling().play(2, "remind", subject="The sun").play(0, "pledge").play(2, "begin")
    assert Heading("The sun", "Told by Player 2") in blocks(game.play(2, "decline"), Heading)


def test_a_duel_has_its_own_chapter():
    game = defeat(telling(), winner=2, loser=3)
    assert Heading("Affairs of honour") in blocks(game, Heading)
    assert any("challenges" in p.text and "yields" in p.text for p in blocks(game, Paragraph))


def test_a_spoken_tale_has_its_subject_and_what_happened_and_no_filler():
    game = telling(telling="spoken").play(2, "interrupt", kind="objection").play(1, "concede")
    game.play(1, "finish")
    assert not blocks(game, Passage)
    assert blocks(game, Heading | Paragraph)[2:5] == [
        Heading("The moon", "Told aloud by Player 1, at the request of Player 0"),
        Paragraph("Player 2 stakes a coin on an objection."),
        Paragraph("Player 1 concedes and takes 1 coin, with a point to build in."),
    ]


def test_an_evening_left_before_a_coin_moved_has_no_empty_accounts():
    game = telling().play(1, "narrate", text="One.")
    assert [grid.columns for grid in blocks(game, Grid)] == [("Player", "Announced as")]
    assert blocks(game, object)[-2:] == [Passage("One."), Paragraph("Here the tale breaks off.")]


def test_an_unfinished_evening_says_so_and_accounts_for_the_stake():
    assert blocks(wagering(), Paragraph)[-2:] == [
        Paragraph("Here the tale breaks off."),
        Paragraph("That leaves 1 coin on the table."),
    ]


def test_a_whispered_subject_stays_out_of_the_book():
    assert "moon" not in repr(blocks(invite(introduced()), object))


def test_there_is_a_book_at_every_moment_of_a_wild_evening():
    for seed in range(8):
        played = evening(seed, 4, "random")
        referee = Referee(GAME, played.players)
        for seat, move in played.entries:
            assert blocks(referee, Grid)[0].caption == "Those present"
            referee.enter(seat, move)
        assert review(referee).subtitle == GAME.wording.status(referee.view(None))
