"""`parlour backup`."""

import stat
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.servers import Server, eventually
from tests.support.tales import open_tale, passages


def test_a_copy_made_during_play_is_one_private_file_that_can_be_served(command, server, tmp_path):
    (teller, _), told, copied = open_tale(server), [], threading.Event()

    def keep_telling():
        while not copied.is_set():
            teller.play("narrate", text=str(len(told)))
            told.append(str(len(told)))

    copy = tmp_path / "backups" / "copy.db"
    with ThreadPoolExecutor(1) as client:
        telling = client.submit(keep_telling)
        try:
            at_least = eventually(lambda: len(told))
            result = command("backup", copy, "--db", server.db)
        finally:
            copied.set()
    telling.result()
    assert result == (0, f"Copied {server.db} to {copy}.\n", "")
    assert list(copy.parent.iterdir()) == [copy]
    assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    with Server(copy) as restored:
        kept = passages(teller.on(restored).look())
        assert len(kept) >= at_least
        assert kept == told[: len(kept)]
        teller.on(restored).play("narrate", text="And so on.")


@pytest.mark.parametrize(
    ("source", "target", "cause"),
    [
        ("missing.db", "copy.db", "There is no database at missing.db."),
        ("letter.txt", "copy.db", "file is not a database"),
        ("empty.db", "letter.txt", "letter.txt exists already"),
        ("empty.db", "letter.txt/copy.db", "letter.txt is not a folder"),
        ("empty.db", "c" * 300, "File name too long"),
        ("postgresql://127.0.0.1/parlour", "copy.db", "use pg_dump"),
    ],
)
def test_a_refusal_is_one_line_and_changes_no_file(
    command, tmp_path, monkeypatch, source, target, cause
):
    monkeypatch.chdir(tmp_path)
    files = {"letter.txt": "Dear Baron, " * 100, "empty.db": ""}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    status, out, complaint = command("backup", target, "--db", source)
    assert (status, out, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == files
