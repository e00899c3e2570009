"""Games brought to the point at which a model is asked."""

import parlour
from parlour.games import faspeel, forsooth, munchausen

SHORT = {"forsooth": {"turn_limit": 12}, "faspeel": {"target": 2}}
COINS = forsooth.Coins("river", "river", "valley", "mountain")
QUESTION = forsooth.AskWealth("valley", "river", "greater", 10)  # true of COINS


def faspeel_turn(secret="heads"):
    """Seat 0 is to move, and too far away to bump. `secret` is seat 1's."""
    match = parlour.new("faspeel", ["Ada", "Bo"])
    match.play(0, faspeel.Setup("heads", "heads", "heads", "tails"))
    match.play(1, faspeel.Setup("heads", "heads", "heads", secret))
    return match


def forsooth_question(homes):
    """Seat 1, whose people live at `homes`, is to answer."""
    match = parlour.new("forsooth", ["Ada", "Bo"])
    match.play(0, forsooth.Setup(forsooth.Homes("king", "queen", "tax_collector"), COINS))
    match.play(1, forsooth.Setup(forsooth.Homes(*homes), COINS))
    match.play(0, QUESTION)
    return match


def tale(*passages, players=("Ada", "Bo", "Cy")):
    """Seat 1 is telling."""
    match = parlour.new("munchausen", list(players), {"first": 0})
    for seat in range(len(players)):
        match.play(seat, munchausen.Introduce())
    match.play(0, munchausen.Propose("How you lost the moon"))
    match.play(1, munchausen.Begin())
    for text in passages:
        match.play(1, munchausen.Narrate(text))
    return match
