"""Cuts a file into sections, whose declarations can be read one without another."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

from tree_sitter import Node

from codexlens.engine.languages.scopes.rules import SectionRules

_LOCAL_FIELDS = ("parameters", "body")
_WORD_BYTE = re.compile(rb"\w")


class Section(NamedTuple):
    """A range of bytes: a child of the file or of a container, or a container's header."""

    start: int
    end: int

    def touches(self, node: Node) -> bool:
        """Tell whether a node lies in the section or around it."""
        start, end = node.byte_range
        return self.start <= start <= self.end if start == end else start < self.end and self.start < end


class Sections:
    """Finds one file's sections as they are asked for. Without `rules`, the whole file is one."""

    def __init__(self, root: Node, data: bytes, rules: SectionRules | None) -> None:
        self.whole = Section(0, len(data) + 1)
        self._root = root
        self._data = data
        self._rules = rules

    def first(self) -> Iterator[Section]:
        """Yield the sections that declare what no name leads to, such as wildcard imports."""
        if self._rules is None:
            yield self.whole
        elif self._rules.read_first:
            for match in re.finditer(self._rules.read_first.encode(), self._data):
                yield from self.at(match.end() - 1)

    def at(self, offset: int) -> Iterator[Section]:
        """Yield the headers of the containers around an offset, and then the section that holds it."""
        for node in islice(self._down_to(offset), 1, None):
            if not self.is_container(node):
                yield Section(*node.byte_range)
                return
            if body := node.child_by_field_name("body"):
                yield Section(node.start_byte, body.start_byte)
                if offset < body.start_byte:
                    return
        yield Section(offset, offset + 1)  # Between two sections, only the containers count.

    def is_container(self, node: Node) -> bool:
        return self._rules is not None and node.type in self._rules.containers

    def holding(self, name: str, within: Section, *, in_functions: bool) -> Iterator[Section]:
        """Yield the sections that spell a name. Without `in_functions`, a function's inside is ignored."""
        done = within.start
        for offset in offsets_of_word(self._data, name.encode(), within):
            if offset < done:
                continue
            if not in_functions and (local := self._local_code_at(offset)):
                done = local.end_byte
            else:
                sections = list(self.at(offset))
                yield from sections
                done = sections[-1].end

    def _local_code_at(self, offset: int) -> Node | None:
        """Return a function's parameters or body around an offset, if nothing outside sees its names."""
        if (rules := self._rules) is None:
            return None
        for outer, node in pairwise(self._down_to(offset)):
            if outer.type in rules.functions and node in map(outer.child_by_field_name, _LOCAL_FIELDS):
                text = self._data[node.start_byte : node.end_byte]
                return None if rules.hoisted and re.search(rules.hoisted.encode(), text) else node
        return None

    def _down_to(self, offset: int) -> Iterator[Node]:
        """Yield the nodes around an offset, the root first."""
        node: Node | None = self._root
        innermost = self._root.descendant_for_byte_range(offset, offset + 1) or self._root
        while node is not None:
            yield node
            node = None if node == innermost else node.child_with_descendant(innermost)


def offsets_of_word(data: bytes, word: bytes, within: Section) -> Iterator[int]:
    """Yield where some text stands, other than as a part of a longer word."""
    offset = within.start - 1
    while word and (offset := data.find(word, offset + 1, within.end)) >= 0:
        if not _is_inside_word(data, offset) and not _is_inside_word(data, offset + len(word)):
            yield offset


def _is_inside_word(data: bytes, offset: int) -> bool:
    return offset > 0 and bool(_WORD_BYTE.match(data, offset - 1) and _WORD_BYTE.match(data, offset))
