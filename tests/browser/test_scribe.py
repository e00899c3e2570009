"""A real Whisper model, listening to synthesised speech."""

import os
import wave

import numpy
import pytest
from playwright.sync_api import expect

from parlour import InvalidInput
from parlour.scribe import RATE, Scribe
from tests.support import speech
from tests.support.browsers import HOST, Guests, launch, path_of, press
from tests.support.servers import Server, server_at
from tests.web.guests import party
from tests.web.scripts import COMPANY, begin_tale, refusal

KEEP_AUDIO = """() => {
  AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
}"""


@pytest.fixture(scope="module")
def parlour(tmp_path_factory):
    if not speech.is_prepared():
        pytest.skip("run scripts/speech")
    flags = "--scribe", "--scribe-model", str(speech.MODEL)
    with server_at(HOST, tmp_path_factory.mktemp("scribe") / "parlour.db", *flags) as server:
        yield server


def aloud(server):
    """Bo is telling."""
    return begin_tale(party(server, "munchausen", COMPANY[:3], telling="spoken"))


def bring(guest, sound, seat=1):
    return guest.http.post(f"/t/{guest.code}/scribe", params={"seat": seat}, content=sound)


def test_a_microphones_words_reach_the_television_and_the_chronicle(browser, parlour, tmp_path):
    with wave.open(str(speech.SOUNDS[2])) as said, wave.open(str(tmp_path / "a.wav"), "w") as room:
        room.setparams(said.getparams())
        silence = bytes(2 * said.getframerate())
        room.writeframes(silence + said.readframes(said.getnframes()) + 20 * silence)
    microphone = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
    microphone += [f"--use-file-for-fake-audio-capture={tmp_path / 'a.wav'}"]
    ada, bo, _ = aloud(parlour)
    with (
        launch(browser.browser_type, *microphone) as hearing,
        Guests(hearing, parlour.url) as guests,
    ):
        phone = guests.arrive_as(bo, parlour.public_url)
        press(phone, "Have the scribe")
        expect(phone.locator("#notices")).to_contain_text("https or localhost")
        laptop = guests.arrive_as(ada)
        laptop.evaluate(KEEP_AUDIO)
        television = guests.arrive(f"{path_of(laptop)}/screen")
        press(laptop, "Have the scribe")
        for page in (phone, television):
            expect(page.get_by_text("The scribe is listening")).to_be_visible()
        expect(television.locator("#stage")).to_contain_text("send a letter", timeout=60_000)
        laptop.evaluate("audio.suspend()")  # as a locked iPhone does
        laptop.wait_for_function("() => audio.state === 'running'")
        laptop.evaluate("() => { audio.resume = () => {}; audio.suspend(); }")
        expect(laptop.locator("#notices")).to_contain_text("has stopped", timeout=10_000)
        press(laptop, "Have the scribe")
        expect(television.get_by_text("The scribe is listening")).to_be_visible()
        laptop.reload()
        expect(television.get_by_text("The scribe is listening")).to_be_hidden()
    ada.step("call_off")
    chronicle = ada.http.get(f"/t/{ada.code}/replay/1?review", follow_redirects=True).text
    assert "send a letter" in chronicle
    assert "by machine" in chronicle


def test_silence_writes_nothing_and_sound_is_taken_only_from_the_open_microphone(parlour):
    ada, bo, _ = aloud(parlour)
    refusal(bring(ada, b"sound"), 409)
    version = ada.do("microphone", on=True)["version"]
    refusal(bring(bo, b"sound"), 409)
    refusal(bring(ada.stranger(), b"sound"), 401)
    refusal(bring(ada, b"sound", seat=2), 409)
    refusal(bring(ada, bytes(10**6)), 413)
    for nothing in (b"", b"\x01", bytes(96_000)):
        assert bring(ada, nothing).json() == {"version": version}


def test_last_words_that_miss_the_end_of_a_tale_are_kept(parlour):
    ada, bo, _ = aloud(parlour)
    ada.do("microphone", on=True)
    bo.play("finish")
    bring(ada, speech.samples(11)).raise_for_status()
    assert "the whole truth" in ada.page()
    ada.step("call_off")
    chronicle = ada.http.get(f"/t/{ada.code}/replay/1?review", follow_redirects=True).text
    assert "the whole truth" in chronicle


def test_half_a_minute_of_quick_speech_is_taken_down_to_its_end(parlour):
    ada, _, _ = aloud(parlour)
    ada.do("microphone", on=True)
    said = numpy.frombuffer(b"".join(map(speech.samples, range(12))), "<i2")[-35 * RATE :]
    quick = numpy.interp(numpy.arange(0, len(said), 1.2), numpy.arange(len(said)), said)
    bring(ada, quick.astype("<i2").tobytes()).raise_for_status()
    assert "the whole truth" in ada.page()


def test_the_scribe_fetches_nothing_and_reports_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    with pytest.raises(InvalidInput, match="has no tokenizer"):
        Scribe(str(tmp_path))
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


FAILING = """
from parlour import cli, scribe
scribe.Scribe.__init__ = lambda *_: None
scribe.Scribe.take_down = lambda *_: 1 / 0
cli.main()
"""


def test_play_goes_on_when_the_scribe_fails(tmp_path):
    with Server(tmp_path / "parlour.db", "--scribe", program=("-c", FAILING)) as server:
        server.may_fault = True
        ada, bo, _ = aloud(server)
        ada.do("microphone", on=True)
        assert "missed that" in refusal(bring(ada, b"sound"), 409)
        bo.play("finish")
