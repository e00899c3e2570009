"""The one rule for offering listeners the floor."""

from random import Random

from parlour.core.bots import Floor
from parlour.core.referee import Referee
from parlour.games import find


class Room:
    def __init__(self, name, seats):
        self.referee = Referee(find(name), [f"Player {seat}" for seat in range(seats)])
        self.floor = Floor(self.referee.game)

    def speak(self, seat, kind, /, **fields):
        assert self.floor.next(self.referee.state) == seat
        self.referee.play(seat, self.referee.game.read_move({"type": kind, **fields}), Random(0))
        self.floor.heard(seat)

    def passes(self):
        """Those who are offered the floor before an awaited seat is asked."""
        offered = []
        while (seat := self.floor.next(self.referee.state)) not in self.referee.state.waiting_on:
            assert seat not in offered
            offered.append(seat)
            self.floor.heard(seat)
        return offered


def telling():
    room = Room("munchausen", 4)
    for seat in range(4):
        room.speak(seat, "introduce")
    room.speak(0, "propose", subject="The moon")
    room.speak(1, "begin")
    return room


def test_without_listeners_the_awaited_are_asked_in_order_and_nobody_at_the_end():
    room = Room("faspeel", 2)
    assert room.floor.next(room.referee.state, among={1}) == 1
    room.speak(0, "setup", show="heads", cover="heads", side="heads", secret="heads")
    assert room.floor.next(room.referee.state, among={0}) is None
    room.speak(1, "resign")
    assert room.floor.next(room.referee.state) is None


def test_each_listener_is_offered_each_passage_once_and_they_take_turns_to_be_first():
    room = telling()
    for order in ([2, 3, 0], [3, 0, 2], [0, 2, 3]):
        assert room.passes() == order
        assert room.passes() == []
        room.speak(1, "narrate", text="I flew.")


def test_asking_who_is_next_does_not_use_up_the_offer():
    room = telling()
    assert [room.floor.next(room.referee.state), room.floor.next(room.referee.state)] == [2, 2]


def test_only_the_seats_named_are_asked():
    room = telling()
    assert room.floor.next(room.referee.state, among={0, 1}) == 0
    room.floor.heard(0)
    assert room.floor.next(room.referee.state, among={0, 1}) == 1
    assert room.floor.next(room.referee.state, among={0}) is None


def test_after_a_wager_the_floor_goes_to_those_who_have_not_had_it():
    room = telling()
    room.speak(2, "interrupt", kind="wager", text="Wolves.")
    room.speak(1, "concede")
    assert room.passes() == [3, 0]


def test_the_injured_get_the_floor_again_after_an_insult():
    room = telling()
    room.floor.heard(room.floor.next(room.referee.state))
    room.speak(3, "insult", target=2, about="rank")
    assert 2 in room.passes()


def test_a_new_tale_is_a_new_opening():
    room = telling()
    room.passes()
    room.speak(1, "decline")
    room.speak(1, "propose", subject="The whale")
    room.speak(2, "begin")
    assert room.passes() == [3, 0, 1]


def test_answering_a_motion_does_not_use_up_the_offer():
    room = telling()
    room.speak(2, "remind", subject="The whale")
    room.speak(0, "abstain")
    room.speak(3, "abstain")
    assert room.passes() == [3, 0]
