"""Turns a query's matches into definitions and imports. docs/languages.md lists the captures."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from tree_sitter import Node

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, SYMBOL_KINDS, TYPE_KINDS
from codexlens.engine.languages.columns import Columns
from codexlens.engine.languages.layout import Layout
from codexlens.engine.languages.nodes import (
    Captures,
    join_names,
    lines_of,
    module_of,
    name_of,
    name_offset,
    text_of,
)
from codexlens.engine.languages.record import Language
from codexlens.engine.languages.structure import Definition, Import, Structure

Match = tuple[int, Captures]
"""A pattern's position in the query, and what it captured."""

_ROLES = frozenset({*SYMBOL_KINDS, "attribute", "extension", "local", "import", "decorator", "preamble"})
_VALUES = frozenset({"variable", "constant"})
_HAS_METHODS = TYPE_KINDS - {"module"} | {"extension"}
_BODIES = CALLABLE_KINDS | {"local", "test_case"}
_HAS_LOCALS = _BODIES | _VALUES | {"property"}
_MAX_KEYS = 500


class _Enclosure(NamedTuple):
    """A match that encloses text. Spans sort in source order, outer before inner."""

    start: int
    negated_end: int
    name_start: int
    pattern: int
    role: str
    captures: Captures

    @property
    def node(self) -> Node:
        return self.captures[self.role][0]

    @property
    def last_node(self) -> Node:
        return self.captures["end" if "end" in self.captures else self.role][0]


class _Container(NamedTuple):
    span: _Enclosure
    container: str
    kind: str


class _Defining(NamedTuple):
    """A span that defines something."""

    span: _Enclosure
    name: str
    kind: str
    container: str
    outer: _Container


_FILE = _Container(_Enclosure(-1, -(2**32), -1, -1, "module", {}), "", "module")


def read_matches(matches: Iterable[Match], data: bytes, source: bytes, language: Language) -> Structure:
    """Return what the matches say about `data`, which is `source` after its masks."""
    layout = Layout(data, language)
    imports: list[Import] = []
    by_name: dict[int, _Enclosure] = {}
    for pattern, captures in matches:
        (role,) = _ROLES.intersection(captures)
        node = captures[role][0]
        if role == "import":
            imports.append(Import(module_of(captures, data), *lines_of(node)))
        elif role in ("decorator", "preamble"):
            layout.attach(*lines_of(node), is_doc=role == "preamble")
        else:
            start, end = node.start_byte, (captures["end"][0] if "end" in captures else node).end_byte
            name_start = name_offset(captures)
            name_start = -1 - start if name_start is None else name_start
            # Where several patterns match one name, the first in the query wins, and then the longest.
            known = by_name.get(name_start)
            if known is None or (pattern, -end) < (known.pattern, known.negated_end):
                by_name[name_start] = _Enclosure(start, -end, name_start, pattern, role, captures)
    # A macro that declares a test case also looks like a function of the macro's name.
    tests = {span.start for span in by_name.values() if span.role == "test_case"}
    spans = sorted(span for span in by_name.values() if span.start not in tests or span.role == "test_case")
    imports = sorted(dict.fromkeys(imports), key=lambda entry: entry.line)
    if spans and spans[0].role == "heading":
        return Structure(_numbered(_sections(spans, data, Layout(source, language))), imports)
    found = list(_without_repeats(list(_nest(spans, data))))
    if found and found[0].kind == "key":
        found = _outer_keys(found)
    extents = [(each.span.node.start_point, each.span.last_node.end_point) for each in found]
    columns = Columns(source, data).of(extents)
    return Structure(_numbered(_definitions(found, layout, columns)), imports)


def _outer_keys(keys: list[_Defining]) -> list[_Defining]:
    """Keep as many whole levels of keys as fit the limit. A file with more at its top level is data."""
    depths = [len(key.container.split("::")) if key.container else 0 for key in keys]
    too_deep = sorted(depths)[_MAX_KEYS] if len(keys) > _MAX_KEYS else max(depths) + 1
    return [key for key, depth in zip(keys, depths, strict=True) if depth < too_deep]


def _numbered(definitions: list[Definition]) -> list[Definition]:
    """Tell apart the definitions that have the same container and name."""
    seen: dict[tuple[str, str], int] = {}
    numbered = []
    for found in definitions:
        key = found.container, found.name
        overload = seen[key] = seen.get(key, -1) + 1
        numbered.append(found._replace(overload=overload) if overload else found)
    return numbered


