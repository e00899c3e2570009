import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import parlour
from parlour.games import faspeel
from parlour.llm import ModelBot, caller
from parlour.llm.caller import BadReply, Caller, Unavailable
from parlour.llm.calls import ChatMessage
from parlour.llm.questions import Question
from tests.llm.fake import FakeModel, Response, counting, failing, moving, saying
from tests.llm.positions import faspeel_turn

FLIP = json.dumps({"move": {"type": "flip"}})
STEP = json.dumps({"move": {"type": "move", "to": "ne"}})


def choose(model):
    bot = ModelBot(model, faspeel.GAME, 7)
    return bot.take_turn(faspeel_turn().view(0)), bot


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
        (failing(429, "insufficient_quota"), "rejected"),
        (failing(200, 429), "rate_limited"),
        (failing(200, "rate_limit_exceeded"), "rate_limited"),
        (failing(200, 402), "rejected"),
        (failing(200, 502), "server_error"),
        (Response(200, {"choices": [{"message": {}, "error": {"code": 408}}]}), "timeout"),
        (saying(FLIP, "error"), "server_error"),
        (Response(307, headers={"Location": "/v1/chat/completions"}), "rejected"),
        (saying(FLIP, "length"), "cut_off"),
        (saying(FLIP, "content_filter"), "refusal"),
        (saying(None, refusal="I will not."), "refusal"),
        (Response(200, {"choices": [{"finish_reason": "content_filter: SAFETY"}]}), "refusal"),
        (failing(400, "invalid_prompt"), "refusal"),
        (Response(200, {"choices": [{"finish_reason": "length"}]}), "cut_off"),
    ],
    ids=lambda value: value if isinstance(value, str) else value.status,
)
def test_each_failure_is_counted_and_the_house_moves(fake, caplog, response, failure):
    fake.script.append(response)
    model = fake.model()
    turn, bot = choose(model)
    assert (turn.move, turn.fell_back) == (house_move(), True)
    assert [call.failure for call in bot.caller.calls] == [failure]
    assert (model.failures, len(fake.requests)) == ({failure: 1}, 1)
    assert failure in caplog.text


@pytest.mark.parametrize("response", [Response(hold=threading.Event()), Response(trickle=True)])
def test_a_silent_or_trickling_server_times_out(fake, response):
    fake.script.append(response)
    model = fake.model(timeout=0.05)
    assert choose(model)[0].fell_back
    assert model.failures == {"timeout": 1}


def test_a_server_that_has_gone_is_unreachable():
    with FakeModel() as gone:
        model = gone.model()
    assert choose(model)[0].fell_back
    assert model.failures == {"unreachable": 1}


@pytest.mark.parametrize("header", ["900", "Fri, 31 Dec 9999 23:59:59 GMT"])
def test_nothing_is_sent_during_a_long_retry_after(fake, header):
    fake.script.append(Response(429, headers={"Retry-After": header}))
    model = fake.model()
    assert [choose(model)[0].fell_back for _ in range(2)] == [True, True]
    assert (model.failures, len(fake.requests)) == ({"rate_limited": 2}, 1)


@pytest.mark.parametrize(("header", "waits"), [("30", True), ("soon", False), ("nan", False)])
def test_a_short_retry_after_is_waited_out(fake, monkeypatch, header, waits):
    slept = []
    monkeypatch.setattr("time.sleep", slept.append)
    fake.script.append(Response(429, headers={"Retry-After": header}))
    model = fake.model()
    assert [choose(model)[0].fell_back for _ in range(2)] == [True, False]
    assert any(slept) == waits


