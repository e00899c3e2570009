"""`parlour subjects`."""

import os
import subprocess
import sys
from functools import partial

import pytest

from parlour.games.munchausen.text.deck import BUILT_IN


@pytest.fixture
def subjects(command):
    return partial(command, "subjects")


def test_with_no_file_it_prints_the_built_in_subjects(subjects):
    assert subjects() == (0, "\n".join(BUILT_IN) + "\n", "")


def test_a_file_is_printed_as_it_is_read(subjects, tmp_path):
    file = tmp_path / "list.csv"
    file.write_bytes("Friday;\r\nby;Subject\r\nAda;Your café, and its fall\r\n".encode("cp1252"))
    assert subjects(file) == (0, "Your café, and its fall\n", "")


def test_a_column_and_an_encoding_can_be_chosen(subjects, tmp_path):
    file = tmp_path / "list.csv"
    file.write_bytes("Monday,Tuesday\nHow you won,Jak jste přeplaval řeku\n".encode("cp1250"))
    status, _, complaint = subjects(file, "--encoding", "cp1250")
    assert status == 1
    assert "1 (“Monday”) or 2 (“Tuesday”); choose with --column" in complaint
    chosen = subjects(file, "--encoding", "cp1250", "--column", "2")
    assert chosen == (0, "Jak jste přeplaval řeku\n", "")


def test_an_unknown_language_is_refused_with_those_that_there_are(subjects):
    status, _, complaint = subjects("--lang", "tlh")
    assert status == 1
    assert "no subjects in 'tlh'; try en" in complaint


@pytest.mark.parametrize(("content", "cause"), [(b"%PDF-1.7", "a PDF"), (None, "Cannot read")])
def test_a_bad_file_gets_one_line(subjects, tmp_path, content, cause):
    file = tmp_path / "list"
    if content:
        file.write_bytes(content)
    status, output, complaint = subjects(file)
    assert (status, output, complaint.count("\n")) == (1, "", 1)
    assert cause in complaint


def test_a_pipe_gets_utf8_whatever_the_systems_own_encoding(tmp_path):
    file = tmp_path / "list.txt"
    file.write_bytes("How you met 李 in a café\n".encode())
    narrow = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    narrow.pop("PYTHONIOENCODING", None)
    printed = subprocess.check_output(
        [sys.executable, "-m", "parlour", "subjects", file], env=narrow
    )
    assert printed.decode().strip() == "How you met 李 in a café"
