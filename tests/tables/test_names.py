"""Names in any script, and none that could be mistaken for another."""

import pytest

from parlour import InvalidInput
from parlour.tables.keys import read_code
from parlour.tables.limits import LONGEST_NAME
from parlour.tables.names import look_alike, read_name


@pytest.mark.parametrize(
    "name",
    ["Zoë", "山田 花子", "فاطمة", "Дмитрий", "प्रिया", "می\u200cنا", "👩\u200d🚀", "<b>", "7"],
)
def test_a_name_in_any_script_is_kept_as_it_was_typed(name):
    assert read_name(name) == name


def test_a_name_is_put_on_one_line_with_nothing_that_reorders_its_neighbours():
    assert read_name(" \u202eAda\n\tLove\u2028lace\x1b ") == "Ada Love lace"


@pytest.mark.parametrize(
    "name",
    ["", " \t", "\u3000", "\u200b\u200d", "\u3164", "\u2800", "\u0301", "\ufe0f", "\U0001d159"],
)
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(InvalidInput, match="can see"):
        read_name(name)


def test_a_name_has_a_longest_length_however_its_accents_were_typed():
    assert len(read_name("e\u0301" * LONGEST_NAME)) == LONGEST_NAME
    with pytest.raises(InvalidInput, match=str(LONGEST_NAME)):
        read_name("e" * (LONGEST_NAME + 1))


def test_a_heap_of_accents_is_refused_before_anything_sorts_it(monkeypatch):
    monkeypatch.delattr("parlour.tables.names.unicodedata")
    with pytest.raises(InvalidInput, match=str(LONGEST_NAME)):
        read_name("e" + "\u0301\u0323" * 50_000)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ada", "aDA"),
        ("Ada", "Ａｄａ"),
        ("Ada", "A\u200bda\u00ad"),
        ("Ada", "\u0410d\u0430"),
        ("Jo Ann", "JoAnn"),
        ("Strauß", "STRAUSS"),
        ("ハナ", "ﾊﾅ"),
        ("Zoë", "Zoe\u200d\u0308"),
        ("Дима", "дима"),
        ("Bill", "BiII"),
        ("Bill", "Bi1\u0406"),
        ("Otto", "0tto"),
    ],
)
def test_names_that_differ_only_in_case_width_or_what_is_unseen_look_alike(one, other):
    assert look_alike(one, other)


@pytest.mark.parametrize(
    ("one", "other"), [("Zoe", "Zoë"), ("Ada", "Ada 2"), ("Ali", "All"), ("山田", "山本")]
)
def test_names_that_can_be_told_apart_do_not(one, other):
    assert not look_alike(one, other)


@pytest.mark.parametrize(
    "pasted",
    [
        "ｐｉ-ｄａ ｆｕ",
        "Code: PIDAFU",
        "the code is pidafu.",
        "Code PI DA FU, before dinner",
        "コードはPIDAFUです",
        "Come to https://club.example/parlour/t/PIDAFU and sit down",
        "Parole (http://192.168.1.4:1785/t/pidafu/screen?lang=fr).",
    ],
)
def test_a_code_is_found_in_whatever_was_pasted(pasted):
    assert read_code(pasted) == "PIDAFU"
    assert read_code("Code: PIDAFUL") is None