def _definitions(found: list[_Defining], layout: Layout, columns: list[tuple[int, int]]) -> list[Definition]:
    definitions: list[Definition] = []
    previous_clause = None
    floor = 0
    for (span, name, kind, container, outer), (start_column, end_column) in zip(found, columns, strict=True):
        captures, node = span.captures, span.node
        first, last = lines_of(node)
        if "end" in captures:
            _, last = lines_of(span.last_node)
        elif kind in ("key", "macro"):
            last = layout.code_end(first, last)

        clause = (outer.span.start, name, _arity(captures)) if "clause" in captures else None
        if clause and clause == previous_clause:
            definitions[-1] = definitions[-1]._replace(end_line=last, end_column=end_column)
            continue
        previous_clause = clause

        line = (captures.get("name") or captures["path"])[0].start_point[0] + 1
        start_line, doc_start, doc_end = (first, 0, 0) if start_column else layout.preamble(first, floor)
        floor = first
        if "doc" in captures:
            doc_start, doc_end = lines_of(captures["doc"][0])
        if body := captures["body"][0] if "body" in captures else node.child_by_field_name("body"):
            signature_end = layout.signature_end(line, body.start_point[0] + 1, body.start_point[1])
        else:
            signature_end = last if kind in CALLABLE_KINDS else line
        definitions.append(
            Definition(
                name,
                kind,
                container,
                line,
                start_line,
                last,
                signature_end,
                doc_start,
                doc_end,
                start_column,
                end_column,
            )
        )
    return definitions


def _nest(spans: list[_Enclosure], data: bytes) -> Iterator[_Defining]:
    """Yield the definitions among the spans, leaving out local values."""
    scopes = [_FILE]
    for span in spans:
        # Names that share a declaration, as in `int a, b`, are not inside each other.
        while -scopes[-1].span.negated_end <= span.start or scopes[-1].span[:2] == span[:2]:
            scopes.pop()
        # Nor is a struct inside the name that follows it, as in `typedef struct a {} b`.
        comes_first = span.start < scopes[-1].span.name_start and span.role in TYPE_KINDS
        outer = scopes[-2 if comes_first else -1]
        if span.role == "local":
            scopes.append(_Container(span, outer.container, "local"))
            continue
        if _is_local(span.role, outer.kind):
            continue
        qualifier, name = name_of(span.captures, data)
        if not name or (name == "_" and span.role not in CALLABLE_KINDS):
            continue
        if span.role == "attribute":
            if owner := _owner_of_self(scopes):
                yield _Defining(span, name, "property", owner, outer)
            continue
        container = join_names("" if outer.kind == "selector" else outer.container, qualifier)
        kind = _kind(span.role, name, is_member=bool(qualifier) or outer.kind in _HAS_METHODS)
        scopes.append(_Container(span, join_names(container, name), kind))
        if kind != "extension":
            yield _Defining(span, name, kind, container, outer)


def _is_local(role: str, outer_kind: str) -> bool:
    """A field still counts inside a value, whose type may have no name of its own."""
    return (
        outer_kind in _BODIES
        if role in ("property", "key")
        else role in _VALUES and outer_kind in _HAS_LOCALS
    )


def _owner_of_self(scopes: list[_Container]) -> str:
    """Return the type of the nearest method, or else a function that is named as constructors are."""
    for scope in reversed(scopes):
        outer, _, name = scope.container.rpartition("::")
        if scope.kind == "method":
            return outer
        if scope.kind == "class" or (scope.kind == "function" and name[:1].isupper()):
            return scope.container
    return ""


def _without_repeats(definitions: list[_Defining]) -> Iterator[_Defining]:
    """Keep only the first assignment of a name, and no assignment of a member that is declared."""
    declared = {(found.container, found.name) for found in definitions if found.span.role != "attribute"}
    assigned: set[tuple[str, str]] = set()
    for found in definitions:
        if found.span.role in ("variable", "attribute", "selector"):
            key = found.container, found.name
            if key in assigned or (found.span.role == "attribute" and key in declared):
                continue
            assigned.add(key)
        yield found


def _kind(role: str, name: str, *, is_member: bool) -> str:
    """Refine a captured kind by where it stands, so that queries need not spell out each place."""
    if role == "function" and is_member:
        return "method"
    if role == "variable":
        return "constant" if name.isupper() else "property" if is_member else role
    return role


def _arity(captures: Captures) -> int:
    return captures["parameters"][0].named_child_count if "parameters" in captures else 0


def _sections(spans: list[_Enclosure], data: bytes, layout: Layout) -> list[Definition]:
    """Return headings that each reach to the next one of their `@level` or a higher one."""
    sections: list[Definition] = []
    unfinished: list[tuple[int, int]] = []
    styles: list[bytes] = []
    file_end = layout.section_end(None)
    for span in spans:
        line, _ = lines_of(span.captures["heading"][0])
        if "level" in span.captures:
            level = int(re.sub(r"\D", "", span.captures["level"][0].type))
        else:
            # As in reStructuredText, each new way to underline a title is one level deeper.
            has_overline = span.start < span.captures["name"][0].start_byte
            style = data[span.start : span.node.end_byte].rstrip()[-1:] * (1 + has_overline)
            styles += [] if style in styles else [style]
            level = styles.index(style)
        while unfinished and unfinished[-1][0] >= level:
            _, index = unfinished.pop()
            sections[index] = sections[index]._replace(end_line=layout.section_end(line))
        container = "::".join(sections[index].name for _, index in unfinished)
        if title := re.sub(r" #+$", "", " ".join(text_of(span.captures["name"], data).split())):
            unfinished.append((level, len(sections)))
            named, _ = lines_of(span.captures["name"][0])
            sections.append(Definition(title, "heading", container, named, line, file_end, named, 0, 0))
    return sections
