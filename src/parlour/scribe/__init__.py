"""Speech to text, on this machine. Sound passes through memory and is never stored."""

import os
from pathlib import Path

from parlour.core.data import one_line
from parlour.core.errors import InvalidInput, needs_extra, shown
from parlour.core.messages import either

RATE = 16_000
LONGEST_SOUND = 30 * RATE * 2  # bytes: the half-minute that Whisper hears at once
MOST_REPETITIVE = 2.4  # text that compresses better is a model in a loop, by Whisper's own measure


class Scribe:
    def __init__(self, model: str) -> None:
        """`model` is a folder, or a size, which faster-whisper downloads once."""
        # Both libraries would otherwise report their use to their makers.
        os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")
        with needs_extra("scribe"):
            from faster_whisper import WhisperModel, available_models
        folder = Path(model).expanduser()
        if not folder.is_dir() and model not in available_models():
            sizes = either(available_models())
            raise InvalidInput(f"--scribe-model is a folder or {sizes}, not {shown(model)}.")
        if folder.is_dir() and not (folder / "tokenizer.json").is_file():  # or one is fetched
            raise InvalidInput(f"The scribe’s model {shown(model)} has no tokenizer.json.")
        try:
            # One thread, so that a second core is left for the tables.
            self._model = WhisperModel(
                str(folder) if folder.is_dir() else model, "cpu", compute_type="int8", cpu_threads=1
            )
        except Exception as error:  # the hub's client and the model's reader share no base class
            cause = one_line(str(error))[:300]
            raise InvalidInput(f"The scribe’s model {shown(model)} did not load: {cause}") from None

    def take_down(self, sound: bytes, language: str) -> str:
        """The words in 16-bit mono samples at `RATE`. Empty for silence or mere noise."""
        import numpy

        samples = numpy.frombuffer(sound, "<i2", len(sound) // 2).astype("float32") / 2**15
        spoken = language.partition("-")[0]
        segments, _ = self._model.transcribe(
            samples,
            language=spoken if spoken in self._model.supported_languages else None,
            vad_filter=True,
            # One quick pass: captions are wanted within seconds.
            beam_size=1,
            temperature=0,
            without_timestamps=True,
        )
        heard = (each.text for each in segments if each.compression_ratio <= MOST_REPETITIVE)
        return " ".join("".join(heard).split())
