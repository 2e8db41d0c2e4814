"""Answers `refs`: every line that uses a symbol, counted, ordered and cut to a page."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import PurePosixPath

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_RESULTS, MAX_SNIPPET_CHARS
from codexlens.engine.api.results import Location
from codexlens.engine.api.uses import Reference, References, UseOptions
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, REFERENCE_KINDS, ROLES, one_of
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.excerpts import snippet
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.uses.file_uses import UseLine
from codexlens.engine.symbols.uses.finding import UseFinder
from codexlens.engine.symbols.uses.subjects import subject_of

_LEADING_DEFINITIONS = 10
_TEST_MODULES = frozenset({"test", "tests"})


class Describer:
    """Turns lines into references. Each file's definitions are laid out by line once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._owners: dict[int, dict[int, SymbolRow]] = {}
        self._symbols: dict[int, Symbol] = {}

    def enclosing(self, file: File, line: int) -> SymbolRow | None:
        """The innermost definition around a line. A field that a function sets does not count."""
        if file.id not in self._owners:
            owners = self._owners[file.id] = {}
            for row in self._snapshot.reader.symbols_of(file.id):
                outer = owners.get(row.line)
                if not (row.kind == "property" and outer is not None and outer.kind in CALLABLE_KINDS):
                    owners.update(dict.fromkeys(range(row.start_line, row.end_line + 1), row))
        return self._owners[file.id].get(line)

    def symbol(self, row: SymbolRow) -> Symbol:
        if row.id not in self._symbols:
            self._symbols[row.id] = self._snapshot.symbol(row)
        return self._symbols[row.id]

    def in_test(self, file: File, line: int) -> bool:
        """Rust and Zig keep their tests in the files that they test."""
        row = self.enclosing(file, line)
        return file.role == "test" or (
            row is not None
            and (row.kind == "test_case" or not _TEST_MODULES.isdisjoint(row.container.split("::")))
        )

    def reference(self, use: UseLine) -> Reference:
        text = "".join(self._snapshot.lines(use.file)[use.line - 1 : use.line])
        row = self.enclosing(use.file, use.line)
        return Reference(
            kind=use.kind,
            path=use.file.path,
            line=use.line,
            column=use.column,
            snippet=snippet(text, use.column),
            enclosing=self.symbol(row) if row else None,
            resolution=use.resolution,
            in_test=self.in_test(use.file, use.line),
            snippet_cut=len(text) > MAX_SNIPPET_CHARS,
        )


def find_references(
    snapshot: Snapshot,
    target: str | Location,
    near: str | None,
    limit: int,
    options: UseOptions,
    on_found: Callable[[Sequence[Reference]], None] | None,
) -> References:
    """`on_found` gets each file's uses as they are found, without regard to the limit."""
    check_page(limit, options.offset)
    kinds = {one_of("reference kind", kind, REFERENCE_KINDS) for kind in options.kinds or REFERENCE_KINDS}
    role = options.role and one_of("kind", options.role, ROLES)
    resolver, describer = Resolver(snapshot), Describer(snapshot)
    subject = subject_of(resolver, target, near)
    finder = UseFinder(resolver, subject, lambda file: is_below(file, options.path))

    def counts(use: UseLine) -> bool:
        has_role = not role or role == ("test" if describer.in_test(use.file, use.line) else use.file.role)
        return use.kind in kinds and has_role

    found: dict[tuple[int, int], UseLine] = {}
    with closing(finder.by_file(with_text=True, with_workers=True)) as files:
        for lines in files:
            new = [use for use in lines if counts(use) and (use.file.id, use.line) not in found]
            found.update(((use.file.id, use.line), use) for use in new)
            if new and on_found is not None:
                on_found([describer.reference(use) for use in new])

    uses = _in_order(list(found.values()), subject.rows)
    if options.one_per_file:
        first_uses: dict[int, UseLine] = {}
        uses = [use for use in uses if first_uses.setdefault(use.file.id, use) is use]
    end = options.offset + limit
    return References(
        subject.name,
        tuple(map(describer.reference, uses[options.offset : end])),
        truncated=len(uses) > end,
        counts=dict(Counter(use.kind for use in uses)),
        notes=tuple(finder.notes),
        freshness=snapshot.freshness,
    )


def check_page(limit: int, offset: int) -> None:
    if not 1 <= limit <= MAX_RESULTS or offset < 0:
        raise UsageError(
            "bad_value", f"The limit must be between 1 and {MAX_RESULTS}, and the offset at least 0."
        )


def is_below(file: File, scope: str | None) -> bool:
    return not scope or PurePosixPath(file.path).is_relative_to(scope)


def _in_order(uses: list[UseLine], likeliest_first: Sequence[SymbolRow]) -> list[UseLine]:
    """The first definitions, sure uses, guesses, then text. Many definitions do not crowd the uses out."""
    ranks = {(row.file, row.line): rank for rank, row in enumerate(likeliest_first)}
    definitions = [use for use in uses if use.kind == "definition"]
    definitions.sort(key=lambda use: ranks.get((use.file.id, use.line), len(ranks)))
    exact, likely, text = (
        [use for use in uses if use.kind != "definition" and use.resolution == resolution]
        for resolution in ("exact", "likely", "text")
    )
    return [*definitions[:_LEADING_DEFINITIONS], *exact, *likely, *definitions[_LEADING_DEFINITIONS:], *text]
