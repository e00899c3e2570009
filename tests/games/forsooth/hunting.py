"""Games of Forsooth for the tests of its bots, ledger and review."""

import parlour
from parlour.games.forsooth import Answer, AskHome, AskWealth, Coins, Homes, Setup

# Both players hide this, so either can be scripted with the same questions.
REGION = Setup(Homes("queen", "king", "tax_collector"), Coins("river", "river", "valley", "valley"))
IDLE = AskHome("mountain", "queen", "mountain")  # whoever cannot waver must say yes
# With a king who says yes, the first two find the queen, and the rest leave one placement.
TELLING = (
    AskHome("mountain", "king", "mountain"),
    AskHome("valley", "queen", "river"),
    AskWealth("mountain", "river", "equal", 35),
    AskWealth("mountain", "valley", "equal", 6),
)


def begun(regions=(REGION, REGION), **options):
    match = parlour.new("forsooth", ["Ada", "Bo"], options)
    for seat, region in enumerate(regions):
        match.play(seat, region)
    return match


def take_turns(match, *moves, king_says=True):
    """Plays each move for whoever is awaited, with the answer that a question needs."""
    for move in moves:
        match.play(match.waiting_on[0], move)
        if match.view(None).phase == "answer":
            (seat,) = match.waiting_on
            allowed = Answer(king_says) in match.legal_moves(seat)
            match.play(seat, Answer(king_says if allowed else not king_says))
    return match


def players(*levels, seed=0):
    return [parlour.bot("forsooth", level, 2 * seed + seat) for seat, level in enumerate(levels)]


def play_on(match, bots, until=lambda view: False):
    while match.waiting_on and not until(match.view(None)):
        seat = match.waiting_on[0]
        match.play(seat, bots[seat].choose(match.view(seat)))
    return match


def played(*levels, seed=0, **options):
    match = parlour.new("forsooth", ["Ada", "Bo"], options)
    return play_on(match, players(*levels, seed=seed))


def unopposed(*moves):
    """A game in which Ada has made these moves, and Bo has learnt nothing."""
    return take_turns(begun(), *(move for own in moves for move in (own, IDLE)))
