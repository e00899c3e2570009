"""The built-in subjects, and lists as people save them."""

import csv
import io
import subprocess
import sys
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from parlour import InvalidInput, lists
from parlour.games.munchausen import GAME
from parlour.games.munchausen.text import deck
from parlour.lists.files import decoded

A, B, C = "How you sank Belgium, twice", "Why the señor’s café owes you £5", "Your duel; and after"
FIXTURES = Path(__file__).parent.parent / "fixtures" / "lists"


def reading(content, column=None, encoding=None):
    """As `lists.read` does it, without the cost of a process."""
    return lists.read(decoded(content, encoding), deck.LONGEST_CARD, column)


def read(*given, **named):
    return reading(*given, **named).subjects


def test_there_are_two_hundred_subjects_and_they_read_back_as_they_are():
    assert len(set(deck.BUILT_IN)) >= 200
    assert read("\n".join(deck.BUILT_IN).encode()) == list(deck.BUILT_IN)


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
        f"- {A}\n  - Credit: a friend\n- {B}\n    - told at the fair\n- {C}\n- ~~The moon~~",
        f"# Ours\n\nhttps://example.org\n\nSend yours!\n\n* {A}\n* {B}\n\nThat is all.\n\n* {C}",
        f"- Travel\n  - {A}\n  - {B}\n- Affairs of honour:\n  1. {C}",
        f"Subject\tBy\n1. {A}\tAda\n2. {B}\tBo\n3. {C}\tCy",
        f"- [Travel](#travel)\n\n## Travel\n\n- {A}\n- {B}\n- {C}",
        f"Travel\n- {A}\n- {B}\nHonour\n- {C}",
        f"- {A}\n- Why the se&ntilde;or&#8217;s caf&eacute; owes you &pound;5\n- {C}",
        f"    {A}\n\t{B}\n{C}",
        f"{A}\n{B}\n---\n{C}",
        f"{A},\n{B},\n{C},",
        f"Topic\n{A}\n{B}\n{C}",
        f'Prompt,Notes\n"{A}",a very good one\n{B},\n{C},is it too long?',
        f'{A};100\n{B};n/a\n"{C}";7\nTotal;107',
        f"Who\tWhat\nAda\t{A}\nBo\t{B}\nCy\t{C}",
        f"story\t{A}\nquestion\t{B}\nstory\t{C}",
        f"Subjects\nTopic\tQuestion\nWar\t{A}\nDebt\t{B}\nLove\t{C}",
        f"Ours\n\nPrompt | By\n-|-\n{A} | Ada\n\n## More\n\nBy | Prompt\n-|-\nBo | {B}\nCy | {C}",
        f'Subject,Notes\n"{A}","a, b\nc, d\ne"\n{B},\n{C},ok',
        f'Timestamp,Your name,What shall we hear?\n1/2/26,Al,"{A}"\n2/2/26,Bo,{B}\n3/2/26,Cy,{C}',
        f"{A}\n{B}\n\nQuestions\n{C}",
        f"1 - {A}\n2 - {B}\n3 - {C}",
        f'["{A}", "{B}",\n "{C}"]',
        f'```json\n["{A}", "{B}", "{C}"]\n```',
    ],
)
def test_a_list_is_read_however_it_is_laid_out(text):
    assert read(text.encode()) == [A, B, C]


@pytest.mark.parametrize(
    "encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_list_is_read_in_any_usual_encoding(encoding):
    assert read(f"{A}\r\n{B}\r\n{C}".encode(encoding)) == [A, B, C]


@pytest.mark.parametrize(
    ("encoding", "subjects"),
    [
        ("cp1251", ["Как вы украли луну у турецкого султана", "Почему король должен вам шляпу"]),
        (
            "shift_jis",
            ["あなたが月を盗んだときの話をしてください", "王様があなたに帽子を借りている理由"],
        ),
        ("cp1252", ["Comment vous avez mangé la forêt à Noël", "Où est passé l’évêque ?"]),
        ("cp1253", ["Πώς πουλήσατε τη θάλασσα", "Γιατί ο βασιλιάς σας χρωστάει ένα καπέλο"]),
        ("cp1254", ["Güneşi nasıl sattınız", "Kralın size şapka borçlandığı gün"]),
        ("utf-8", ["How you sank Laë Môdä-Voçgânô", "Duë Fîbö-Vuçdütä"]),
    ],
)
def test_other_languages_are_read_in_their_own_code_pages(encoding, subjects):
    assert read("\n".join(subjects).encode(encoding)) == subjects


def test_an_encoding_can_be_named():
    czech = "Jak jste přeplaval řeku s kočkou"
    assert read(czech.encode("cp1250"), encoding="cp1250") == [czech]
    for wrong in ("utf-8", "klingon", "base64"):
        with pytest.raises(InvalidInput, match=f"cannot be read as {wrong}"):
            read(czech.encode("cp1250"), encoding=wrong)


@pytest.mark.parametrize("separator", [",", ", ", "\t"])
def test_of_two_columns_of_sentences_one_must_be_chosen(separator):
    rows = [("Monday", "Tuesday"), (B, C), (C, B)]
    content = "\n".join(map(separator.join, rows)).encode()
    assert reading(content) == ((), [("1", "Monday"), ("2", "Tuesday")], None)
    assert read(content, "tuesday") == read(content, "2") == [C, B]
    for missing in ("Friday", "0", "3"):
        with pytest.raises(InvalidInput, match="no column"):
            read(content, missing)


def test_what_was_skipped_is_told_with_its_line():
    content = f"# Ours\n\nSend yours!\n\n- {A}\n  - Credit: Bo\n- {B}\n- {A}!".encode()
    assert reading(content).left_out == [
        (1, "# Ours", "heading"),
        (3, "Send yours!", "aside"),
        (6, "Credit: Bo", "aside"),
        (8, f"{A}!", "repeat"),
    ]


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_workbook_gives_the_subjects_of_each_sheet_that_has_them(kind):
    found = lists.read((FIXTURES / f"subjects.{kind}").read_bytes(), deck.LONGEST_CARD)
    assert found.subjects == [A, B, C]
    assert (1, "Bring wine", "sheet") in found.left_out


def altered(old, new):
    packed = io.BytesIO()
    with (
        zipfile.ZipFile(FIXTURES / "subjects.xlsx") as source,
        zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        for name in source.namelist():
            copy.writestr(name, source.read(name).replace(old, new))
    return packed.getvalue()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'r="C6"', b'r="XFD1048576"', "too much time or memory"),
        (b'r="C6"', b'r="Z900000"', "too much time or memory"),
        (b"<sheetData>", b"<sheetData><c r='?'>", "damaged"),
    ],
    ids=["vast", "greedy", "damaged"],
)
def test_a_workbook_cannot_cost_much(old, new, cause):
    with pytest.raises(InvalidInput, match=cause) as refused:
        lists.read(altered(old, new), deck.LONGEST_CARD)
    assert refused.value.code != InvalidInput.general_code


