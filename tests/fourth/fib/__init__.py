"""Fib: peek at a die, name a number, and see whether you are believed."""

from parlour.core.game import Game
from tests.fourth.fib import rules, wording

GAME = Game(
    name="fib",
    title="Fib",
    blurb="Peek at a die and name a number. Will they believe you?",
    package=__name__,
    seats=range(2, 3),
    options_type=rules.Options,
    move_type=rules.Roll | rules.Claim | rules.Call,
    event_type=rules.AnyEvent,
    view_type=rules.View,
    wording=wording,
    start=rules.start,
    legal_moves=rules.legal_moves,
    apply=rules.apply,
    see=rules.see,
    chance=[rules.Roll(face) for face in rules.FACES],
    every_move=[*rules.CLAIMS, *rules.CALLS],
)
