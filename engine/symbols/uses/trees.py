"""Answers `callers`, `callees` and `implementations`, level by level, and finds the tests that reach code."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError, UsageError
from codexlens.engine.api.limits import MAX_TREE_DEPTH
from codexlens.engine.api.results import Location
from codexlens.engine.api.uses import Relative, Relatives, UseOptions
from codexlens.engine.api.vocabulary import RELATIONS, ROLES, one_of
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.uses.references import check_page
from codexlens.engine.symbols.uses.relations import Edge, Relations
from codexlens.engine.symbols.uses.subjects import Subject, subject_of

TEST_DEPTH = 4
"""How many calls away a test may be, unless a depth is given."""

MAX_FOLLOWED = 200
"""How many functions are followed below the first level."""

_MARKS_A_TEST = re.compile(r"(?i)test|spec|\bfact\b|\btheory\b|\b(?:it|describe)\b")


class Reach(NamedTuple):
    """The tests that reach some code, the nearest first. It is not `complete` if the search was cut short."""

    tests: list[Relative]
    complete: bool


def find_relatives(
    snapshot: Snapshot,
    relation: str,
    target: str | Location,
    depth: int | None,
    limit: int,
    options: UseOptions,
) -> Relatives:
    check_page(limit, options.offset)
    if depth is not None and not 1 <= depth <= MAX_TREE_DEPTH:
        raise UsageError("bad_value", f"The depth must be between 1 and {MAX_TREE_DEPTH}.")
    role = options.role and one_of("kind", options.role, ROLES)
    seeks_tests = (relation, role) == ("callers", "test")
    depth = depth or (TEST_DEPTH if seeks_tests else 1)
    relations = Relations(snapshot, options.path, is_one_level=depth == 1)
    subject = subject_of(relations.resolver, target, None)
    goes_by_name = one_of("relation", relation, RELATIONS) == "callers" or (
        relation == "implementations" and subject.library is not None
    )
    if not (subject.rows or subject.declarations or goes_by_name):
        raise CodexlensError("not_found", f"'{subject.name}' is not defined in this project.")
    levels: dict[str, Callable[[Subject], list[Edge]]] = {
        "callers": relations.callers,
        "callees": relations.callees,
        "implementations": relations.implementations,
        "bases": lambda each: relations.implementations(each, bases=True),
    }
    level = levels[relation]
    first = level(subject)
    notes = list(dict.fromkeys([*filter(None, [subject.note]), *relations.notes]))
    page = slice(options.offset, options.offset + limit)
    if seeks_tests:
        tests, complete = reaching_tests(snapshot, relations, first, depth)
        total, results = len(tests), tests[page]
    else:
        first = [edge for edge in first if not role or _role_of(snapshot, edge.relative) == role]
        tree = _Tree(lambda row: level(relations.subject(row)), subject.rows, limit)
        total, results = len(first), tree.grown(first[page], depth)
        complete = tree.complete
    if not complete:
        notes.append("Not every branch was followed. Ask about one of them to see the rest.")
    truncated = total > page.stop or not complete
    return Relatives(
        subject.name, tuple(results), total, truncated, tuple(notes), freshness=snapshot.freshness
    )


def reaching_tests(
    snapshot: Snapshot,
    relations: Relations,
    callers: list[Edge],
    depth: int,
    most_followed: int = MAX_FOLLOWED,
) -> Reach:
    """Go up from some code's `callers`. A test's helper is listed only if nothing is found to call it."""
    tests: dict[tuple[str | None, SymbolRow | None], Relative] = {}
    followed: set[SymbolRow] = set()
    complete = True
    pending = deque(callers)
    while pending:
        caller, row = pending.popleft()
        in_test = caller.calls[0].in_test
        above: list[Edge] = []
        if row is not None and not (in_test and _is_test_case(snapshot, row)):
            if row in followed:
                continue
            if len(caller.chain) + 1 < depth:
                complete &= len(followed) < most_followed
                above = relations.callers_of(row) if complete else []
                followed.add(row)
        if in_test and not above:
            tests.setdefault((caller.path, row), caller)
        for edge in above:
            resolution = edge.relative.resolution if caller.resolution == "exact" else "likely"
            further = replace(edge.relative, resolution=resolution, chain=(caller.name, *caller.chain))
            pending.append(Edge(further, edge.row))
    return Reach(sorted(tests.values(), key=lambda test: test.resolution != "exact"), complete)


class _Tree:
    """Grows a tree a whole level at a time, so that a cut takes the deepest branches."""

    def __init__(
        self, level: Callable[[SymbolRow], list[Edge]], roots: tuple[SymbolRow, ...], limit: int
    ) -> None:
        self.complete = True
        self._level = level
        self._limit = limit
        self._followed = set(roots)
        self._room = MAX_FOLLOWED

    def grown(self, edges: list[Edge], depth: int) -> list[Relative]:
        if depth == 1 or not edges:
            return [edge.relative for edge in edges]
        below = [self._children(edge.row) for edge in edges]
        grown = iter(self.grown([edge for children in below for edge in children or ()], depth - 1))
        return [
            replace(
                edge.relative, repeated=children is None, children=tuple(next(grown) for _ in children or ())
            )
            for edge, children in zip(edges, below, strict=True)
        ]

    def _children(self, row: SymbolRow | None) -> list[Edge] | None:
        """None if they are listed elsewhere."""
        if row is None:
            return []
        if row in self._followed:
            return None
        self._room -= 1
        if self._room < 0:
            self.complete = False
            return []
        self._followed.add(row)
        children = self._level(row)
        self.complete &= len(children) <= self._limit
        return children[: self._limit]


def _is_test_case(snapshot: Snapshot, row: SymbolRow) -> bool:
    """Its name, or an attribute above it, says so."""
    after_doc = row.doc_end + 1 if row.doc_end < row.line else 0
    head = snapshot.lines(snapshot.by_id[row.file])[max(row.start_line, after_doc) - 1 : row.line]
    return _MARKS_A_TEST.search(" ".join(head).partition(row.name)[0] + row.name) is not None


def _role_of(snapshot: Snapshot, relative: Relative) -> str | None:
    return snapshot.files[relative.path].role if relative.path else None
