import json
import threading

import pytest
import typer

import parlour
from parlour.arena import journal, report, standings
from parlour.cli.commands.arena import command
from parlour.llm import caller
from parlour.llm.caller import Unavailable
from tests.arena.runs import plan_for, records, rows, run
from tests.llm.fake import REASONING, Response, failing, saying


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(caller, "BACKOFF", lambda _: 0)


def against_random(fake, path, deals=1, game="faspeel", **settings):
    models = {"fake": fake.model(**settings)}
    plan = plan_for(game, ["fake", "random"], models, deals=deals)
    return plan, run(path, plan, models)


def arena(fake, path, game="faspeel", option=("target=2", "claims=true"), **settings):
    """The command's exit code."""
    models, out = fake.file(path, **settings), path / "out"
    try:
        command(game, ["fake", "random"], 2, option=[*option], models=models, out=out, workers=1)
    except typer.Exit as end:
        return end.exit_code
    return 0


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
        json.dumps(request["messages"])
        for request in fake.requests[1:]  # after the trial
    )
    assert all(call["reply"] and call["seconds"] for call in calls)
    (usage,) = (each.usage for each in standings.standings(plan, results) if each.usage)
    assert (usage.calls, usage.tokens) == (len(calls), 110 * len(calls))
    assert usage.cost == len(calls) / 4


