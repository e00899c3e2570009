"""The book that an evening becomes."""

from datetime import datetime

from parlour import locale
from parlour.core import records
from parlour.core.document import BarChart, Fold, Grid, Heading, Paragraph, Passage
from parlour.core.referee import Referee
from parlour.core.reviewing import Annotations
from parlour.games import find
from parlour.games.munchausen import GAME
from parlour.games.munchausen.analysis.review import review
from tests.games.munchausen.evenings import evening, finished_tales
from tests.games.munchausen.scenes import decline, defeat, introduced, invite, telling


def blocks(game, kind):
    referee = game if isinstance(game, Referee) else records.load(game.match.record(), find)
    unfolded = (
        each
        for block in review(referee.state, referee.view(None)).blocks
        for each in getattr(block, "blocks", [block])
    )
    return [block for block in unfolded if isinstance(block, kind)]


def test_every_passage_is_kept_in_order_and_the_chart_agrees_with_the_coins():
    referee = evening(1, 4)
    passages = [passage for tale in finished_tales(referee) for passage in tale]
    assert [passage.text for passage in blocks(referee, Passage)] == passages
    (bounties,) = blocks(referee, BarChart)
    scores = dict(zip(referee.players, referee.state.outcome.scores, strict=True))
    assert {bar.name: bar.value for bar in bounties.bars} == scores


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


def test_a_duel_is_told_where_it_was_fought():
    told = [each.text for each in blocks(defeat(telling(), winner=2, loser=3), Paragraph)]
    assert "challenges" in told[1]
    assert "yields" in told[-2]


def test_it_leads_with_the_winner_the_date_and_the_best_lines_and_folds_its_accounts_away():
    referee = evening(1, 4)
    (winner,) = referee.state.outcome.winners
    noon = datetime(2026, 4, 1, 12).timestamp()
    book = review(
        referee.state,
        referee.view(None),
        Annotations(best_lines=((winner, "It was a goose."),), began=noon),
    )
    toast, nobles, honours, *tales, accounts = book.blocks
    wanted = Heading(f"To {referee.players[winner]}!", "The evening of 1 April 2026")
    assert locale.language().reword(toast) == wanted
    assert (nobles.rows[0][0], nobles.rows[0][-1]) == (referee.players[winner], "“It was a goose.”")
    assert honours.caption == "The honours"
    assert isinstance(accounts, Fold)
    assert not any(isinstance(block, Grid | BarChart) for block in tales)


def test_honours_go_to_those_who_earned_them_and_to_no_crowd():
    game = telling(telling="spoken").play(2, "interrupt", kind="wager").play(1, "raise")
    game.play(2, "concede").play(1, "finish")
    for _ in range(3):
        decline(game)
    for voter in (0, 2, 3):
        game.play(voter, "vote", target=1)
    assert blocks(game, Grid)[1].rows == (
        ("Order of the Raised Eyebrow", "Player 2, for the most interruptions"),
        ("Grand Cross of the Mule", "Player 1, for raising most often"),
        ("Weathercock Royal", "Player 2, for giving way most often"),
        ("Patron of the Arts", "Player 2, for spending the most on one tale"),
    )


def test_a_spoken_tale_has_its_subject_and_what_happened_and_no_filler():
    game = telling(telling="spoken").play(2, "interrupt", kind="objection").play(1, "concede")
    game.play(1, "finish")
    assert not blocks(game, Passage)
    assert blocks(game, Heading | Paragraph)[1:4] == [
        Heading("The moon", "Told by Player 1, at the request of Player 0"),
        Paragraph("Player 2 stakes a coin on an objection."),
        Paragraph("Player 1 concedes and takes 1 coin, with a twist to work in."),
    ]


def test_an_evening_left_before_a_coin_moved_has_no_empty_accounts():
    game = telling().play(1, "narrate", text="One.")
    assert [grid.columns for grid in blocks(game, Grid)] == [("Player", "The subject")]
    assert blocks(game, object)[-2:] == [Passage("One."), Paragraph("Here the tale breaks off.")]


def test_a_whispered_subject_stays_out_of_the_book():
    assert "moon" not in repr(blocks(invite(introduced()), object))


def test_there_is_a_book_at_every_moment_of_a_wild_evening():
    for seed in range(8):
        played = evening(seed, 4, "random")
        referee = Referee(GAME, played.players)
        for seat, move in played.entries:
            assert blocks(referee, Grid)[0].caption == "Those present"
            referee.enter(seat, move)
        assert review(referee.state, referee.view(None)).subtitle == GAME.wording.status(
            referee.view(None)
        )
