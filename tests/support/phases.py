"""For each game, moves that take its last two seats through every phase."""

from parlour.games.faspeel import state as faspeel
from parlour.games.forsooth import state as forsooth
from parlour.games.munchausen import state as munchausen

HOMES = {"mountain": "king", "valley": "queen", "river": "tax_collector"}
COINS = dict.fromkeys(("quarter", "dime", "nickel", "penny"), "river")
WRONG = {**COINS, "penny": "valley"}
MESSAGE = {"cover": "heads", "side": "tails", "secret": "heads"}
QUESTION = {"to": "valley", "who": "king", "place": "mountain"}

# Its phases, its number of players, and each move's seat, type and fields. Seat 0 opens.
GAMES = {
    "forsooth": (forsooth.Phase, 2, [
        (0, "setup", {"homes": HOMES, "coins": COINS}),
        (1, "setup", {"homes": HOMES, "coins": COINS}),
        (0, "ask_home", QUESTION), (1, "answer", {"yes": True}),
        (1, "ask_home", QUESTION), (0, "answer", {"yes": True}),
        (0, "guess", {"coins": WRONG}), (0, "disclose", {"who": "king"}),
        (1, "guess", {"coins": WRONG}), (1, "disclose", {"who": "king"}),
        (0, "guess", {"coins": COINS}),
    ]),
    "faspeel": (faspeel.Phase, 2, [
        (0, "setup", {"show": "heads", **MESSAGE}), (1, "setup", {"show": "heads", **MESSAGE}),
        (0, "move", {"to": "ne"}), (1, "flip", {}), (0, "bump", {}),
        (1, "change", MESSAGE), (1, "change", MESSAGE), (0, "resign", {}),
    ]),
    "munchausen": (munchausen.Phase, 4, [
        *[(seat, "introduce", {}) for seat in range(4)],
        (0, "propose", {"subject": "The moon"}), (1, "begin", {}),
        (1, "narrate", {"text": "I set out."}), (0, "insult", {"target": 2, "about": "rank"}),
        (1, "finish", {}), (1, "propose", {"subject": "The sun"}), (2, "begin", {}),
        (2, "narrate", {"text": "It was warm."}), (0, "toast", {}),
        (3, "interrupt", {"kind": "wager", "text": "It was cold."}), (2, "raise", {}),
        (3, "concede", {}), (0, "remind", {"subject": "The stars"}),
        (1, "abstain", {}), (3, "abstain", {}),
        (0, "challenge", {"target": 3}), (3, "fight", {}), (0, "hand", {"shape": "stone"}),
        (3, "hand", {"shape": "paper"}), (0, "yield", {}), (2, "finish", {}),
        (2, "propose", {"subject": "The sea"}), (3, "begin", {}),
        (3, "narrate", {"text": "It was wet."}), (3, "finish", {}),
        (1, "vote", {"target": 2}), (2, "vote", {"target": 3}), (3, "vote", {"target": 2}),
    ]),
}  # fmt: skip
