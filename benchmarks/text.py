"""Steps of the text environment a CPU-second: `python -m benchmarks.text`.

The replies are random legal moves, found in a first pass, so that only the environment is timed.
"""

import json
import time
from random import Random

import parlour
from parlour.adapters.text import env

GAMES = 30
SETTINGS = {"faspeel": {"claims": True, "showdown": 12}, "forsooth": {}}


def replies(game, seed):
    """A whole game's, for an environment that is then reset with the same seed."""
    (messages, _), said = game.reset(seed=seed), []
    dice = Random(seed)
    while messages:
        referee = game._referee
        view = referee.view(referee.state.waiting_on[0])
        move = parlour.to_json(parlour.bot(view.game, "random", dice.getrandbits(32)).choose(view))
        said.append(json.dumps({"reasoning": "So.", "belief": 0.5, "say": "Ha!", "move": move}))
        messages, *_ = game.step(said[-1])
    return said


def speed(name, opponent):
    game = env(name, opponent, talk=True, **SETTINGS[name])
    scripts = [replies(game, seed) for seed in range(GAMES)]
    started = time.process_time()
    for seed, script in enumerate(scripts):
        game.reset(seed=seed)
        for reply in script:
            messages, *_, info = game.step(reply)
            assert not info["failure"]
        assert not messages
    return sum(map(len, scripts)) / (time.process_time() - started)


if __name__ == "__main__":
    for name in SETTINGS:
        for opponent in (None, "normal"):
            print(f"{name} against {opponent or 'itself'}: {speed(name, opponent):,.0f}")
