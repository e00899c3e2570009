"""What must survive translation, and what programs are told of a refusal."""

import pytest

import parlour
from parlour.core.messages import Message
from parlour.games.munchausen import moves
from parlour.games.munchausen.rules.ranks import rank
from parlour.games.munchausen.text import titles
from tests.games.munchausen.scenes import telling


def test_every_title_with_a_rank_is_a_message_and_is_offered_in_the_rules_order():
    assert all(isinstance(titles.worded(sent.upper()), Message) for sent in titles.OFFERED)
    ranks = [rank(moves.Introduce(titles=(sent,)))[0] for sent in titles.OFFERED]
    assert all(ranks)
    assert ranks == sorted(ranks, reverse=True)
    assert titles.worded("Wizard") == "Wizard"


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (2, {"type": "narrate", "text": "Mine."}, "not_your_turn"),
        (1, {"type": "vote", "target": 2}, "wrong_phase"),
        (1, {"type": "finish"}, "no_passage"),
        (1, {"type": "narrate", "text": " "}, "left_blank"),
    ],
)
def test_a_refusal_has_its_code(seat, move, code):
    with pytest.raises(parlour.ParlourError) as refused:
        telling().match.play(seat, move)
    assert refused.value.code == code
