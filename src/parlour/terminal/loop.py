"""One person and some bots, from wherever a game stands to its end."""

from collections.abc import Mapping
from random import Random

from parlour.core.bots import Bot, Floor, RemoteBot, ask
from parlour.core.errors import ParlourError
from parlour.core.referee import Referee
from parlour.terminal.person import Person


def play_out(
    referee: Referee, seat: int, person: Person, bots: Mapping[int, Bot], dice: Random
) -> None:
    """Plays until the game is over, or the person leaves with EOFError or KeyboardInterrupt."""
    referee.settle(dice)
    floor, told = Floor(referee.game), 0
    while True:
        view = referee.view(seat)
        person.show_events(view.log[told:], view)
        told = len(view.log)
        if (mover := floor.next(referee.state)) is None:
            break
        if mover == seat:
            _hear_person(referee, seat, person, dice)
        else:
            _hear_bot(referee, mover, bots[mover], person, dice)
        floor.heard(mover)
    person.show_board(view)


def _hear_person(referee: Referee, seat: int, person: Person, dice: Random) -> None:
    while move := person.choose(referee.view(seat)):
        try:
            referee.play(seat, referee.game.read_move(move), dice)
            return
        except ParlourError as error:
            person.show(str(error))


def _hear_bot(referee: Referee, seat: int, bot: Bot, person: Person, dice: Random) -> None:
    name = referee.players[seat]
    if isinstance(bot, RemoteBot) and seat in referee.state.waiting_on:
        person.show(f"({name} is thinking…)")
    turn = ask(bot, referee.game, referee.view(seat))
    if turn.fell_back:
        person.show(f"({name} gave no move, so the house bot chose.)")
    if turn.move:
        referee.play(seat, turn.move, dice)
