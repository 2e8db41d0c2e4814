"""The full parse of a file, made on demand and cached by content."""

import re
import threading
import time
from bisect import bisect_right
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, cached_property
from io import BytesIO
from itertools import accumulate

import tree_sitter
from tree_sitter import Node

from codexlens.engine.languages.grammars import code_of, inside_brackets
from codexlens.engine.languages.masks import apply_masks
from codexlens.engine.languages.scopes.building import ScopeBuilder
from codexlens.engine.languages.scopes.compiling import CompiledRules, compiled_for
from codexlens.engine.languages.scopes.declarations import Declarations
from codexlens.engine.languages.scopes.forms import Form, Forms
from codexlens.engine.languages.scopes.sections import Section, Sections, offsets_of_word

MAX_PARSED_BYTES = 2 * 2**20
"""Names in a larger file are matched by spelling only."""

_CACHED_BYTES = 6 * 2**20  # A tree takes about thirty times the memory of its text.
_PARSE_SECONDS = 5.0
_MAX_QUERY_DEPTH = 200
_MAX_NESTED_CODE = 4
_READ_BYTES = 1024


class ParseTimeout(Exception):
    """The grammar took too long over a file."""


class _TimeBudget:
    """The CPU time that one file may still take. Work is charged to it inside a `with`."""

    def __init__(self) -> None:
        self.seconds_left = _PARSE_SECONDS

    def __enter__(self) -> None:
        self._deadline = time.thread_time() + self.seconds_left
        self._soonest = time.monotonic() + self.seconds_left

    def __exit__(self, *_: object) -> None:
        self.seconds_left = self._deadline - time.thread_time()

    def is_spent(self, *_progress: object) -> bool:
        """tree-sitter asks this often, and the wall clock is much quicker to read than the thread's."""
        return time.monotonic() > self._soonest and time.thread_time() > self._deadline


class ParsedFile:
    """A file's syntax trees, and what it declares. Offsets count bytes of `data`."""

    def __init__(self, compiled: CompiledRules, data: bytes, code: bytes | None = None) -> None:
        self.data = data
        self.rules = compiled.rules
        self.forms = Forms(compiled.expressions, compiled.rules)
        self.embedded: dict[int, Node] = {}
        """The root of each piece of code that was parsed apart, such as a macro's, by its holder's id."""
        self._compiled = compiled
        self._masked = apply_masks(compiled.masks, code or data)
        if missing := self.rules.missing_semicolon.encode():
            self._masked = re.sub(missing, lambda match: match[0][:-1] + b";", self._masked)
        self._budget = _TimeBudget()
        self._seen: set[tuple[str, int]] = set()
        with self._budget:
            self._root = self._parse([])
        sections = Sections(self._root, self._masked, self.rules.sections)
        builder = ScopeBuilder(self._root, len(data), self.forms, self.rules)
        self.declared = Declarations(sections, self._forms_in, builder)

    @property
    def timed_out(self) -> bool:
        """The file has used up its time, so some of its declarations are missing."""
        return self._budget.seconds_left < 0

    @cached_property
    def prelude(self) -> "ParsedFile":
        """The outline of the built-in types of this file's language."""
        return _prelude(self._compiled)

    def node_at(self, offset: int) -> Node:
        """Return the smallest named node at an offset, looking into embedded code."""
        self.declared.read_at(offset)
        root = self._root
        while True:
            node = root.named_descendant_for_byte_range(offset, offset + 1) or root
            holders = _outwards(node) if self.embedded else ()
            inner = next((self.embedded[each.id] for each in holders if each.id in self.embedded), None)
            if inner is None or not inner.start_byte <= offset < inner.end_byte:
                return node
            root = inner

    def name_at(self, offset: int) -> Node | None:
        """Return the name at an offset. There is none in a comment, a string or a keyword."""
        names = [node for node in _outwards(self.node_at(offset), 2) if node.type in self.rules.names]
        return names[-1] if names else None

    def plain_name_at(self, offset: int) -> Node | None:
        """Return the name that is the smallest node at an offset. This is quick, as no section is read."""
        node = self._root.named_descendant_for_byte_range(offset, offset + 1)
        return node if node and node.type in self.rules.names else None

    def names_spelled(self, name: str, only_fields: bool) -> Iterator[Node]:
        """Yield the names of one spelling in source order, or only those that may be a field's."""
        spelling = name.encode()
        for offset in offsets_of_word(self.data, spelling, Section(0, len(self.data))):
            plain = self.plain_name_at(offset) if only_fields else None
            if plain and self.rules.names[plain.type] != "field" and not (plain.parent or plain).is_error:
                continue
            node = self.name_at(offset)
            if node and node.start_byte == offset and node.text == spelling:
                yield node

    def names(self, start: int, end: int) -> Iterator[Node]:
        """Yield the names between two offsets, in source order."""
        self.declared.read_between(start, end)
        pending = [self._root]
        while pending:
            node = pending.pop()
            if node.end_byte <= start or node.start_byte >= end:
                continue
            if node.id in self.embedded:
                pending.append(self.embedded[node.id])
            elif node.type in self.rules.names:
                yield node
            else:
                pending += reversed(node.named_children)

    def offset_of(self, line: int, column: int) -> int:
        """Return the offset of a line and a column, which count from 1 and in characters."""
        start = self._line_starts[line - 1]
        text = self.data[start : start + 4 * column].decode(errors="ignore")
        return start + len(text[: column - 1].encode())

    def position_of(self, offset: int) -> tuple[int, int]:
        """Return the line and the column of an offset."""
        line = bisect_right(self._line_starts, offset)
        return line, len(self.data[self._line_starts[line - 1] : offset].decode(errors="ignore")) + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return list(accumulate(map(len, BytesIO(self.data)), initial=0))

    def _parse(self, ranges: list[tree_sitter.Range]) -> Node:
        text = self._masked
        parser = tree_sitter.Parser(self._compiled.language, included_ranges=ranges)
        try:
            # Only a parse that reads through a callback can be given a deadline.
            tree = parser.parse(
                lambda offset, _point: text[offset : offset + _READ_BYTES],
                progress_callback=self._budget.is_spent,
            )
        except ValueError:
            raise ParseTimeout from None
        # A tree that holds the bytes gives its nodes' text much sooner, and this parse reuses every node.
        return (tree if ranges or tree.root_node.has_error else parser.parse(text, tree)).root_node

    def _forms_in(self, section: Section) -> list[Form]:
        with self._budget, suppress(ParseTimeout):
            return list(self._declared(self._root, section))
        return []

    def _declared(self, root: Node, section: Section, nesting: int = 0) -> Iterator[Form]:
        """Yield a form for each new tagged node in or around a section, also in its embedded code."""
        compiled = self._compiled
        cursor = tree_sitter.QueryCursor(compiled.declarations)
        cursor.set_max_start_depth(_MAX_QUERY_DEPTH)
        cursor.set_byte_range(*section)
        forms: dict[tuple[str, int], Form] = {}
        matches = cursor.matches(root, progress_callback=self._budget.is_spent)
        if self._budget.is_spent():
            raise ParseTimeout
        for pattern, captures in sorted(matches, key=lambda match: match[0]):
            for tag in compiled.tags.intersection(captures):
                node = captures[tag][0]
                key = tag.partition(".")[0], node.id
                if key in self._seen or not section.touches(node):
                    continue
                if key not in forms:
                    forms[key] = Form(tag, node)
                # The first pattern decides what a node defines, and later ones of that kind add to it.
                if forms[key].tag == tag:
                    forms[key].add(captures, compiled.settings[pattern])
        self._seen.update(forms)
        for form in forms.values():
            if form.tag != "code":
                yield form
            elif nesting < _MAX_NESTED_CODE:
                code = inside_brackets(form.node) if "inside" in form.settings else form.node.range
                self.embedded[form.node.id] = inner = self._parse([code])
                yield from self._declared(inner, section, nesting + 1)


