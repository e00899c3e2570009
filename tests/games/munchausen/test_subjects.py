"""The built-in subjects, and lists as people save them."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InvalidInput
from parlour.games.munchausen import GAME
from parlour.games.munchausen.hosting import deck

A, B, C = "How you sank Belgium, twice", "Why the señor’s café owes you £5", "Your duel; and after"


def test_there_are_two_hundred_subjects_and_they_read_back_as_they_are():
    assert len(set(deck.BUILT_IN)) >= 200
    assert deck.read("\n".join(deck.BUILT_IN).encode()) == list(deck.BUILT_IN)


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}\n{C}",
        f"\n  {A}  \r\n\r\n{B}\r{A.upper()}.\r\n{C}\n\n",
        f"# Friday\n\nSome ideas\n\n- {A}\n* **{B}**\n\n## More\n\n---\n1. [{C}](page)\n",
        f"Friday\n======\n\nSea stories:\n• {A}\n<!-- not\nthis -->\n2) {B}\n- [x] {C}",
        f"---\ntitle: Friday\n---\n- How you sank\n  Belgium, twice\n- {B}\n- {C}",
        f'Friday’s list\nSubject\n"How you sank\nBelgium, twice"\n{B}\n{C}',
        f'Friday,,\n,,\nid,Subject,by\n1,"{A}",Ada\n2,{B},Bo\n,,\n3,{C},\n',
        f'sep=;\nby;subject\nAda;{A}\nBo;{B}\nCy;"{C}"',
        f"subject\tused\n{A}\tyes\n{B}\tno\n{C}",
        f"| No. | Subject |\n|---|:--|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |",
        f'"{A}",,\n{B},,\n{C},,',
        f"1\t{A}\n2\t{B}\n3\t{C}",
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert deck.read(text.encode()) == [A, B, C]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman"]
)
def test_a_list_is_read_in_any_usual_encoding(encoding):
    assert deck.read(f"{A}\r\n{B}\r\n{C}".encode(encoding)) == [A, B, C]


@pytest.mark.parametrize(
    ("encoding", "subjects"),
    [
        ("cp1251", ["Как вы украли луну у турецкого султана", "Почему король должен вам шляпу"]),
        (
            "shift_jis",
            ["あなたが月を盗んだときの話をしてください", "王様があなたに帽子を借りている理由"],
        ),
        ("cp1252", ["Comment vous avez mangé la forêt à Noël", "Où est passé l’évêque ?"]),
    ],
)
def test_other_languages_are_read_in_their_own_code_pages(encoding, subjects):
    assert deck.read("\n".join(subjects).encode(encoding)) == subjects


def test_numbers_and_marks_within_a_subject_are_kept():
    subjects = ["1,000 geese, and you", "1812: your part in it", "3.5 wives", "<b>x</b> * y_z"]
    assert deck.read("\n".join(subjects).encode()) == subjects


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no subjects"),
        (b"# Only a heading\n\n12\n", "no subjects"),
        (b"id,subject\n", "no subjects"),
        (b"id,idea\n1,The moon\n2,The sun", "Line 1 starts a table .* none is called “subject”"),
        (b"subject,subject\na,b", "two columns"),
        (b"id,subject\n1,The moon\n2,The sun, twice", "Line 3 has more columns"),
        (b'subject,by\n"The moon,Ada\nThe sun,Bo\nA star,Cy', "Line 2 opens a quotation mark"),
        (b"The moon\n" + b"word " * 200, "Line 2 is too long"),
        (b"x" * deck.LARGEST, "Line 1 is too long"),
        (b"x\n" * deck.LARGEST, "at most 200,000 bytes"),
        (b"The moon\nThe \x1b[31msun", "Line 2 holds a control character"),
        (b"PK\x03\x04\x14\x00", "workbook"),
        (b'["The moon", "The sun"]', "JSON"),
        (b"\xff\xfeT\x00h", "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_clear_list_is_refused_with_the_cause(content, cause):
    with pytest.raises(InvalidInput, match=cause):
        deck.read(content)


seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
MARKS = [*'\n\r\t,;|"#*_`[]()-=: é表\0\x1b\ufeff', "subject", "sep=;", "1. ", "<!--", "---", A]
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])


@seeded
@given(st.lists(st.sampled_from(MARKS), max_size=30), ENCODINGS, st.binary(max_size=3))
def test_any_file_gives_subjects_that_can_be_played_or_raises_only_invalid_input(
    marks, encoding, noise
):
    with suppress(InvalidInput):
        subjects = deck.read("".join(marks).encode(encoding) + noise)
        assert len(set(subjects)) == len(subjects) > 0
        for subject in subjects:
            assert subject == " ".join(subject.split())
            assert GAME.read_move({"type": "propose", "subject": subject}).subject == subject


@seeded
@given(
    st.lists(st.sampled_from([A, B, C, *deck.BUILT_IN]), min_size=1, max_size=8, unique=True),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.permutations(["id", "Subject", "by"]),
    ENCODINGS,
)
def test_a_spreadsheet_reads_back_as_it_was_written(
    subjects, separator, quoting, columns, encoding
):
    sheet = io.StringIO()
    writer = csv.DictWriter(sheet, columns, delimiter=separator, quoting=quoting)
    writer.writeheader()
    writer.writerows({"id": n, "Subject": each, "by": "Ada"} for n, each in enumerate(subjects))
    assert deck.read(sheet.getvalue().encode(encoding)) == subjects
