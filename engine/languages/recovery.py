"""Recovers from a parse error, so that a construct which a grammar does not know costs only itself.

A grammar that loses its way can take the rest of a file with it. Indentation still shows the file's blocks,
so each is parsed again by itself, between the first and last lines of the blocks around it. That finds
the smallest blocks that fail, and the file is parsed once more without them.
"""

import re
from collections.abc import Iterator
from itertools import accumulate, chain, pairwise, starmap
from typing import NamedTuple

from tree_sitter import Node, Parser, Range

_MAX_DEPTH = 4
"""Definitions seldom lie deeper, and each level parses the broken block once more."""
_MAX_PARSES = 2000

_CONTINUATION = rb"[\])}{]|(?:end|else|elif|elsif|except|finally|rescue|ensure|where|fi|done|esac)\b|@end"
_CLOSING = rb"[\])}]|(?:end|fi|done|esac)\b|@end"
_CONDITIONAL = re.compile(rb"#\s*(?:if|el|endif)")
_UNALIGNED = re.compile(rb"#(?!\[)|//|(?:public|private|protected)[\w ]*:\s*$")
_ANNOTATION = rb"@(?!end)[\w.:]+(?:\(.*\))?\s*$|#?\[.*\]\s*$|template\b.*>\s*$"
_UNINDENTED_BODY = rb"@(?:interface|implementation|protocol) [^;{]*$"
_TEXT_NODE = r"comment|string|heredoc"

_Rows = list[range]


class _Reparsed(NamedTuple):
    """A tree of some of a file's rows. If it has an error, the file is better parsed without `rows`."""

    rows: range
    root: Node


def is_derailed(root: Node) -> bool:
    """Tell whether an error may have cost more than its own line. A missing semicolon, say, has not."""
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        if node.is_missing and node.type not in (";", ")"):
            return True
        if node.is_error and (node.end_point[0] > node.start_point[0] or _skips_a_brace(node)):
            return True
        pending += (child for child in node.children if child.has_error)
    return False


def _skips_a_brace(error: Node) -> bool:
    types = [child.type for child in error.children]
    return types.count("{") != types.count("}")


def _indents(lines: list[bytes]) -> list[int]:
    """Return each line's indentation. A comment, directive or label has that of the code below it."""
    indents = [0]
    for line in reversed(lines):
        text = line.lstrip()
        own = len(line) - len(text)
        is_unaligned = not text or _UNALIGNED.match(text)
        indents.append(max(own, indents[-1]) if is_unaligned else own)
    return indents[:0:-1]


