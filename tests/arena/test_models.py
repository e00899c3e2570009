import json
import threading

import pytest

from parlour.arena import journal, report, standings
from tests.arena.runs import plan_for, records, run
from tests.llm.fake import FakeModel, Response


@pytest.fixture
def fake():
    with FakeModel() as server:
        yield server


def against_random(fake, path, deals=1, game="faspeel", **settings):
    models = {"fake": fake.model(**settings)}
    plan = plan_for(game, ["fake", "random"], models, deals=deals)
    return plan, run(path, plan, models)


def calls_in(path):
    lines = [
        line for file in path.glob("games/*.calls.jsonl") for line in file.read_bytes().splitlines()
    ]
    return [call for line in lines for call in json.loads(line)["calls"]]


@pytest.mark.parametrize("game", ["forsooth", "faspeel", "munchausen"])
def test_every_call_is_kept_beside_its_game(fake, tmp_path, game):
    plan, results = against_random(fake, tmp_path, game=game)
    calls = calls_in(tmp_path)
    assert not any(result.forfeit for result in results)
    assert sorted(json.dumps(call["prompt"]) for call in calls) == sorted(
        json.dumps(request["messages"]) for request in fake.requests
    )
    assert all(call["reply"] and call["seconds"] for call in calls)
    (usage,) = (each.usage for each in standings.standings(plan, results) if each.usage)
    assert (usage.calls, usage.tokens) == (len(fake.requests), 110 * len(fake.requests))


def test_a_run_cut_off_in_mid_game_pays_for_nothing_twice(fake, tmp_path, monkeypatch):
    against_random(fake, tmp_path / "whole")
    needed, choose = len(fake.requests), journal.ModelSeat.choose
    fake.requests.clear()

    def until_the_fifth_call(seat, view):
        if len(fake.requests) >= 5:
            raise KeyboardInterrupt
        return choose(seat, view)

    with monkeypatch.context() as patch:
        patch.setattr(journal.ModelSeat, "choose", until_the_fifth_call)
        with pytest.raises(KeyboardInterrupt):
            against_random(fake, tmp_path / "cut")
    assert not records(tmp_path / "cut")
    against_random(fake, tmp_path / "cut")
    assert len(fake.requests) == len(calls_in(tmp_path / "cut")) == needed
    assert records(tmp_path / "cut") == records(tmp_path / "whole")


def test_the_cap_on_calls_holds_for_the_whole_run_and_its_resumption(fake, tmp_path):
    against_random(fake, tmp_path, deals=2, max_calls=7)
    _, results = against_random(fake, tmp_path, deals=3, max_calls=7)
    assert len(fake.requests) == 7
    assert results[-1].fallbacks


def test_a_model_has_as_many_calls_open_as_it_allows_and_no_more(fake, tmp_path, monkeypatch):
    models = {"fake": fake.model(concurrency=2), "other": fake.model("other", concurrency=3)}
    meeting, calling, seen = threading.Barrier(2), [], []
    call = models["fake"].call

    def watched(*request):
        calling.append(1)
        seen.append(len(calling))
        if len(seen) <= 2:
            meeting.wait(60)
        try:
            return call(*request)
        finally:
            calling.pop()

    monkeypatch.setattr(models["fake"], "call", watched)
    run(tmp_path, plan_for("faspeel", [*models], models, deals=3), models)
    assert max(seen) == 2


def test_fallbacks_are_counted_flagged_and_not_scored(fake, tmp_path):
    fake.always = Response(404)
    plan, results = against_random(fake, tmp_path, game="forsooth")
    for result in results:
        record = json.loads(records(tmp_path)[f"{result.game}.json"])
        seat = record["players"].index("fake")
        own = [number for number, line in enumerate(record["moves"], 1) if line["seat"] == seat]
        assert list(result.fallbacks) == own
        assert not result.seats[seat].tallies
        assert result.seats[1 - seat].tallies
    table = standings.standings(plan, results)
    made = sum(len(result.fallbacks) for result in results)
    assert f"house bot made {made} of fake’s {made} choices" in str(
        report.summary(plan, table, results)
    )
