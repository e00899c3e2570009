"""Records that an earlier release saved in mid-game. Never change one."""

import json
from pathlib import Path

import pytest

import parlour

IN_PLAY = Path(__file__).parents[1] / "fixtures/records/in-play"


@pytest.mark.parametrize(
    ("game", "phase"), [("forsooth", "answer"), ("faspeel", "rearrange"), ("munchausen", "duel")]
)
def test_it_opens_where_it_stopped_and_plays_to_the_end(game, phase):
    record = json.loads((IN_PLAY / f"{game}.json").read_bytes())
    match, bot = parlour.load(record, seed=1), parlour.bot(game, seed=1)
    assert (match.view(None).phase, match.record()["moves"]) == (phase, record["moves"])
    while match.waiting_on:
        match.play(match.waiting_on[0], bot.choose(match.view(match.waiting_on[0])))
    assert match.outcome


@pytest.mark.parametrize("path", sorted(IN_PLAY.parent.glob("7194e94/*")), ids=lambda p: p.stem)
def test_a_record_of_the_second_release_opens_whole_and_plays_on(path):
    record = json.loads(path.read_bytes())
    match, bot = parlour.load(record, seed=1), parlour.bot(record["game"], seed=1)
    assert match.record() == record
    assert bool(match.waiting_on) == path.stem.endswith("in-play")
    while match.waiting_on:
        match.play(match.waiting_on[0], bot.choose(match.view(match.waiting_on[0])))
    assert match.outcome