@pytest.mark.parametrize("wrap", [lambda body: body, lambda body: [body]])
def test_geminis_delay_is_read_from_its_body(fake, wrap):
    details = [{"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "58.5s"}]
    error = {"code": 429, "message": "Slow down.", "details": details}
    fake.script.append(Response(429, wrap({"error": error})))
    model = fake.model()
    (call,) = choose(model)[1].caller.calls
    assert (call.failure, call.reply) == ("rate_limited", "Slow down.")
    assert 30 < model.rest <= 58.5


def test_thoughts_that_are_only_in_the_total_are_counted(fake):
    fake.script.append(reply := saying(FLIP))
    reply.body["usage"]["total_tokens"] = 1_016
    assert choose(fake.model())[1].caller.calls[0].tokens == 1_016


@pytest.mark.parametrize(
    ("counts", "padding", "truncated"),
    [
        ([4096, 4096], 0, True),
        ([2050, 2050], 0, True),
        ([3000, 3000], 20_000, True),
        ([4096, 4104], 0, False),
        ([3000], 9_000, False),
    ],
)
def test_a_prompt_that_the_server_cut_is_noticed_from_its_count(fake, counts, padding, truncated):
    fake.script += [counting(count, {"type": "flip"}) for count in counts]
    turn, bot = choose(fake.model(prompt="x" * padding))
    assert [call.prompt_tokens for call in bot.caller.calls] == counts
    assert turn.fell_back == (bot.caller.calls[-1].failure == "truncated") == truncated


def test_an_illegal_move_gets_one_retry_with_the_reason(fake):
    fake.script += [moving({"type": "move", "to": "se"}), saying(FLIP)]
    turn, bot = choose(fake.model())
    assert (turn.move, turn.fell_back) == (faspeel.Flip(), False)
    first, second = bot.caller.calls
    assert (first.failure, second.failure, second.tokens) == ("illegal", None, 110)
    assert "`to` cannot be se now; choose ne or sw." in second.prompt[-1].content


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
        (saying(f"```json\n{STEP}\n``` or ```json\n{FLIP}\n```"), "malformed"),
        (saying(f"Either {STEP} or:\n```json\n{FLIP}\n```"), "malformed"),
        (saying(STEP + FLIP), "malformed"),
        (saying(f"<think>Perhaps ```{FLIP}```"), "malformed"),
        (saying(f"<think>{FLIP}</think>"), "malformed"),
    ],
)
def test_after_two_bad_replies_the_house_moves(fake, reply, failure):
    fake.always, model = reply, fake.model()
    turn, _ = choose(model)
    assert (turn.move, turn.fell_back, model.failures) == (house_move(), True, {failure: 2})


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{FLIP}\n```",
        f"<think>{STEP}</think>\n{FLIP}",
        f"Perhaps {STEP}…</think>{FLIP}",
        f"I shall flip.\n```json\n{FLIP}\n```",
        f"```\n{FLIP}\n```\nThat is, {FLIP}.",
        json.dumps({"reasoning": f"</think>```{STEP}```", "move": {"type": "flip"}}),
        [{"type": "text", "text": FLIP[:5]}, {"type": "text", "text": FLIP[5:]}],
    ],
)
def test_a_move_is_found_in_each_form_that_providers_give(fake, content):
    fake.script.append(saying(content))
    turn, _ = choose(fake.model())
    assert (turn.move, turn.fell_back, len(fake.requests)) == (faspeel.Flip(), False, 1)


@pytest.mark.parametrize(
    "reply",
    [
        saying(FLIP, reasoning="Hm."),
        saying(FLIP, reasoning_content="Hm."),
        saying([{"type": "thinking", "thinking": [{"text": "Hm."}]}, {"text": FLIP}]),
    ],
)
def test_a_call_keeps_the_thoughts_the_model_that_served_and_the_cost(fake, reply):
    fake.script.append(reply)
    (call,) = choose(fake.model())[1].caller.calls
    assert (call.reply, call.reasoning) == (FLIP, "Hm.")
    assert (call.served_by, call.cost) == ("fake-1-june", 0.25)


@pytest.mark.parametrize(
    ("refusals", "with_schema"),
    [
        ([Response(400, "response_format is not supported")], [True, False, False]),
        ([Response(500, "Failed to parse grammar")], [True, False, False]),
        ([Response(400, "Invalid argument.")] * 2, [True, True, False, False]),
        ([Response(400, "Invalid argument.")], [True, True, True]),
        ([Response(400, "The prompt is too long.")] * 2, [True, True, True]),
        ([Response(400, "Bad schema"), Response(401)], [True, False, True]),
    ],
)
def test_the_schema_is_dropped_only_when_it_was_the_trouble(fake, refusals, with_schema):
    fake.script += refusals
    fake.always, model = saying(FLIP), fake.model()
    choose(model)
    assert not choose(model)[0].fell_back
    assert ["response_format" in request for request in fake.requests] == with_schema


def test_the_log_says_why_a_call_was_rejected_unless_that_quotes_the_prompt(fake, caplog):
    fake.script.append(failing(403, None, "Use max_completion_tokens."))
    fake.script.append(failing(403, None, "Flagged: side heads, secret tails"))
    for _ in range(2):
        choose(fake.model())
    assert "Use max_completion_tokens." in caplog.text
    assert "secret" not in caplog.text


def ask_patiently(model):
    schema = {"properties": {"move": {}}}
    question = Question((ChatMessage("user", "Well?"),), schema, lambda found, _: found)
    return Caller(model, threading.Event()).ask(question)


def test_a_patient_caller_waits_longer_each_time_and_as_long_as_it_is_told(fake, monkeypatch):
    waits = []
    monkeypatch.setattr(Caller, "_sleep", lambda _, seconds: waits.append(seconds))
    monkeypatch.setattr("time.sleep", lambda _: None)
    fake.script += [Response(500), Response(529), failing(200, 429)]
    fake.script += [Response(429, headers={"Retry-After": "50"}), saying(FLIP)]
    assert ask_patiently(fake.model()) == json.loads(FLIP)
    assert waits == pytest.approx([0.6, 1.1, 2.1, 50], abs=0.4)


@pytest.mark.parametrize(
    ("response", "requests"),
    [
        (failing(503, None, "Go away."), 3),
        (failing(429, "insufficient_quota", "Go away."), 1),
        (failing(401, "invalid_api_key", "Go away."), 1),
        (Response(429, "Go away.", {"Retry-After": "900"}), 1),
    ],
)
def test_a_patient_caller_gives_up_in_the_servers_words(fake, monkeypatch, response, requests):
    monkeypatch.setattr(caller, "BACKOFF", lambda _: 0)
    fake.always = response
    with pytest.raises(Unavailable, match=f"HTTP {response.status}. Its server says: Go away."):
        ask_patiently(fake.model(retries=2))
    assert len(fake.requests) == requests
    fake.always = saying("Pardon?")
    with pytest.raises(BadReply):
        ask_patiently(fake.model())


def test_an_outage_that_uses_up_the_calls_is_still_an_outage(fake, monkeypatch):
    monkeypatch.setattr(caller, "BACKOFF", lambda _: 0)
    fake.always = Response(503)
    with pytest.raises(Unavailable, match="HTTP 503") as stop:
        ask_patiently(fake.model(max_calls=2))
    assert not stop.value.capped


def test_extra_fields_and_headers_are_sent_and_a_key_among_them_is_not_kept(fake):
    extra = {"reasoning": {"effort": "low"}, "seed": 7}
    model = fake.model(max_completion_tokens=9, extra=extra, headers={"api-key": "hunter2hunter2"})
    fake.script.append(Response(401, "hunter2hunter2 is wrong"))
    _, bot = choose(model)
    assert fake.requests[0].items() >= {**extra, "max_completion_tokens": 9}.items()
    assert "max_tokens" not in fake.requests[0]
    assert fake.headers[0]["api-key"] == "hunter2hunter2"
    assert "hunter2" not in repr([bot.caller.calls, model.settings.published()])


def test_the_key_is_sent_but_never_kept_or_logged(fake, monkeypatch, caplog):
    key = "sk-hunter2/hunter2"
    monkeypatch.setenv("MODEL_KEY", key)
    fake.script += [saying(f"Your key is {key}"), Response(401, key + key.replace("/", r"\/"))]
    caplog.set_level("DEBUG", "parlour")
    _, bot = choose(fake.model(key_variable="MODEL_KEY"))
    assert [each["Authorization"] for each in fake.headers] == [f"Bearer {key}"] * 2
    assert "hunter2" not in repr(bot.caller.calls) + caplog.text


def test_the_cap_holds_across_threads(fake):
    model = fake.model(max_calls=5, concurrency=8)
    with ThreadPoolExecutor(8) as pool:
        fell_back = [turn.fell_back for turn, _ in pool.map(choose, [model] * 12)]
    assert (len(fake.requests), sum(fell_back), model.failures) == (5, 7, {"capped": 7})


def test_a_call_waits_its_turn_and_another_model_does_not(fake):
    release = threading.Event()
    fake.script.append(Response(body=saying(FLIP).body, hold=release))
    slow = fake.model(concurrency=1)
    with ThreadPoolExecutor(2) as pool:
        choices = [pool.submit(choose, slow) for _ in range(2)]
        fake.arrived.acquire()
        assert not choose(fake.model("quick"))[0].fell_back
        assert (slow.calls, len(fake.requests)) == (1, 2)
        release.set()
    assert [choice.result()[0].fell_back for choice in choices] == [False, False]


def test_a_seat_does_not_wait_for_its_turn_for_ever(fake, monkeypatch):
    model = fake.model(concurrency=1, timeout=0.05)
    # The second seat asks while the first, about to send, holds the only line.
    monkeypatch.setattr("time.sleep", lambda seconds: choose(model))
    choose(model)
    assert (model.failures["busy"], model.calls) == (1, 1)


def test_calls_do_not_pile_up(fake):
    bot, view = ModelBot(fake.model(), faspeel.GAME, 1), faspeel_turn().view(0)
    for _ in range(12):
        bot.choose(view)
    assert len(bot.caller.calls) == 1
