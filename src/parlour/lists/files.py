"""Reads a file in a process of its own, which is stopped if it takes much time or memory.

A file's size does not bound its cost: a workbook of 5 KB can put two cells a gigabyte apart.
"""

import io
import pickle
import sys
from contextlib import suppress
from subprocess import DEVNULL, PIPE, TimeoutExpired

import chardet
import psutil
from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists import columns, text
from parlour.lists.reading import WORKBOOKS, Reading

MOST_MEMORY = 200 * 2**20
MOST_SECONDS = 3

_COSTLY = refusal(
    "list_too_costly",
    "That file takes too much time or memory to read. Copy the subjects into a new one.",
)
_NOT_A_WORKBOOK = refusal(
    "not_a_workbook",
    "That is not a spreadsheet, or it is damaged or locked; save the list as plain text.",
)


def read(content: bytes, column: str | None, encoding: str | None) -> Reading:
    command = [sys.executable, "-P", "-m", __name__]
    with psutil.Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL) as child:
        pickle.dump((content, column, encoding), child.stdin)
        while child.returncode is None:  # on Windows the child is only Python's launcher
            with suppress(psutil.Error):
                for each in (child, *(child.children() if psutil.WINDOWS else ())):
                    if each.memory_info().rss > MOST_MEMORY or each.cpu_times().user > MOST_SECONDS:
                        each.kill()
            with suppress(TimeoutExpired):
                reply, _ = child.communicate(timeout=0.02)
    found = InvalidInput(_COSTLY) if child.returncode else pickle.loads(reply)
    if isinstance(found, Reading):
        return found
    raise found


def decoded(content: bytes, encoding: str | None = None) -> str:
    if not (encoding := encoding or chardet.detect(content, prefer_superset=True)["encoding"]):
        raise InvalidInput(text.NOT_TEXT)
    try:
        return content.decode(encoding)
    except (LookupError, ValueError):
        raise InvalidInput.because(
            "unknown_encoding", "That file cannot be read as {name}.", name=encoding
        ) from None


def _sheets(content: bytes) -> dict[str, list[columns.Row]]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        # With the empty margins, so that rows and columns keep the numbers that people see.
        grids = {
            sheet.name: book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in book.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible
        }
    except CalamineError as error:
        raise InvalidInput(_COSTLY if "limit" in str(error) else _NOT_A_WORKBOOK) from None
    return {
        name: [columns.Row.of(number, map(str, row)) for number, row in enumerate(grid, 1)]
        for name, grid in grids.items()
    }


def _answer(content: bytes, column: str | None, encoding: str | None) -> Reading | InvalidInput:
    try:
        if content.startswith(WORKBOOKS):
            return columns.read(_sheets(content), column)
        return text.read(decoded(content, encoding), column)
    except InvalidInput as refused:
        return refused


if __name__ == "__main__":
    pickle.dump(_answer(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
