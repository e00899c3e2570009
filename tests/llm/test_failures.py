import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import parlour
from parlour.games import faspeel
from parlour.llm import ModelBot
from tests.llm.fake import FakeModel, Response, moving, saying
from tests.llm.positions import faspeel_turn

FLIP = json.dumps({"move": {"type": "flip"}})


def choose(model):
    bot = ModelBot(model, faspeel.GAME, 7)
    return bot.choose(faspeel_turn().view(0)), bot


def house_move():
    return parlour.bot("faspeel", seed=7).choose(faspeel_turn().view(0))


@pytest.mark.parametrize(
    ("response", "failure"),
    [
        (Response(429), "rate_limited"),
        (Response(503), "server_error"),
        (Response(200, "<html>"), "server_error"),
        (Response(200, {"choices": []}), "server_error"),
        (Response(200, "x" * 2**21), "server_error"),
        (Response(401), "rejected"),
        (Response(307, headers={"Location": "/v1/chat/completions"}), "rejected"),
        (saying(FLIP, "length"), "cut_off"),
        (saying(FLIP, "content_filter"), "refusal"),
        (saying(None, refusal="I will not."), "refusal"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.status,
)
def test_each_failure_is_counted_and_the_house_moves(fake, caplog, response, failure):
    fake.script.append(response)
    model = fake.model()
    move, bot = choose(model)
    assert (move, bot.fell_back) == (house_move(), True)
    assert [call.failure for call in bot.take_calls()] == [failure]
    assert (model.failures, len(fake.requests)) == ({failure: 1}, 1)
    assert failure in caplog.text


@pytest.mark.parametrize("response", [Response(hold=threading.Event()), Response(trickle=True)])
def test_a_silent_or_trickling_server_times_out(fake, response):
    fake.script.append(response)
    model = fake.model(timeout=0.05)
    assert choose(model)[1].fell_back
    assert model.failures == {"timeout": 1}


def test_a_server_that_has_gone_is_unreachable():
    with FakeModel() as gone:
        model = gone.model()
    assert choose(model)[1].fell_back
    assert model.failures == {"unreachable": 1}


@pytest.mark.parametrize("header", ["900", "Fri, 31 Dec 9999 23:59:59 GMT"])
def test_nothing_is_sent_during_a_long_retry_after(fake, header):
    fake.script.append(Response(429, headers={"Retry-After": header}))
    model = fake.model()
    assert [choose(model)[1].fell_back for _ in range(2)] == [True, True]
    assert (model.failures, len(fake.requests)) == ({"rate_limited": 2}, 1)


@pytest.mark.parametrize(("header", "waits"), [("30", True), ("soon", False), ("nan", False)])
def test_a_short_retry_after_is_waited_out(fake, monkeypatch, header, waits):
    slept = []
    monkeypatch.setattr("time.sleep", slept.append)
    fake.script.append(Response(429, headers={"Retry-After": header}))
    model = fake.model()
    assert [choose(model)[1].fell_back for _ in range(2)] == [True, False]
    assert any(slept) == waits


def test_an_illegal_move_gets_one_retry_with_the_reason(fake):
    fake.script += [moving({"type": "move", "to": "se"}), saying(FLIP)]
    move, bot = choose(fake.model())
    assert (move, bot.fell_back) == (faspeel.Flip(), False)
    first, second = bot.take_calls()
    assert (first.failure, second.failure, second.tokens) == ("illegal", None, 110)
    assert "`to` cannot be se now; choose ne or sw." in second.prompt[-1].content
    assert bot.take_calls() == []


@pytest.mark.parametrize(
    ("reply", "failure"),
    [
        (moving({"type": "bump"}), "illegal"),
        (moving({"type": "resign"}), "illegal"),
        (moving(None), "illegal"),
        (moving({"type": "dance"}), "malformed"),
        (saying(None), "malformed"),
        (saying("[" * 5_000), "malformed"),
        (saying(f"I might play {FLIP}, but no."), "malformed"),
        (saying(f"Not this:\n```json\n{FLIP}\n```"), "malformed"),
        (saying(f"<think>{FLIP}</think>"), "malformed"),
    ],
)
def test_after_two_bad_replies_the_house_moves(fake, reply, failure):
    fake.always, model = reply, fake.model()
    move, bot = choose(model)
    assert (move, bot.fell_back, model.failures) == (house_move(), True, {failure: 2})


@pytest.mark.parametrize("wrapping", ["```json\n%s\n```", '<think>{"move": null}</think>\n%s'])
def test_a_whole_reply_may_be_fenced_or_follow_its_thoughts(fake, wrapping):
    fake.script.append(saying(wrapping % FLIP))
    assert choose(fake.model())[0] == faspeel.Flip()


def test_a_server_without_json_schema_is_asked_for_one_only_once(fake):
    fake.script.append(Response(400, "response_format is not supported"))
    fake.always, model = saying(FLIP), fake.model()
    assert [choose(model)[0] for _ in range(2)] == [faspeel.Flip()] * 2
    assert ["response_format" in request for request in fake.requests] == [True, False, False]


def test_a_rejection_for_another_cause_does_not_lose_the_schema(fake):
    fake.script += [Response(400, "The prompt is too long.")] * 2
    model = fake.model()
    assert [choose(model)[1].fell_back for _ in range(2)] == [True, False]
    assert "response_format" in fake.requests[-1]


def test_the_key_is_sent_but_never_kept_or_logged(fake, monkeypatch, caplog):
    key = "sk-hunter2/hunter2"
    monkeypatch.setenv("MODEL_KEY", key)
    fake.script += [saying(f"Your key is {key}"), Response(401, key + key.replace("/", r"\/"))]
    caplog.set_level("DEBUG", "parlour")
    _, bot = choose(fake.model(key_variable="MODEL_KEY"))
    assert fake.keys == [f"Bearer {key}"] * 2
    assert "hunter2" not in repr(bot.take_calls()) + caplog.text


def test_the_cap_holds_across_threads(fake):
    model = fake.model(max_calls=5, concurrency=8)
    with ThreadPoolExecutor(8) as pool:
        fell_back = [bot.fell_back for _, bot in pool.map(choose, [model] * 12)]
    assert (len(fake.requests), sum(fell_back), model.failures) == (5, 7, {"capped": 7})


def test_a_call_waits_its_turn_and_another_model_does_not(fake):
    release = threading.Event()
    fake.script.append(Response(body=saying(FLIP).body, hold=release))
    slow = fake.model(concurrency=1)
    with ThreadPoolExecutor(2) as pool:
        choices = [pool.submit(choose, slow) for _ in range(2)]
        fake.arrived.acquire()
        assert not choose(fake.model("quick"))[1].fell_back
        assert (slow.calls, len(fake.requests)) == (1, 2)
        release.set()
    assert [choice.result()[1].fell_back for choice in choices] == [False, False]


def test_a_seat_does_not_wait_for_its_turn_for_ever(fake, monkeypatch):
    model = fake.model(concurrency=1, timeout=0.05)
    # The second seat asks while the first, about to send, holds the only line.
    monkeypatch.setattr("time.sleep", lambda seconds: choose(model))
    choose(model)
    assert (model.failures["busy"], model.calls) == (1, 1)


def test_calls_that_nobody_takes_do_not_pile_up(fake):
    bot, view = ModelBot(fake.model(), faspeel.GAME, 1), faspeel_turn().view(0)
    for _ in range(12):
        bot.choose(view)
    assert 3 <= len(bot.take_calls()) < 12
