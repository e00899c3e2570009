"""Reads xlsx, xls and ods."""

import io
import zipfile

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from parlour.core.errors import InvalidInput
from parlour.core.messages import refusal
from parlour.lists.columns import Row

_ZIP = b"PK\x03\x04"
SIGNATURES = (_ZIP, b"\xd0\xcf\x11\xe0")
LARGEST_UNPACKED = 10 * 2**20
MOST_CELLS = 200_000


def sheets(content: bytes) -> list[list[Row]]:
    """Those that are not hidden."""
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        shown = [
            workbook.get_sheet_by_name(about.name)
            for about in workbook.sheets_metadata
            if about.visible == SheetVisibleEnum.Visible
        ]
    except CalamineError as error:
        raise (_too_large() if "limit exceeded" in str(error) else _unreadable()) from None
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in shown if sheet.end) > MOST_CELLS:
        raise _too_large()
    # With the empty margins, so that rows and columns keep the numbers that people see.
    grids = (sheet.to_python(skip_empty_area=False) for sheet in shown)
    return [[Row(n, list(map(_text, row))) for n, row in enumerate(grid, 1)] for grid in grids]


def check_size(content: bytes) -> None:
    if not content.startswith(_ZIP):
        return
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _unreadable() from None
    if unpacked > LARGEST_UNPACKED:
        raise _too_large()


def _text(cell: object) -> str:
    return f"{cell:g}" if isinstance(cell, float) else str(cell)


def _too_large() -> InvalidInput:
    return InvalidInput(
        refusal(
            "workbook_too_large",
            "That workbook unpacks to more than {size} MB or spans more than {cells:,} cells. "
            "Copy the subjects into a new one.",
            size=LARGEST_UNPACKED >> 20,
            cells=MOST_CELLS,
        )
    )


def _unreadable() -> InvalidInput:
    return InvalidInput(
        refusal(
            "not_a_workbook",
            "That is not a spreadsheet, or it is damaged or locked; save the list as plain text.",
        )
    )
