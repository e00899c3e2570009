"""A language model in a seat at a live table."""

import threading

import pytest

from tests.llm.fake import REASONING, FakeModel, Response
from tests.support.servers import Server
from tests.web.guests import party
from tests.web.scripts import HEADS, play_out

KEY = "sk-not-for-anyone-to-see"


@pytest.fixture(scope="module")
def parlour_with_model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("models")
    with FakeModel() as fake, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAKE_KEY", KEY)
        models = fake.file(folder, key_variable="FAKE_KEY", concurrency=8)
        with Server(folder / "parlour.db", "--models", str(models)) as server:
            yield server, fake


def facing_the_model(server):
    """A guest's table, once the model has set up."""
    (ada,) = party(server, "faspeel", ["Ada"], start=False, first=0)
    assert ">fake<" in ada.page()
    ada.do("notes", text="A private note")
    seated = ada.do("seatbot", level="fake")["version"]
    ada.step("start")
    ada.watcher.look(after=seated + 1)
    return ada


def test_a_model_is_seated_as_a_bot_and_plays_its_own_moves(parlour_with_model):
    server, fake = parlour_with_model
    ada = facing_the_model(server)
    table = ada.table()
    assert table["waiting_on"] == [0]
    assert (table["seats"][1]["bot"], table["seats"][1]["house_moves"]) == ("fake", 0)
    assert fake.headers[-1]["Authorization"] == f"Bearer {KEY}"
    assert "A private note" not in str(fake.requests)
    assert REASONING not in ada.page() + ada.watcher.get().text


def test_a_failing_model_falls_back_visibly_and_its_key_appears_nowhere(
    parlour_with_model, monkeypatch
):
    server, fake = parlour_with_model
    monkeypatch.setattr(fake, "always", Response(401, f"{KEY} is not a good key"))
    ada = facing_the_model(server)
    assert ada.table()["seats"][1]["house_moves"] == 1
    assert "by the house" in ada.page()
    ada.play("resign")
    stored = [path.read_text("latin-1") for path in server.db.parent.glob("parlour.db*")]
    shown = [ada.page(), ada.watcher.get().text, ada.watcher.get("/record").text, server.log()]
    assert not any(KEY in text for text in stored + shown)


def test_slow_models_hold_up_neither_their_own_tables_nor_any_other(parlour_with_model):
    server, fake = parlour_with_model
    thought, fake.arrived = threading.Event(), threading.Semaphore(0)
    fake.script += [Response(500, hold=thought)] * 4
    slow = [server.table("faspeel", ["Ada"], ["fake"])[0] for _ in range(4)]
    assert all(fake.arrived.acquire(timeout=30) for _ in slow)
    slow[0].play(**HEADS)
    assert play_out(server.table("faspeel", ["Bo"], ["normal"], target=2)[0])["outcome"]
    assert slow[0].look()["waiting_on"] == [1]
    thought.set()
    assert slow[0].wait_for_turn()["view"]["phase"] == "turn"
