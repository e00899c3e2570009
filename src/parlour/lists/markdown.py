"""Reads Markdown's lists and tables, with the bullets that word processors use."""

import re
from itertools import groupby

from markdown_it import MarkdownIt

from parlour.lists import columns
from parlour.lists.reading import Line, Reading, has_letters, is_sentence

_INLINE = MarkdownIt("commonmark", {"html": False}).enable("strikethrough")
_ITEM = re.compile(
    r"([\s>]*+)(?:[-*+–—]\s|[•◦▪‣·・●○■☐\uf0b7]|\(?(?:[a-z]\)|\d{1,5}[.)])\s)\s*(?:\[[ xX]\] )?(.*)"
)
_UNDERLINED = re.compile(r"(\A|\n\n)(\w.*\n[=-]{3,})$", re.MULTILINE)
_ASIDE = re.compile(r"<?https?://\S+$|#(?!\d)|\[[^\]]*\]\(#\S*\)$")  # the last links to a section
_BAR = re.compile(r"(?<!\\)\|")
_NOTE = re.compile(r"\W*\w+( \w+)?\W{0,2}: |\W*https?://|[a-z]")


def tables(text: str, column: str | None) -> Reading | None:
    found: dict[str, list[columns.Row]] = {}
    rest = []
    for _, group in groupby(_lines(text), lambda line: "|" in line.text):
        if len(block := list(group)) > 1 and re.fullmatch(r"(?=.*-)[-|:\s]+", block[1].text):
            del block[1]
            cells = {n: _BAR.split(row.strip().removeprefix("|")) for n, row, _ in block}
            found[str(len(found) + 1)] = [columns.Row.of(n, map(_bare, cells[n])) for n in cells]
        else:
            rest += [line._replace(left_out="aside") for line in block]
    if sum(map(len, found.values())) <= sum(bool(_ITEM.match(line.text)) for line in rest):
        return None
    reading = columns.read(found, column)
    return reading._replace(lines=sorted([*reading.lines, *rest])) if reading.chosen else reading


def items(text: str) -> Reading | None:
    """Nothing, unless the text is mostly a list."""
    lines = _lines(_UNDERLINED.sub(r"\1# \2", text))
    marked = [_ITEM.match(line.text) for line in lines]
    prose = [line for line in lines if not (_ITEM.match(line.text) or mark_aside(line).left_out)]
    if 2 * sum(map(bool, marked)) <= len(prose) + 1:
        return None
    found: list[Line] = []
    depth = end = -1  # of the latest subject
    for (number, line, _), item, below in zip(lines, marked, [*marked[1:], None], strict=True):
        if not item and number == end + 1 and (line[0].isspace() or line[0].islower()):
            found[-1], end = found[-1]._replace(text=f"{found[-1].text} {line}"), number
        elif not item:
            is_subject = number == end + 1 and is_sentence(line)  # whose bullet was forgotten
            found.append(mark_aside(Line(number, line, None if is_subject else "aside")))
            depth, end = depth if line[0].isspace() else -1, number if is_subject else -1
        elif 0 <= depth < len(item[1]) - 1:
            found.append(Line(number, item[2], "aside"))
        elif below and len(below[1]) > len(item[1]) + 1 and _is_group(item[2], below[2]):
            found.append(Line(number, item[2], "heading"))
            depth = -1
        else:
            found.append(Line(number, item[2], "aside" if _ASIDE.match(item[2]) else None))
            depth, end = len(item[1]), number
    bare = [(line, _bare(line.text)) for line in found]
    return Reading([Line(n, b or raw, why if b else "aside") for (n, raw, why), b in bare])


def mark_aside(line: Line) -> Line:
    """Leaves out a bare link, or a title such as "# Ours" or "Sea stories:"."""
    if _ASIDE.match(line.text) or (line.text.endswith(":") and len(line.text.split()) <= 3):
        return line._replace(left_out="heading" if "://" not in line.text else "aside")
    return line


def _lines(text: str) -> list[Line]:
    lines = [Line(number, line.rstrip()) for number, line in enumerate(text.split("\n"), 1)]
    return [line for line in lines if has_letters(line.text) or "|" in line.text]


def _is_group(text: str, under: str) -> bool:
    """Whether an item is the title of those under it, and not a subject with notes."""
    is_title = text.rstrip("*_").endswith(":") or len(text.split()) <= min(4, len(under.split()))
    return is_title and not _NOTE.match(under)


def _bare(text: str) -> str:
    """Without its emphasis, its links' addresses, its pictures, or what is struck out."""
    words, struck = [], 0
    sums_kept = re.sub(r"(?<=\d)\*(?=\d)", r"\\*", text)
    for token in _INLINE.parseInline(sums_kept)[0].children or ():
        struck += token.nesting if token.tag == "s" else 0
        if token.type in ("text", "code_inline") and not struck:
            words.append(token.content)
    return "".join(words)
