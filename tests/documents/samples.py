"""Documents that use every kind of block."""

from parlour.core.document import (
    Bar,
    BarChart,
    Document,
    Fold,
    Grid,
    Heading,
    LineChart,
    Paragraph,
    Passage,
    Series,
)

SCORES = LineChart(
    "The score",
    "Bump",
    "Points",
    (Series("Ada", ((0, 0), (1, 1), (2, 4))), Series("Bo", ((0, 0), (2, 3)))),
)
RATINGS = BarChart("Ratings", "Elo", (Bar("hard", 150, (100, 200)), Bar("easy", -50)))
TURNS = Grid(
    "The turns",
    ("Turn", "Question", "Left"),
    (("1", "Does the king live in the tower, or is the cook a liar?", "243"), ("2", "Why?", "81")),
)
BOOK = Document(
    "An evening",
    "In two parts",
    (
        Heading("The first part", "told by Ada"),
        Passage("I rode a cannonball.\nIt was warm.", ("Bo wagers a coin.", "Ada accepts.")),
        Paragraph("Nobody believed it."),
        SCORES,
        RATINGS,
        Fold("Every turn", (TURNS,)),
    ),
)


def saying(words):
    """A document with `words` in every place that holds text."""
    blocks = (
        Heading(words, words),
        Paragraph(words),
        Passage(words, (words, words)),
        Grid(words, (words, words), ((words, words),)),
        LineChart(words, words, words, (Series(words, ((0, 1), (1, 2))),)),
        BarChart(words, words, (Bar(words, 1, (0, 2)),)),
        Fold(words, (Paragraph(words),)),
    )
    return Document(words, words, blocks)