def parse_fully(path: str, text: str) -> ParsedFile | None:
    """Return a file's full parse, or None if its language has no rules, or it is too large or too slow."""
    data = text.encode(errors="replace")
    data = data if data.endswith(b"\n") else data + b"\n"
    if len(data) > MAX_PARSED_BYTES or (code := code_of(path, data)) is None:
        return None
    compiled = compiled_for(code)
    parsed = _CACHE.get(compiled, data, code.data) if compiled else None
    return None if parsed is None or parsed.timed_out else parsed


class _Cache:
    """The files that were parsed last, up to a total size."""

    def __init__(self) -> None:
        self.most_bytes = _CACHED_BYTES
        self._files: OrderedDict[tuple[CompiledRules, bytes], ParsedFile | None] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def get(self, compiled: CompiledRules, data: bytes, code: bytes) -> ParsedFile | None:
        key = compiled, data
        with self._lock:
            if key in self._files:
                self._files.move_to_end(key)
                return self._files[key]
        try:
            parsed = ParsedFile(compiled, data, code)
        except ParseTimeout:
            parsed = None
        with self._lock:
            self._size += 0 if key in self._files else len(data)
            parsed = self._files.setdefault(key, parsed)
            while self._size > self.most_bytes:
                (_, dropped), _ = self._files.popitem(last=False)
                self._size -= len(dropped)
        return parsed


_CACHE = _Cache()


def limit_cache(most_bytes: int) -> None:
    """Keep the trees of no more than this much text."""
    _CACHE.most_bytes = most_bytes


@cache
def _prelude(compiled: CompiledRules) -> ParsedFile:
    return ParsedFile(compiled, compiled.rules.prelude())


def _outwards(node: Node | None, levels: int = _MAX_QUERY_DEPTH) -> Iterator[Node]:
    for _ in range(levels):
        if node is None:
            return
        yield node
        node = node.parent
