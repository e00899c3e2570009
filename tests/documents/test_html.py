"""A document as a page."""

import re
from html.parser import HTMLParser
from math import inf, nan

import pytest

from parlour import documents
from parlour.core.document import Bar, BarChart, Document, Grid, LineChart, Series
from parlour.documents import as_text
from tests.documents.samples import BOOK, RATINGS, SCORES, TURNS, saying


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.elements, self.words = [], []
        self.feed(str(markup))

    def handle_starttag(self, tag, attributes):
        self.elements.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.words.append(data.strip())

    def all(self, wanted):
        return [attributes for tag, attributes in self.elements if tag == wanted]

    @property
    def shape(self):
        return [(tag, [*attributes]) for tag, attributes in self.elements]


def printed(*blocks):
    return Page(documents.article(Document("Title", "", blocks)))


def test_text_never_becomes_markup():
    words = '</title></style><img src=x onerror=y>" onfocus="z\' {{ 7 }} &amp;'
    page = Page(documents.html(saying(words)))
    assert page.shape == Page(documents.html(saying("harmless " * 9))).shape
    assert page.words.count(words) >= 20


def test_the_file_asks_for_nothing_else():
    file = documents.html(BOOK)
    assert not re.search(r"<script|src=|url\(|@import|https?:|href=\"(?!data:)", file)
    assert documents.STYLESHEET.read_text("utf-8") in file


def test_the_article_suits_a_strict_policy_and_can_share_a_page():
    article = Page(documents.article(BOOK))
    assert article.elements[0] == ("article", {"class": "document"})
    assert not article.all("style")
    assert not any({"style", "id"} & {*attributes} for _, attributes in article.elements)


def test_every_rule_is_scoped_to_the_document():
    styles = re.sub(r"/\*.*?\*/", "", documents.STYLESHEET.read_text("utf-8"), flags=re.DOTALL)
    heads = [head for head in re.findall(r"([^{};]+)\{", styles) if "@" not in head]
    selectors = [s.strip() for head in heads for s in re.sub(r"\(.*?\)", "", head).split(",")]
    assert {selector[:9] for selector in selectors} == {".document"}


def test_lines_fall_where_their_values_are_and_differ_without_colour():
    page = printed(SCORES)
    bo, ada = (line["points"].split() for line in page.all("polyline"))
    assert ada == ["0.0,100.0", "50.0,75.0", "100.0,0.0"]
    assert bo == ["0.0,100.0", "100.0,25.0"]
    assert len({path["d"] for path in page.all("path") if path["class"] == "mark"}) == 2
    assert len(page.all("tr")) == 4  # the text alternative


def test_a_logarithmic_chart_spaces_the_powers_of_ten_evenly():
    series = Series("Ada", ((0, 100), (1, 10), (2, 1)))
    (line,) = printed(LineChart("Left", "Turn", "Set-ups", (series,), True)).all("polyline")
    assert line["points"].split() == ["0.0,0.0", "50.0,50.0", "100.0,100.0"]


def test_bars_start_from_zero_and_their_values_are_text():
    page = printed(RATINGS)
    assert [(bar["x"], bar["width"]) for bar in page.all("rect")] == [
        ("20.0%", "60.0%"),
        ("0.0%", "20.0%"),
    ]
    assert "150 (100 to 200)" in page.words


def test_a_small_value_is_no_more_precise_than_its_neighbours():
    page = printed(BarChart("Ratings", "Elo", (Bar("Ada", 131.4), Bar("Bo", -0.001, (-65.3, 9)))))
    assert {"131", "0 (-65 to 9)"} <= {*page.words}


def test_only_a_table_of_long_phrases_is_stacked_on_a_phone():
    figures = Grid("Scores", ("Name", *"abcdefgh"), (("Ada", *["52% (40 to 60)"] * 8),))
    classes = [div["class"] for div in printed(TURNS, figures).all("div")]
    assert classes == ["tabular wordy", "tabular"]


@pytest.mark.parametrize("values", [[], [0], [7, 7], [-3, 1e12], [1e-9, 3e-9], [nan, inf, 2]])
def test_awkward_numbers_print_in_every_format(values):
    series = (Series("Ada", tuple(enumerate(values))),)
    blocks = (
        *(LineChart("Awkward", "x", "y", series, logarithmic) for logarithmic in (False, True)),
        BarChart("Awkward", "y", tuple(Bar("Ada", value, (0, value)) for value in values)),
        Grid("Awkward", ("Name",), ()),
    )
    for printer in (documents.article, documents.markdown, as_text.text):
        output = printer(Document("Title", "", blocks))
        assert output.count("Awkward") >= len(blocks)
        assert not re.search(r"\b(nan|inf)\b", output)