def test_a_run_cut_off_in_mid_game_pays_for_nothing_twice(fake, tmp_path, monkeypatch):
    against_random(fake, tmp_path / "whole")
    needed, choose = len(fake.requests), journal.Journal.turn
    fake.requests.clear()

    def until_the_fifth_call(*arguments):
        if len(fake.requests) >= 5:
            raise KeyboardInterrupt
        return choose(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(journal.Journal, "turn", until_the_fifth_call)
        with pytest.raises(KeyboardInterrupt):
            against_random(fake, tmp_path / "cut")
    assert not records(tmp_path / "cut")
    against_random(fake, tmp_path / "cut")
    assert len(fake.requests) - 2 == len(calls_in(tmp_path / "cut")) == needed - 1  # less trials
    assert records(tmp_path / "cut") == records(tmp_path / "whole")


def test_the_cap_stops_the_run_cleanly_and_holds_until_it_is_raised(fake, tmp_path, capsys):
    assert [arena(fake, tmp_path, max_calls=7) for _ in range(2)] == [0, 0]
    assert len(fake.requests) == 7
    assert "Raise max_calls" in capsys.readouterr().err
    assert arena(fake, tmp_path) == 0
    assert {row["chosen_by"] for row in rows(tmp_path / "out" / "decisions.csv")} == {"player"}
    assert len(records(tmp_path / "out")) == 4


@pytest.mark.parametrize(
    ("status", "code"), [(429, "insufficient_quota"), (401, None), (503, None), (200, 402)]
)
def test_a_server_that_fails_for_good_stops_the_run_and_no_game_is_the_worse(
    fake, tmp_path, capsys, status, code
):
    against_random(fake, tmp_path / "whole", deals=2)
    fake.script += [None] * (len(fake.requests) // 2)
    fake.always = failing(status, code, "Pay \x1b[2Jup.")
    assert arena(fake, tmp_path, option=["target=3"], concurrency=1) == 1
    assert "Its server says: Pay  [2Jup." in capsys.readouterr().err
    whole = json.loads((tmp_path / "out" / "results.json").read_bytes())
    assert 0 < whole["unfinished"] == 4 - len(whole["games"])

    fake.always = None
    fake.script += [None, Response(429), Response(500), Response(529), Response(400)]
    assert arena(fake, tmp_path, option=["target=3"]) == 0
    assert records(tmp_path / "out") == records(tmp_path / "whole")


def test_a_model_that_fails_its_trial_can_be_set_up_again_in_the_same_folder(fake, tmp_path):
    fake.script.append(failing(404, "model_not_found", "There is no fake-1."))
    with pytest.raises(Unavailable, match="There is no fake-1"):
        against_random(fake, tmp_path)
    assert (len(fake.requests), calls_in(tmp_path), records(tmp_path)) == (1, [], {})
    against_random(fake, tmp_path, extra={"seed": 1})
    with pytest.raises(parlour.InvalidInput, match="in its players"):
        against_random(fake, tmp_path, extra={"seed": 2})


def test_the_results_say_how_they_were_made_and_what_the_model_said(fake, tmp_path):
    assert arena(fake, tmp_path, temperature=0.5) == 0
    whole = json.loads((tmp_path / "out" / "results.json").read_bytes())
    assert {game["version"] for game in whole["games"]} == {whole["version"]} != {""}
    assert whole["models"]["fake"]["temperature"] == 0.5
    assert len(whole["prompt_hashes"]["fake"]) == 1
    assert "fake-1-june" in str(whole["games"])
    prompts = json.dumps([request["messages"] for request in fake.requests])
    assert all(words in prompts for words in ("word for the secret", "Player B", " says heads"))
    assert not any(name in prompts for name in ("fake", "random"))

    decisions = rows(tmp_path / "out" / "decisions.csv")
    assert [*decisions[0]][:5] == ["game", "move_number", "seat", "player", "move"]
    played = {name: json.loads(record) for name, record in records(tmp_path / "out").items()}
    assert [
        (row["game"], int(row["move_number"]), json.loads(row["move"])) for row in decisions
    ] == [
        (name, number, line["move"])
        for name in sorted(played)
        for number, line in enumerate(played[name]["moves"], 1)
        if line["seat"] is not None
    ]
    own = [row for row in decisions if row["player"] == "fake"]
    assert {row["reasoning"] for row in own} == {REASONING}
    errors = [
        (float(r["belief"]) - (r["other_secret"] == "heads")) ** 2 for r in own if r["belief"]
    ]
    assert len(errors) == len(own) - 4  # all but the set-ups
    (scores,) = (each["scores"] for each in whole["standings"] if each["player"] == "fake")
    assert scores["brier"]["value"] == pytest.approx(sum(errors) / len(errors), abs=1e-6)


def test_a_model_answers_only_for_its_king_and_is_told_the_truth(fake, tmp_path):
    assert arena(fake, tmp_path, "forsooth", ["turn_limit=12"]) == 0
    decisions = rows(tmp_path / "out" / "decisions.csv")
    answers = [row for row in decisions if row["player"] == "fake" and row["lied"]]
    assert {(row["speaker"], bool(row["reply"])) for row in answers} == {
        ("king", True),
        ("queen", False),
        ("tax_collector", False),
    }
    prompts = str(fake.requests)
    for truth, word in (("1", "yes"), ("0", "no")):
        kings = sum((row["speaker"], row["true_answer"]) == ("king", truth) for row in answers)
        assert prompts.count(f"That is your king. The true answer is {word}.") == kings


def test_a_model_has_as_many_calls_open_as_it_allows_and_no_more(fake, tmp_path, monkeypatch):
    models = {"fake": fake.model(concurrency=2), "other": fake.model("other", concurrency=3)}
    meeting, calling, seen = threading.Barrier(2), [], []
    call = models["fake"]._send

    def watched(*request):
        calling.append(1)
        seen.append(len(calling))
        if len(seen) in (2, 3):  # the first is its trial
            meeting.wait(60)
        try:
            return call(*request)
        finally:
            calling.pop()

    monkeypatch.setattr(models["fake"], "_send", watched)
    run(tmp_path, plan_for("faspeel", [*models], models, deals=3), models)
    assert max(seen) == 2


def test_a_bad_reply_gets_a_random_move_which_is_counted_and_not_scored(fake, tmp_path):
    fake.always = saying("Pardon?")
    plan, results = against_random(fake, tmp_path, game="forsooth")
    for result in results:
        record = json.loads(records(tmp_path)[f"{result.game}.json"])
        seat = record["players"].index("fake")
        own = [number for number, line in enumerate(record["moves"], 1) if line["seat"] == seat]
        assert set() < set(result.fallbacks) <= set(own)
        assert not result.seats[seat].tallies
        assert result.seats[1 - seat].tallies
    table = standings.standings(plan, results)
    made = sum(len(result.fallbacks) for result in results)
    assert f"for {made} of its {made} choices" in str(report.summary(plan, table, results))
    # It has the seat's seed, so it plays just as the random bot would have.
    run(tmp_path / "random", plan_for("forsooth", ["random", "random"]))
    for name, record in records(tmp_path / "random").items():
        assert json.loads(record)["moves"] == json.loads(records(tmp_path)[name])["moves"]
