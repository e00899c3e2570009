"""When what a seat is being asked changes, which is how a table knows a late tap."""

from parlour.core import records
from parlour.games import find
from tests.games.munchausen.scenes import begin, decline, defeat, quarrel, telling, voting, wagering
from tests.games.scripting import Script


def asked(game):
    referee = records.load(game.match.record(), find)
    return [referee.game.asked(referee.state, seat) for seat in range(len(referee.players))]


def asked_anew(game, seat, kind, /, **fields):
    before, after = asked(game), asked(game.play(seat, kind, **fields))
    return [seat for seat, question in enumerate(after) if question != before[seat]]


def test_simultaneous_moves_leave_the_others_questions_alone():
    assert asked_anew(Script("munchausen", 4), 2, "introduce") == [2]
    assert asked_anew(telling(7).play(2, "remind", subject="The whale"), 4, "pledge") == [4]
    assert asked_anew(quarrel(telling(), 2, 3), 2, "hand", shape="stone") == [2]


def test_each_round_of_a_duel_is_a_new_question():
    game = quarrel(telling(), 2, 3).play(2, "hand", shape="stone")
    assert asked_anew(game, 3, "hand", shape="stone") == [2, 3]


def test_a_passage_or_a_toast_spoils_nobodys_next_move():
    game = telling()
    assert asked_anew(game, 1, "narrate", text="I flew.") == []
    assert asked_anew(game, 2, "toast") == []


def test_the_end_of_a_tale_closes_every_question_but_the_retired_have_none():
    game = defeat(begin(decline(telling(5))), 3, 4)
    assert asked_anew(game, 2, "decline") == [0, 1, 2, 3]


def test_a_reply_or_a_vote_passes_the_question_on():
    assert asked_anew(wagering(), 1, "raise") == [1, 2]
    assert asked_anew(voting(), 0, "vote", target=2) == [0, 1]
