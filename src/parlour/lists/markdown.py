"""Reads Markdown, and plain text as the Markdown that it nearly is."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from parlour.lists.columns import Row, is_header
from parlour.lists.lines import MARKER, Line, Reading, Skipped, count_words, is_sentence

# People indent and fence their lists, and mean no code by it. Tags in a subject are text.
_BLOCKS = MarkdownIt("commonmark", {"html": False}).enable("table")
_BLOCKS.disable(["code", "fence", "inline"])
_INLINE = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")

_UNSEEN = re.compile(r"\A---\n\w+:.*?\n---$|<!--.*?(?:-->|\Z)", re.DOTALL | re.MULTILINE)
_MARKED = re.compile(rf"^((?:[^\S\n]|>)*+)(?![-* ]+$){MARKER.pattern}")
_CELL_OF_LINES = re.compile(r'^"(?:[^"\n]|"")*(?:\n(?:[^"\n]|"")*){1,5}"$', re.MULTILINE)
_MARKUP = re.compile(r"[*_~`\[<&\\]")
_ENTITY = re.compile(r"&#?\w+;$")
_CELL = re.compile(r'"((?:[^"]|"")*)"')
_ASIDE = re.compile(r"<?https?://\S+$|#(?!\d)|sep=|\[[^\]]*\]\(#\S*\)$")  # or contents
_LABELLED = re.compile(r"\W*\w+(?: \w+)?\W{0,2}: |\W*https?://")
_OF_A_LIST = re.compile(r"\b(?:subjects|ideas|prompts|topics|list)\b", re.IGNORECASE)


class Document:
    def __init__(self, text: str) -> None:
        text = _UNSEEN.sub(lambda unseen: "\n" * unseen[0].count("\n"), text)
        text = _CELL_OF_LINES.sub(lambda cell: _on_one_line(cell[0]), text)
        self._source = [_MARKED.sub(r"\1- ", line) for line in text.split("\n")]
        self._root = Node(_BLOCKS.parse("\n".join(self._source)))
        self._kept: list[Line] = []
        self._skipped: list[Skipped] = []
        nodes = list(self._root.walk())
        items = sum(node.type == "list_item" for node in nodes)
        prose = sum(len(self._lines(n)) for n in self._root.children if n.type == "paragraph")
        self.has_bullets = items > 0 and (items if items == 1 else 3 * items) >= prose
        """Whether the subjects are the items of lists, and the paragraphs are about them."""
        tables = [node for node in nodes if node.type == "table"]
        rows = sum(node.type == "tr" for node in nodes)
        self.tables = list(map(_rows, tables)) if rows > items and 3 * rows >= prose else []

    def reading(self) -> Reading:
        self._read(self._root)
        return Reading(self._kept, self._skipped)

    def all_but_tables(self) -> list[Skipped]:
        blocks = [node for node in self._root.children if node.type != "table"]
        return [skipped for node in blocks for skipped in self._as_skipped(node)]

    def _read(self, node: Node) -> None:
        if node.type == "list_item":
            self._read_item(node)
        elif node.type == "paragraph" and not self.has_bullets:
            self._read_lines(self._lines(node))
        elif node.type == "heading" and len(self._lines(node)) > 1 and not self.has_bullets:
            self._read_lines(self._lines(node))  # a run of lines that a rule happens to end
        elif node.type in ("paragraph", "heading", "table"):
            self._skipped += self._as_skipped(node)
        else:
            for child in node.children:
                self._read(child)

    def _read_item(self, item: Node) -> None:
        if not item.children or item.children[0].type not in ("paragraph", "heading"):
            for child in item.children:
                self._read(child)
            return
        first, *under = item.children
        line, *following = self._joined(self._lines(first))
        notes = [text for node in under for _, text in self._lines(node)]
        if any(map(_is_list, under)) and _is_group(line.text, notes):
            self._skipped.append(Skipped(line.number, line.text, "heading"))
            for node in under:
                self._read(node)
        else:
            self._keep(line)
            self._skipped += [skipped for node in under for skipped in self._as_skipped(node)]
        for number, text in following:  # the next group's title, or a subject with no bullet
            if self.has_bullets and not is_sentence(text):
                self._skipped.append(Skipped(number, text, "heading"))
            else:
                self._read_lines([Line(number, text)])

    def _joined(self, lines: list[Line]) -> list[Line]:
        """An item's lines, with each that carries on a sentence joined to the one before."""
        joined = lines[:1]
        for number, text in lines[1:]:
            if text[:1].islower() or self._source[number - 1][:1].isspace():
                joined[-1] = Line(joined[-1].number, f"{joined[-1].text} {text}")
            else:
                joined.append(Line(number, text))
        return joined

    def _read_lines(self, lines: list[Line]) -> None:
        for line in lines:
            if _is_title(line.text):
                self._skipped.append(Skipped(line.number, line.text, "heading"))
            else:
                self._keep(line)

    def _keep(self, line: Line) -> None:
        text = line.text if _ENTITY.search(line.text) else line.text.rstrip(" ;,")
        if cell := _CELL.fullmatch(text):  # a spreadsheet quotes a cell that holds a comma
            text = cell[1].replace('""', '"')
        if _ASIDE.match(text):
            self._skipped.append(Skipped(line.number, text, "aside"))
        else:
            self._kept.append(Line(line.number, text))

    def _as_skipped(self, node: Node) -> Iterator[Skipped]:
        for number, text in self._lines(node):
            yield Skipped(number, text, "heading" if node.type == "heading" else "aside")

    @staticmethod
    def _lines(node: Node) -> list[Line]:
        return [
            Line(number, text.strip())
            for inline in node.walk()
            if inline.type == "inline" and inline.map
            for number, text in enumerate(inline.content.split("\n"), inline.map[0] + 1)
        ]


def _rows(table: Node) -> list[Row]:
    return [
        Row(row.map[0] + 1, [cell.children[0].content for cell in row.children])
        for row in table.walk()
        if row.type == "tr" and row.map
    ]


def plain(text: str) -> str:
    """Without its emphasis, its links' addresses, its pictures, or what is struck out."""
    if not _MARKUP.search(text):  # most lines, and parsing is slow
        return text.strip()
    words, struck = [], 0
    for token in _INLINE.parseInline(" ".join(text.split()))[0].children or ():
        struck += token.nesting if token.tag == "s" else 0
        if token.type in ("text", "code_inline") and not struck:
            words.append(token.content)
    return "".join(words).strip()


def _is_list(node: Node) -> bool:
    return node.type.endswith("_list")


def _is_group(text: str, under: list[str]) -> bool:
    """Whether an item is the title of the subjects under it, and not a subject with notes."""
    if any(map(_LABELLED.match, under)):
        return False
    if text.rstrip("*_").endswith(":") or not is_sentence(text):
        return True
    return count_words(text) <= 4 and all(is_sentence(s) and not s[0].islower() for s in under)


def _is_title(text: str) -> bool:
    """Such as "Sea stories:". A longer line may end in a colon and still be a subject."""
    if is_header(text) or not text.rstrip("*_").endswith(":"):
        return False
    return count_words(text) <= 3 or bool(_OF_A_LIST.search(text))


def _on_one_line(cell: str) -> str:
    """The line breaks go at the end, so that later lines keep their numbers."""
    return cell.replace("\n", " ") + "\n" * cell.count("\n")
