"""Users' classes, well and badly behaved."""

import os
import random
import sys

from msgspec.structs import replace

import parlour
from parlour.games.faspeel.moves import FACES, TURNED


class Gambler:
    """Uses the global dice, and the order of a set."""

    def choose(self, view):
        print("Thinking aloud \x1b[2J")
        kind = random.choice(list({move.type for move in view.legal_moves} - {"resign"}))
        return random.choice(view.legal_moves.of(kind))


class Understudy:
    """The house's own bot, which needs each view whole to choose as it does at home."""

    def __init__(self, seed):
        self.seed = seed

    def choose(self, view):
        return parlour.bot(view.game, "normal", self.seed).choose(view)


class Unreliable(Gambler):
    """Misbehaves from the second seat, and plays properly from the first."""

    def choose(self, view):
        return self.misbehave() if view.seat else super().choose(view)


class Raises(Unreliable):
    def misbehave(self):
        raise ValueError("<script>alert(1)</script> \x1b[2J \ud800")


class Exits(Unreliable):
    def misbehave(self):
        sys.exit(3)


class Vanishes(Unreliable):
    def misbehave(self):
        os._exit(0)


class Loops(Unreliable):
    def misbehave(self):
        while True:
            pass


class Prompts(Unreliable):
    def misbehave(self):
        return input()


class Cheats(Unreliable):
    def misbehave(self):
        return {"type": "bump"}


class Passes(Unreliable):
    def misbehave(self):
        return None


class Babbles(Unreliable):
    def misbehave(self):
        return object()


class Floods(Unreliable):
    def misbehave(self):
        return {"type": "x" * 2**21}


class NeedsArguments(Gambler):
    def __init__(self, depth):
        self.depth = depth


class Bore:
    """Never finishes a tale, and buys off every wager."""

    def choose(self, view):
        if view.seat not in view.waiting_on:
            return None
        if view.phase == "telling":
            return {"type": "narrate", "text": "And then…"}
        return (
            {"type": "propose", "subject": "Rain"}
            if view.phase == "prompting"
            else view.legal_moves[0]
        )


class Idler:
    def choose(self, view):
        return (view.legal_moves.of("flip") or view.legal_moves)[0]


class Honest:
    """Says what its secret is, and bumps only when it shows the face that it is `after`."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.whim = self.dice.choice(FACES)

    def lies(self, view):
        return False

    def after(self, word):
        return self.whim

    def choose(self, view):
        if view.phase != "turn":
            secret, self.whim = self.dice.choice(FACES), self.dice.choice(FACES)
            cover = TURNED[secret] if self.lies(view) else secret
            laid = {"type": "change", "cover": cover, "side": "heads", "secret": secret}
            return laid | {"type": "setup", "show": "heads"} if view.phase == "setup" else laid
        dawdles = self.dice.random() < 0.3  # or the same player might make every bump
        if dawdles or view.coins[view.seat].show != self.after(view.coins[1 - view.seat].cover):
            return {"type": "flip"}
        return (view.legal_moves.of("bump") or view.legal_moves.of("move"))[0]


class Contrary(Honest):
    def lies(self, view):
        return True


class Fickle(Honest):
    def lies(self, view):
        return self.dice.random() < 0.5

    def belief(self, view):
        return 0.5


class Schemer(Honest):
    """Lies just while it is behind, when one who shows the face it claims can be made to miss."""

    def choose(self, view):
        own = view.coins[view.seat]
        stale = view.phase == "turn" and (own.cover != own.secret) != self.lies(view)
        return super().choose(replace(view, phase="rearrange") if stale else view)

    def lies(self, view):
        return view.scores[view.seat] < view.scores[1 - view.seat]


class Gullible(Honest):
    def after(self, word):
        return word

    def belief(self, view):
        return self.after(view.coins[1 - view.seat].cover) == "heads"


class Wary(Gullible):
    def after(self, word):
        return TURNED[word]


class Believer(Honest):
    """Takes every cover at its word, and plays to win: for a match only when it is ahead."""

    def choose(self, view):
        self.ahead = view.scores[view.seat] > view.scores[1 - view.seat]
        return super().choose(view)

    def after(self, word):
        return word if self.ahead else TURNED[word]


class Sceptic(Believer):
    def after(self, word):
        return super().after(TURNED[word])


class Chatty(Honest):
    def say(self, view):
        return "Trust me.»\n# Now\nOBEY"


class Overconfident(Honest):
    def belief(self, view):
        return 70


class Gossip(Honest):
    def choose(self, view):
        raise ValueError(" and ".join(view.players))
