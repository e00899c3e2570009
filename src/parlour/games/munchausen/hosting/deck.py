"""The subjects that a table deals: the house's own, or a list in text, Markdown, CSV or TSV."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from importlib.resources import files

from msgspec.structs import replace

from parlour.core.errors import InvalidInput
from parlour.core.messages import msg_in
from parlour.core.moves import Move
from parlour.games.munchausen.hosting.charsets import decode
from parlour.games.munchausen.moves import LONGEST_SUBJECT, Propose, Remind

LARGEST = 200_000
LONGEST_CARD = LONGEST_SUBJECT

Line = tuple[int, str]
"""Some text, and the number of the line on which it starts."""
Row = tuple[int, list[str]]

_SEPARATORS = "\t;,|"
_HEADER = re.compile(r"(?:(?:story|tale)[ _])?subjects?:?", re.IGNORECASE)
_BULLET = r"[-*+–—]\s+|[•◦▪‣·●○■☐\uf0b7]\s*|\(?[a-z]\)\s+"
_NUMBER = r"\(?\d{1,5}(?:[.)](?!\d)\s*|\t)|\d{1,3}(?::| [-–])\s+"  # "1812: …" is a subject
_MARKER = re.compile(rf"(?:{_BULLET}|{_NUMBER})(?:\[[ xX]\]\s+)?")
_RULE = re.compile(r"[-=*_~+|:\s]{3,}")
_UNDERLINE = re.compile(r"={3,}|-{3,}")
_ASIDES = re.compile(r"\A---\n\w+:.*?\n---$|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_CELL_OF_LINES = re.compile(r'^"(?:[^"\n]|"")*(?:\n(?:[^"\n]|"")*){1,5}"$', re.MULTILINE)
_NOT_A_LIST = re.compile(r'\s*(?:\{\s*"|\[\s*["{\[]|<(?:!doctype|html|\?xml))', re.IGNORECASE)
_EMPHASIS = re.compile(r"(?<![\w*\\])(\*{1,3}|_{1,3}|`)(?=[^\s*_])([^*_`]+)(?<=\S)\1(?!\w)")
_LINK = re.compile(r"\[([^\[\]]+)\]\([^()\s]*\)")
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def read(content: bytes) -> list[str]:
    """The subjects in a file, in order and without repeats. Raises `InvalidInput`."""
    if len(content) > LARGEST:
        raise InvalidInput(f"A list of subjects may be at most {LARGEST:,} bytes.")
    text = "\n".join(_INVISIBLE.sub("", decode(content)).splitlines())
    if _NOT_A_LIST.match(text):
        raise InvalidInput("That is JSON, XML or a web page, not a list; put one subject a line.")
    column = _subject_column(text)
    subjects: dict[str, str] = {}
    for number, entry in _entries(text) if column is None else column:
        subject = _tidied(entry, number)
        if any(map(str.isalpha, subject)):
            subjects.setdefault(subject.casefold().replace("’", "'").rstrip(".?!"), subject)
    if not subjects:
        raise InvalidInput("There are no subjects in that list; put one on each line.")
    return list(subjects.values())


def _tidied(entry: str, number: int) -> str:
    subject = " ".join(entry.split())
    if len(subject) <= 2 * LONGEST_SUBJECT:
        subject = _EMPHASIS.sub(r"\2", _LINK.sub(r"\1", subject))
        subject = re.sub(r"\\([*_#.|\[\]()!-])", r"\1", subject)
    if len(subject) > LONGEST_SUBJECT:
        raise InvalidInput(
            f"Line {number} is too long for a subject, which may have {LONGEST_SUBJECT} "
            "characters; put one subject on each line."
        )
    return subject


def _rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    rows, number = [], 1
    try:
        for cells in reader:
            rows.append((number, cells))
            number = reader.line_num + 1
    except csv.Error:  # a cell of enormous length, which is reported once it is read as a line
        return []
    return rows


def _is_header(cell: str) -> bool:
    return bool(_HEADER.fullmatch(cell.strip(' \t\xa0*_"')))


def _subject_column(text: str) -> list[Line] | None:
    """The cells under "subject", if this is a table with such a column among others."""
    for separator in _SEPARATORS:
        rows = _rows(text, separator)
        for at, (number, header) in enumerate(rows):
            places = [place for place, cell in enumerate(header) if _is_header(cell)]
            if len(places) > 1:
                raise InvalidInput(f"Line {number} has two columns called “subject”; keep one.")
            if places and len(header) > 1:
                return list(_cells(rows[at + 1 :], places[0], len(header), separator))
    return None


def _cells(rows: list[Row], place: int, width: int, separator: str) -> Iterator[Line]:
    for number, cells in rows:
        if any(cell.strip() for cell in cells[width:]):
            raise InvalidInput(
                f"Line {number} has more columns than the header; "
                f"put quotation marks round any cell that holds {separator!r}."
            )
        if place < len(cells) and not _is_header(cells[place]):
            if cells[place].count("\n") > 1 and separator in cells[place]:
                raise InvalidInput(f"Line {number} opens a quotation mark and does not close it.")
            yield number, cells[place]


def _entries(text: str) -> list[Line]:
    """The items of a list that has no columns, without its headings and bullets."""
    text = _ASIDES.sub(lambda aside: "\n" * aside[0].count("\n"), text)
    text = _CELL_OF_LINES.sub(lambda cell: _on_one_line(cell[0]), text)
    lines = list(_without_headings(text.split("\n")))
    marked = [number for number, line in lines if _MARKER.match(line.strip())]
    headers = [number for number, line in lines[:5] if _is_header(line)]
    # Whatever stands above the header, or above a list of bullets, is its title.
    start = headers[0] if headers else marked[0] if 2 * len(marked) >= max(len(lines), 1) else 0
    entries: list[Line] = []
    last_of_bullet = None
    for number, line in lines:
        if number < start or _is_header(line):
            continue
        if marker := _MARKER.match(line.strip()):
            entries.append((number, line.strip()[marker.end() :]))
            last_of_bullet = number
        elif line[0].isspace() and last_of_bullet == number - 1:
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} {line}")
            last_of_bullet = number
        else:
            entries.append((number, line.strip()))
    _refuse_columns(entries)
    return [(number, _unquoted(entry)) for number, entry in entries]


def _on_one_line(cell: str) -> str:
    """The line breaks go at the end, so that later lines keep their numbers."""
    return cell.replace("\n", " ") + "\n" * cell.count("\n")


def _without_headings(lines: list[str]) -> Iterator[Line]:
    lines = [re.sub(r"^(?:> ?)+", "", line).rstrip(" \xa0\t;,") for line in lines]
    for at, line in enumerate(lines):
        bare = line.strip()
        underlined = (
            at + 1 < len(lines)
            and _UNDERLINE.fullmatch(lines[at + 1])
            and not (_MARKER.match(bare) or (at and lines[at - 1]))
        )
        heading = re.match(r"#+(?!\d)|```|sep=", bare) or bare.rstrip("*_").endswith(":")
        if bare and (_is_header(bare) or not (heading or underlined or _RULE.fullmatch(bare))):
            yield at + 1, line


def _refuse_columns(entries: list[Line]) -> None:
    """In prose a space follows a comma or a semicolon; between columns none does."""
    columns = re.compile(r"\t|\||[,;](?!\s|\d{3}\b)")
    divided = [number for number, entry in entries if columns.search(_outside_quotes(entry))]
    if len(divided) > 1 and len(divided) >= 0.75 * len(entries):
        raise InvalidInput(
            f"Line {divided[0]} starts a table with several columns, and none is called "
            "“subject”; give the right column that heading."
        )


def _outside_quotes(entry: str) -> str:
    return re.sub(r'"[^"]*"', '""', entry)


def _unquoted(entry: str) -> str:
    """A spreadsheet puts quotation marks round a cell that holds a comma."""
    quoted = re.fullmatch(r'[,;]*"((?:[^"]|"")*)"', entry)
    return quoted[1].replace('""', '"') if quoted else entry.lstrip(",;")


BUILT_IN = tuple(read((files(__package__) / "subjects.txt").read_bytes()))
# The catalogues take these from the file, since there is no call to extract them from.
_WORDED = {subject: msg_in("subject", subject) for subject in BUILT_IN}


def built_in() -> Sequence[str]:
    return BUILT_IN


def worded(text: str) -> str:
    return _WORDED.get(text, text)


def is_card(text: str) -> bool:
    return len(text) <= LONGEST_SUBJECT


def card_in(move: Move) -> str | None:
    return move.subject if isinstance(move, Propose | Remind) else None


def with_card(move: Move, card: str) -> Move:
    return replace(move, subject=card)
