"""A document in the terminal."""

import pytest
from rich.cells import cell_len

from parlour.core.document import Document, Grid
from parlour.documents import as_text
from tests.documents.samples import BOOK, TURNS, saying


@pytest.mark.parametrize("width", [20, 33, 80])
@pytest.mark.parametrize("document", [BOOK, saying("李" * 60)])
def test_no_line_is_wider_than_the_terminal(document, width):
    assert max(map(cell_len, as_text.text(document, width).splitlines())) <= width


@pytest.mark.parametrize("width", [20, 33, 80])
def test_a_table_loses_no_word_at_any_width(width):
    words = as_text.text(Document("Title", "", (TURNS,)), width).split()
    assert {word for row in TURNS.rows for cell in row for word in cell.split()} <= set(words)


def test_a_table_with_no_room_for_its_columns_is_told_row_by_row():
    grid = Grid("Purses", ("Storyteller", "Pretensions"), (("Ada", "few"),))
    output = as_text.text(Document("Title", "", (grid,)), 20)
    assert output.endswith("Storyteller: Ada\n    Pretensions: few")


def test_text_is_not_read_as_markup_and_nothing_is_styled(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    output = as_text.text(saying("[red]:cat:[/]"), 80)
    assert output.count("[red]:cat:[/]") == as_text.text(saying("word"), 80).count("word")
    assert "\x1b" not in output


def test_a_line_is_drawn_rising_with_its_values():
    lines = as_text.text(BOOK, 80).splitlines()
    drawing = lines[lines.index("  Ada: from 0 to 4") + 1].strip()
    assert (drawing[0], drawing[-1], sorted(drawing)) == ("▁", "█", list(drawing))
