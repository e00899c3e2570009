"""Moments of an evening to test from. Seat 0 opens unless told otherwise, so seat 1 tells first."""

from tests.games.scripting import Script


def introduced(seats=4, **options):
    game = Script("munchausen", seats, **options)
    for seat in range(seats):
        game.play(seat, "introduce")
    return game


def invite(game):
    if game.phase == "prompting":
        game.play(game.waiting_on[0], "propose", subject="The moon")
    return game


def begin(game):
    return invite(game).play(game.waiting_on[0], "begin")


def tell(game):
    """Plays out the turn in hand as a finished tale."""
    if game.phase != "telling":
        begin(game)
    (teller,) = game.waiting_on
    return game.play(teller, "narrate", text="I flew.").play(teller, "finish")


def decline(game):
    return invite(game).play(game.waiting_on[0], "decline")


def tell_the_rest(game):
    while game.phase not in ("voting", "over"):
        tell(game)
    return game


def telling(seats=4, **options):
    return begin(introduced(seats, **options))


def interrupt(game, seat=2):
    return game.play(seat, "interrupt", kind="wager", text="There were wolves.")


def wagering(seats=4, **options):
    """Seat 2 has interrupted seat 1."""
    return interrupt(telling(seats, **options))


def voting(seats=4, **options):
    return tell_the_rest(introduced(seats, **options))


def quarrel(game, challenger, accused):
    game.play(accused, "insult", target=challenger, about="rank")
    return game.play(challenger, "challenge", target=accused)


def defeat(game, winner, loser):
    return quarrel(game, winner, loser).play(loser, "yield")


def drain(game, seat):
    """Empties a listener's purse into the teller's."""
    (teller,) = game.waiting_on
    while game.purses[seat]:
        interrupt(game, seat).play(teller, "not_killed")
    return game
