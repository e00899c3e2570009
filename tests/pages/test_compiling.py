"""What is compiled at one start is kept for the next."""

import subprocess
import sys

from parlour.core.messages import msg
from parlour.locale import Language

START = """
import sys
from pathlib import Path
from parlour.pages import templates
from parlour import locale

templates.prepare(Path(sys.argv[1]), ["en", "de"])
print(locale.language.cache_info().currsize, "babel.messages.pofile" in sys.modules)
"""


def test_a_second_start_compiles_nothing_and_a_damaged_file_is_made_again(tmp_path):
    def start():
        return subprocess.check_output([sys.executable, "-c", START, file], text=True).split()

    (file := tmp_path / "compiled").write_bytes(b"\xc1 damaged")
    assert start() == ["2", "True"]
    written = file.stat().st_ino
    assert start() == ["2", "False"]
    assert file.stat().st_ino == written


def test_a_catalogue_that_has_been_edited_is_compiled_again(tmp_path):
    for word in ("Ja", "Jawohl"):
        (catalogue := tmp_path / "edited.po").write_text(f'msgid "Yes"\nmsgstr "{word}"\n')
        assert Language("de", catalogue).word(msg("Yes")) == word
