"""The model and the synthesised speech that `scripts/speech` prepares. Needs only Python."""

from pathlib import Path

FOLDER = Path.home() / ".cache/parlour-speech"
MODEL = FOLDER / "whisper-base"
SAID = (Path(__file__).parents[1] / "fixtures/spoken.txt").read_text("utf-8").splitlines()
SOUNDS = [FOLDER / f"{number}.wav" for number in range(len(SAID))]


def is_prepared():
    return all(path.exists() for path in (MODEL, *SOUNDS))


def samples(number):
    """One sentence, as a page would send it."""
    from faster_whisper import decode_audio

    return (decode_audio(str(SOUNDS[number])) * 0x7FFF).astype("<i2").tobytes()