def test_numbers_and_marks_within_a_subject_are_kept():
    subjects = ["1,000 geese, and you", "1812: your part in it", "3.5 wives", "<b>x</b> * y_z"]
    subjects += ["What you did on reading these words:", "Question, and answer"]
    assert read("\n".join(subjects).encode()) == subjects


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no subjects"),
        (b"# Only a heading\n\n12\n", "no subjects"),
        (b"id,subject\n", "no subjects"),
        (b"id,subject\n1,The moon\n2,The sun, twice", "Line 3 has more columns"),
        (b'subject,by\n"The moon,Ada\nThe sun,Bo\nA star,Cy', "Line 2 opens a quotation mark"),
        (b"The moon\n" + b"word " * 200, "Line 2 is longer than 500"),
        (b'["The moon", "The \\u001b[31msun"]', "Line 2 holds a control character"),
        (b"%PDF-1.7", "a PDF"),
        (("a" + "\u0301\u0316" * 49_990).encode(), "Line 1 is longer"),
        (b'["The moon", 7]', "JSON"),
        (b'{"subjects": []}', "JSON"),
        (b"<!DOCTYPE html><p>The moon", "web page"),
        (b"\xff\xfeT\x00h", "cannot be read as UTF-16"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_clear_list_is_refused_with_the_cause(content, cause):
    with pytest.raises(InvalidInput, match=cause):
        read(content)


def test_too_large_a_file_is_refused_unread():
    with pytest.raises(InvalidInput, match="at most 200,000 bytes"):
        lists.read(b"x\n" * lists.LARGEST, deck.LONGEST_CARD)


@pytest.mark.parametrize(
    "layout", ["Subject,By\n{},x\n{},x\n{},x", '["{}", "{}", "{}"]', "{}\n{}\n{}"]
)
def test_only_markdown_is_read_as_markdown(layout):
    typed = ["How you won 2*3*4 *gold* ducats &amp; `more`", "100 - 1 odds", "14. Juli: your part"]
    assert read(layout.format(*typed).encode()) == typed


def test_sentences_with_as_many_commas_are_no_table():
    subjects = [f"How you won {each}, lost it, and won it back" for each in ("Rome", "Ulm", "Spa")]
    assert read("\n".join(subjects).encode()) == subjects


def test_a_column_of_any_sheet_can_be_chosen():
    book = altered(b">Prompt<", b">Later<")
    found = lists.read(book, deck.LONGEST_CARD)
    assert found.subjects == [A, B]
    assert (2, C, "sheet") in found.left_out
    assert ("Notes!1", "Bring wine") in found.columns
    assert lists.read(book, deck.LONGEST_CARD, "later").subjects == [C]
    assert lists.read(book, deck.LONGEST_CARD, "Notes!1").subjects == ["Bring wine"]


def test_pasted_text_needs_nothing_that_a_browser_lacks():
    lacking = dict.fromkeys(["chardet", "psutil", "python_calamine", "subprocess"])
    program = f"import sys; sys.modules.update({lacking}); from parlour import lists; "
    program += "print(lists.read('- *The* moon', 500).subjects)"
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"['The moon']"


seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)
MARKS = [*'\n\r\t,;|"#*_`[]()-=: é表\0\x1b\ufeff', "subject", "sep=;", "1. ", "<!--", "---", A]
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-32"])


@seeded
@given(st.lists(st.sampled_from(MARKS), max_size=30), ENCODINGS, st.binary(max_size=3))
def test_any_file_gives_subjects_that_can_be_played_or_raises_only_invalid_input(
    marks, encoding, noise
):
    with suppress(InvalidInput):
        found = reading("".join(marks).encode(encoding) + noise)
        subjects = found.subjects
        assert len(set(subjects)) == len(subjects)
        assert subjects or not found.chosen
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
    assert read(sheet.getvalue().encode(encoding)) == subjects
