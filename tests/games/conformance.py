"""What must hold of any game in the catalogue. Each of `CHECKS` takes a `Playout`."""

import json
import random
from dataclasses import dataclass, field
from random import Random
from typing import get_args

import pytest
from msgspec.structs import asdict, replace

import parlour
from parlour.core.data import encode
from parlour.core.moves import Resign
from parlour.core.referee import Referee
from parlour.games import find

LONGEST_GAME = 5_000
# Text that would upset a careless format string, page or encoder.
WORDS = ("A wolf", "{0} %s {who}", "<b>Ænid</b> & “co”", "Two\nlines", "表裏 🎲")
# Played as often as any other, these would end a game before much had happened in it.
RARE = {"decline": 0.05, "yield": 0.1, "challenge": 0.2, "insult": 0.2, "finish": 0.3}


def fill(move, dice):
    """A listed move with words in its empty fields."""
    empty = [name for name, value in asdict(move).items() if value == ""]
    return replace(move, **{name: dice.choice(WORDS) for name in empty})


class RandomPlayer:
    """A bot for any game, which never resigns.

    Each has its own taste in types of move, so that one seed duels and another wagers.
    """

    def __init__(self, seed):
        self.dice = Random(seed)
        self._taste = {}

    def choose(self, view):
        kinds = sorted({move.type for move in view.legal_moves} - {"resign"})
        if not kinds or (view.seat not in view.waiting_on and self.dice.random() < 0.5):
            return None
        for kind in kinds:
            self._taste.setdefault(kind, self.dice.uniform(0.1, 1) * RARE.get(kind, 1))
        (kind,) = self.dice.choices(kinds, [self._taste[kind] for kind in kinds])
        return fill(self.dice.choice(view.legal_moves.of(kind)), self.dice)


@dataclass(frozen=True)
class Playout:
    """One seeded game of random play. `seats` is the fewest allowed unless given."""

    name: str
    seats: int | None = None
    options: dict = field(default_factory=dict)
    seed: int = 0

    @property
    def game(self):
        return find(self.name)

    def __iter__(self):
        """The match and its referee, at the start and again after every move."""
        players = [f"Player {seat}" for seat in range(self.seats or self.game.seats[0])]
        referee = Referee(self.game, players, self.options)
        match, player = parlour.Match(referee, self.seed), RandomPlayer(self.seed)
        yield match, referee
        while not match.outcome:
            assert match.waiting_on, "nobody is awaited, yet the game is not over"
            assert len(referee.entries) < LONGEST_GAME, "random play does not end the game"
            seat = player.dice.choice([*match.waiting_on, player.dice.randrange(len(players))])
            if (move := player.choose(match.view(seat))) is not None:
                match.play(seat, move)
                yield match, referee

    def finished(self):
        *_, (match, _) = self
        return match


def seats(referee):
    return range(len(referee.players))


def views(referee):
    return [referee.view(seat) for seat in (*seats(referee), None)]


def _some(items, dice, most=12):
    return dice.sample(items, min(most, len(items)))


def every_listed_move_is_accepted(playout):
    dice = Random(playout.seed)
    for match, referee in playout:
        for seat in _some(seats(referee), dice, 4):
            for listed in _some(match.legal_moves(seat), dice):
                move = fill(listed, dice)
                assert playout.game.read_move(parlour.to_json(move)) == move
                assert referee.foresee(seat, move, dice)[0] == (seat, move)


def any_other_move_is_refused_and_changes_nothing(playout):
    game, dice = playout.game, Random(playout.seed)
    by_type = {}
    offered = (m for _, referee in playout for s in seats(referee) for m in referee.legal_moves(s))
    for move in dict.fromkeys([*game.chance, *(game.every_move or offered)]):
        by_type.setdefault(move.type, []).append(move)
    for match, referee in playout:
        before = referee.state, len(referee.entries), referee.log_length
        for seat in _some(seats(referee), dice, 4):
            menu = referee.legal_moves(seat)
            for move in map(dice.choice, _some(list(by_type.values()), dice)):
                if move not in menu:
                    with pytest.raises(parlour.IllegalMove, match=r"^[A-Z].*\.$"):
                        match.play(seat, fill(move, dice))
        assert (referee.state, len(referee.entries), referee.log_length) == before


def someone_is_awaited_until_the_end(playout):
    for match, referee in playout:
        assert match.waiting_on == tuple(sorted(set(match.waiting_on)))
        assert bool(match.waiting_on) == (match.outcome is None)
        for seat in match.waiting_on:
            assert set(match.legal_moves(seat)) - {Resign()}
            assert playout.game.asked(referee.state, seat) is not None
    assert all(view.phase == "over" and not view.legal_moves for view in views(referee))
    assert match.outcome.winners == tuple(sorted(set(match.outcome.winners)))
    assert len(match.outcome.scores) == len(referee.players)


def a_record_loads_to_the_same_state(playout):
    dice = Random(playout.seed)
    for match, referee in playout:
        if match.outcome or dice.random() < 0.1:
            loaded = parlour.load(json.loads(json.dumps(match.record())))
            assert loaded.record() == match.record()
            assert all(loaded.view(view.seat) == view for view in views(referee))


def the_log_only_grows_and_an_old_view_never_changes(playout):
    dice, kept = Random(playout.seed), []
    for _, referee in playout:
        now = views(referee)
        assert {len(view.log) for view in now} == {referee.log_length}
        view = dice.choice(now)
        kept.append((view, encode(view)))
    for view, as_it_was in kept:
        assert encode(view) == as_it_was
        since = referee.view(view.seat, log_from=len(view.log))
        assert [*view.log, *since.log] == referee.view(view.seat).log


def a_view_survives_json(playout):
    dice = Random(playout.seed)
    for _, referee in playout:
        start = 0 if referee.state.outcome else max(0, referee.log_length - dice.randrange(5))
        for seat in (None, dice.choice(referee.state.waiting_on or seats(referee))):
            view = referee.view(seat, start)
            assert playout.game.read_view(parlour.to_json(view)) == view


def everything_has_a_wording(playout):
    wording, dice, told = playout.game.wording, Random(playout.seed), 0
    for _, referee in playout:
        for view in views(referee):
            labels = [wording.label(move, view) for move in _some(view.legal_moves, dice)]
            assert len(set(labels)) == len(labels), "two buttons read the same"
            events = [wording.tell(event, view) for event in view.log[told:]]
            for words in (wording.status(view), *labels, *events):
                assert words.strip()
                assert "None" not in words
        told = referee.log_length
    assert all(isinstance(e, get_args(playout.game.event_type)) for e in referee.full_log())


def the_seed_alone_decides_and_the_global_random_is_untouched(playout):
    before = random.getstate()
    assert playout.finished().record() == playout.finished().record()
    assert random.getstate() == before


CHECKS = (
    every_listed_move_is_accepted,
    any_other_move_is_refused_and_changes_nothing,
    someone_is_awaited_until_the_end,
    a_record_loads_to_the_same_state,
    the_log_only_grows_and_an_old_view_never_changes,
    a_view_survives_json,
    everything_has_a_wording,
    the_seed_alone_decides_and_the_global_random_is_untouched,
)
