"""Users' classes, well and badly behaved."""

import os
import random
import sys

import parlour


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