class Recovery:
    """Parses one file's blocks apart. The nodes keep their places in the file."""

    def __init__(self, parser: Parser, data: bytes) -> None:
        self._parser = parser
        self._data = data
        self._lines = data.split(b"\n")[:-1]
        self._offsets = [0, *(line_end.end() for line_end in re.finditer(b"\n", data))]
        self._indents = _indents(self._lines)
        self._open_braces = [0, *accumulate(line.count(b"{") - line.count(b"}") for line in self._lines)]
        self._parses_left = _MAX_PARSES

    def parses(self, broken: Node) -> list[list[Node]]:
        """Return the roots of better trees than a derailed one, in groups, the most trustworthy first."""
        # PHP is text until its opening tag.
        prologue = [range(1)] if self._data.startswith(b"<?") else []
        rows = range(len(prologue), len(self._lines))
        # A piece that only opens or closes something is no block, and means nothing by itself.
        pieces = [each for each in self._apart(broken, rows, prologue, [], 1) if not self._balance(each.rows)]
        rest = self._parse_without([piece.rows for piece in pieces if piece.root.has_error])
        roots = [piece.root for piece in pieces]
        return [roots, [rest]] if is_derailed(rest) else [[rest], roots]

    def _apart(
        self, broken: Node, rows: range, before: _Rows, after: _Rows, depth: int
    ) -> Iterator[_Reparsed]:
        """Parse each block that was not read well, and where it still has an error, each block in it."""
        for block in self._blocks(broken, rows):
            if not self._parses_left or self._is_sound(broken, block):
                continue
            root = self._parse([*before, block, *after])
            if root.has_error and depth < _MAX_DEPTH and self._inside(block):
                yield from self._opened(root, block, before, after, depth)
            else:
                yield _Reparsed(block, root)

    def _opened(
        self, root: Node, block: range, before: _Rows, after: _Rows, depth: int
    ) -> Iterator[_Reparsed]:
        """Parse a broken block's frame, which is its first and last lines, and then what is inside."""
        inside = self._inside(block)
        opening = [*before, range(block.start, inside.start)]
        closing = [range(inside.stop, block.stop), *after]
        frame = self._parse(opening + closing)
        if frame.has_error and (parameters := self._parameters(opening[-1])):
            # The fault may be in one parameter, which is no reason to lose the others.
            head = [*before, range(block.start, parameters.start)]
            tail = range(parameters.stop, inside.start)
            if not (bare := self._parse([*head, tail, *closing])).has_error:
                yield from self._apart(root, parameters, head, [tail, *closing], _MAX_DEPTH)
                opening, frame = [*head, tail], bare
        if frame.has_error and not is_derailed(root):
            yield _Reparsed(block, root)
            return
        yield _Reparsed(block, frame)
        for each in self._apart(root, inside, opening, closing, depth + 1):
            # In a broken frame every block has an error, which need not be its own.
            yield _Reparsed(range(0), each.root) if frame.has_error else each

    def _blocks(self, broken: Node, rows: range) -> Iterator[range]:
        """Cut rows into statements, each with its annotations and all that is indented below it."""
        starts: list[int] = []
        level, is_annotated, awaits_end = len(self._data), False, False
        for row in rows:
            indent = self._indents[row]
            if indent > level or not (text := self._lines[row].lstrip()) or _CONDITIONAL.match(text):
                continue
            # The body of a namespace is often not indented, so its closing brace follows a whole block.
            is_stray = text.startswith(b"}") and bool(starts) and self._balance(range(starts[-1], row)) <= 0
            continues = bool(re.match(_CONTINUATION, text)) and not is_stray
            continues = continues or (row > 0 and self._lines[row - 1].endswith(b"\\"))
            if awaits_end or continues or self._is_in_text(broken, row, indent):
                is_annotated, awaits_end = False, awaits_end and not text.startswith(b"@end")
                continue
            if not is_annotated:
                starts.append(row)
            level, is_annotated = indent, bool(re.match(_ANNOTATION, text))
            awaits_end = bool(re.match(_UNINDENTED_BODY, text))
        return starmap(range, pairwise([*starts, rows.stop]))

    def _balance(self, rows: range) -> int:
        """Return how many more braces some rows open than they close."""
        return self._open_braces[rows.stop] - self._open_braces[rows.start]

    def _is_sound(self, broken: Node, block: range) -> bool:
        """Tell whether a block is one node, without errors, of the tree."""
        text = self._data[self._offsets[block.start] : self._offsets[block.stop]]
        start = self._offsets[block.stop] - len(text.lstrip())
        node = broken.descendant_for_byte_range(start, start + len(text.strip()))
        return node is not None and node.start_byte == start and not node.has_error

    def _is_in_text(self, broken: Node, row: int, indent: int) -> bool:
        """Tell whether a row goes on with a string or a comment, where indentation means nothing."""
        offset = self._offsets[row] + indent
        node = broken.named_descendant_for_byte_range(offset, offset + 1)
        while node is not None and re.search(_TEXT_NODE, node.type):
            if node.start_point[0] < row:
                return True
            node = node.parent
        return False

    def _inside(self, block: range) -> range:
        """Return the rows between a block's opening and its closing."""
        texts = {
            row: text for row in block if (text := self._lines[row].strip()) and not _CONDITIONAL.match(text)
        }
        first = next((row for row, text in texts.items() if not re.match(_ANNOTATION, text)), block.start)
        if self._lines[first].endswith(b"\\"):
            return range(0)
        last = max(texts)
        if texts[last].startswith(b"}"):
            first = next(
                (row for row, text in texts.items() if re.search(rb"\{\s*(?:/[/*].*)?$", text)), first
            )
        return range(first + 1, last if re.match(_CLOSING, texts[last]) else block.stop)

    def _parameters(self, head: range) -> range:
        """Return the rows between the parentheses of a head that has a parameter on each line."""
        first = next((row for row in head if self._lines[row].rstrip().endswith(b"(")), head.stop)
        last = next((row for row in reversed(head) if self._lines[row].lstrip().startswith(b")")), first)
        return range(first + 1, last)

    def _parse_without(self, unknown: _Rows) -> Node:
        lines = list(self._lines)
        for row in chain(*unknown):
            if not _CONDITIONAL.match(lines[row].lstrip()):
                lines[row] = b" " * len(lines[row])
        self._parser.included_ranges = []
        return self._parser.parse(b"\n".join([*lines, b""])).root_node

    def _parse(self, pieces: _Rows) -> Node:
        self._parses_left = max(self._parses_left - 1, 0)
        self._parser.included_ranges = [
            Range((rows.start, 0), (rows.stop, 0), self._offsets[rows.start], self._offsets[rows.stop])
            for rows in pieces
            if rows
        ]
        return self._parser.parse(self._data).root_node
