"""Adds to each of a branch's changed symbols its callers, and the tests that reach it."""

from dataclasses import replace

from codexlens.engine.api.history import BranchChanges, Impact, SymbolChange
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.source.roles import role_of
from codexlens.engine.symbols.uses.relations import Relations
from codexlens.engine.symbols.uses.subjects import Subject
from codexlens.engine.symbols.uses.trees import TEST_DEPTH, reaching_tests

_MAX_SYMBOLS = 200
_MAX_LISTED = 20
_MAX_FOLLOWED = 25
"""How many functions are followed for one symbol on the way to its tests."""


def with_impact(snapshot: Snapshot, changes: BranchChanges) -> BranchChanges:
    """Look up the symbols of code, the project's own before those of its tests."""
    in_code = [
        change
        for role in ("implementation", "test")
        for file in changes.files
        if role_of(file.change.path) == role
        for change in file.symbols
    ]
    relations = Relations(snapshot, None)
    impacts = {change: _impact(snapshot, relations, change) for change in in_code[:_MAX_SYMBOLS]}
    files = tuple(
        replace(file, symbols=tuple(replace(change, impact=impacts.get(change)) for change in file.symbols))
        for file in changes.files
    )
    warnings = changes.warnings
    if len(in_code) > _MAX_SYMBOLS:
        cut = f"Callers and tests were looked up for {_MAX_SYMBOLS} of {len(in_code)} symbols."
        warnings += (f"{cut} Narrow the list to a folder for the others.",)
    return replace(changes, files=files, warnings=warnings, freshness=snapshot.freshness)


def _impact(snapshot: Snapshot, relations: Relations, change: SymbolChange) -> Impact | None:
    """Return None for a symbol that the index lacks. A deleted one has the calls that still name it."""
    snapshot.check_cancel()
    symbol = change.symbol
    if change.status == "deleted":
        subject = Subject(symbol.name, home=symbol.path)
    else:
        rows = relations.resolver.sources.definitions_in(symbol.path) if symbol.path in snapshot.files else {}
        row = rows.get((symbol.name, symbol.line))
        if row is None:
            return None
        subject = relations.subject(row)
    callers = relations.callers(subject)
    tests, complete = reaching_tests(snapshot, relations, callers, TEST_DEPTH, _MAX_FOLLOWED)
    return Impact(
        callers=tuple(edge.relative for edge in callers[:_MAX_LISTED]),
        total_callers=len(callers),
        tests=tuple(tests[:_MAX_LISTED]),
        total_tests=len(tests),
        complete=complete and relations.knows_every_caller(subject),
    )
