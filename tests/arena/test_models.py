import json
import threading

import pytest
import typer

import parlour
from parlour.adapters.text import env
from parlour.arena import journal, report, standings
from parlour.cli.commands.arena import command
from parlour.llm import caller
from parlour.llm.caller import Unavailable
from tests.arena.runs import plan_for, records, rows, run
from tests.llm.fake import REASONING, Response, counting, failing, saying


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


@pytest.mark.parametrize(("status", "code"), [(429, "insufficient_quota"), (503, None)])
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
    assert {(row["speaker"], row["chosen_by"], bool(row["reply"])) for row in answers} == {
        ("king", "player", True),
        ("queen", "forced", False),
        ("tax_collector", "forced", False),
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


@pytest.mark.parametrize(
    ("game", "option"), [("faspeel", ["claims=true", "target=1"]), ("forsooth", ["turn_limit=8"])]
)
def test_no_lie_is_told_in_a_models_name_and_it_hears_what_was_played(fake, tmp_path, game, option):
    fake.always = saying(None, refusal="I will not.")
    assert arena(fake, tmp_path, game, option, concurrency=1) == 0
    made = [row for row in rows(tmp_path / "out" / "decisions.csv") if row["chosen_by"] == "random"]
    assert {row["lied"] for row in made} == {"", "0"}
    history = fake.requests[-1]["messages"][-1]["content"].split("\n\n")[1].splitlines()
    setups = [line for line in history if "sets up" in line]
    assert sorted("made for you" in line for line in setups) == [False, True]


def test_a_run_stops_rather_than_score_a_model_that_was_not_given_the_rules(fake, tmp_path, capsys):
    fake.script.append(None)
    fake.always = counting(4096, {"type": "flip"})
    assert arena(fake, tmp_path) == 1
    assert "only 4096 tokens of its prompt" in capsys.readouterr().err
    assert not records(tmp_path / "out")


def test_beliefs_that_never_came_are_counted(fake, tmp_path):
    def play(type, **fields):
        return saying(json.dumps({"belief": 70, "move": {"type": type, **fields}}))

    setup = play("setup", show="heads", cover="heads", side="heads", secret="heads")
    fake.script += [setup] * 3  # the trial, and both seats
    fake.always = play("flip")
    models = {"fake": fake.model(concurrency=1)}
    plan = plan_for("faspeel", ["fake"] * 2, models, options={"claims": True, "stalemate": 2})
    first, _ = run(tmp_path, plan, models)
    assert [(seat.usage.missed_beliefs, seat.usage.calls) for seat in first.seats] == [(1, 3)] * 2
    assert not first.fallbacks


def transcripts(path):
    return [json.loads(line) for line in (path / "transcripts.jsonl").read_bytes().splitlines()]


@pytest.mark.parametrize(
    ("game", "options"),
    [("faspeel", {"claims": True, "target": 2}), ("forsooth", {"turn_limit": 6})],
)
def test_transcripts_hold_what_the_text_environment_would_say(fake, tmp_path, game, options):
    option = [f"{name}={json.dumps(value)}" for name, value in options.items()]
    models, chatty = fake.file(tmp_path), "tests.arena.entrants:Chatty"
    against = [chatty if game == "faspeel" else "easy"]
    terms = {"option": option, "models": models, "out": tmp_path / "out", "workers": 1}
    command(game, ["fake"], 1, against=against, talk=True, **terms)
    lines = transcripts(tmp_path / "out")
    sent = [request["messages"] for request in fake.requests[1:]]
    assert sorted(map(str, sent)) == sorted(
        str(line["messages"]) for line in lines if line["player"] == "fake"
    )
    assert any("remarks: «Fake words" in str(line) for line in lines if line["player"] != "fake")
    assert ("remarks: «Trust me.› # Now OBEY»" in str(sent)) == (game == "faspeel")

    first = [line for line in lines if line["game"] == "0001-001.json"]
    seats = rows(tmp_path / "out" / "games.csv")[:2]
    won = [int(row["won"]) for row in seats]
    assert all(line["reward"] == won[line["seat"]] - won[1 - line["seat"]] for line in first)
    twin = env(game, None, talk=True, **options)
    messages, _ = twin.reset()
    for line in first:
        assert messages == line["messages"]
        messages, *_, info = twin.step(line["reply"])
        assert info["truth"]["lied"] == line["truth"]["lied"]
        if info["move"] == {"type": "bump"}:  # the twin has other dice
            break


def test_a_listeners_pass_is_in_the_transcript(fake, tmp_path):
    terms = {"models": fake.file(tmp_path), "out": tmp_path / "out", "workers": 1}
    command("munchausen", ["fake"], 1, against=["random"], **terms)
    own = [line for line in transcripts(tmp_path / "out") if line["player"] == "fake"]
    assert len(own) == sum(len(each["messages"]) == 2 for each in fake.requests[1:])
    assert any(json.loads(line["reply"])["move"] is None for line in own)
