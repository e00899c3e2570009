"""A document as Markdown, read back by a real parser."""

from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from parlour import documents
from tests.documents.samples import BOOK, saying

READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def read(document):
    """The kinds of thing that a reader finds, and each run of text."""
    tokens = [
        leaf for t in READER.parse(documents.markdown(document)) for leaf in t.children or [t]
    ]
    kinds = [token.type for token in tokens if token.type != "text"]
    return kinds, [token.content for token in tokens if token.type == "text" and token.content]


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(st.text("ab1 \\`*_[]()<>&;|~#$!+-=.:/", min_size=1, max_size=10).filter(str.strip))
@example("1. one")
@example("---")
@example("    code")
@example("![a](http://b.example) <b>c</b> &lt;")
def test_text_stays_text(words):
    kinds, runs = read(saying(words))
    plain_kinds, plain_runs = read(saying("word"))
    assert kinds == plain_kinds
    assert runs == [" ".join(words.split()) if run == "word" else run for run in plain_runs]


def test_a_line_break_cannot_start_a_block():
    kinds, _ = read(saying("a\n# b\n- c\n\n```\n| d |\n==="))
    assert set(kinds) == set(read(saying("word"))[0])
    assert kinds.count("heading_open") == 3


def test_a_bare_address_does_not_become_a_link():
    output = documents.markdown(saying("http://a.example www.b.example"))
    assert "http://" not in output
    assert "www." not in output


def test_margins_follow_their_passage_and_charts_become_tables():
    output = documents.markdown(BOOK)
    assert "It was warm.\n\n> Bo wagers a coin.\n>\n> Ada accepts." in output
    assert "| Bump | Ada | Bo |\n| --: | --: | --: |\n| 0 | 0 | 0 |\n| 1 | 1 |  |" in output
    assert "| hard | 150 (100 to 200) |" in output
