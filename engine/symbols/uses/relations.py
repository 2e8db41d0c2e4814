"""One level of a symbol's callers, callees, implementations or bases."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from codexlens.engine.api.jumps import Resolution
from codexlens.engine.api.uses import Relative
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.folders import name_of
from codexlens.engine.symbols.resolve.guesses import guess
from codexlens.engine.symbols.resolve.resolver import Occurrence, Resolver
from codexlens.engine.symbols.resolve.values import Declared
from codexlens.engine.symbols.uses import hierarchy
from codexlens.engine.symbols.uses.file_uses import UseLine
from codexlens.engine.symbols.uses.finding import UseFinder
from codexlens.engine.symbols.uses.references import Describer, is_below
from codexlens.engine.symbols.uses.subjects import Subject, is_local, of_rows, parsed

MAX_OVERRIDES_OF_A_CALLEE = 30
"""Where more methods share a callee's name, its overrides are left to `implementations`."""

_CALLED_KINDS = CALLABLE_KINDS | TYPE_KINDS | {"macro"}


class Edge(NamedTuple):
    """A relative, and the definition from which the next level goes on."""

    relative: Relative
    row: SymbolRow | None


class _Uses(NamedTuple):
    lines: list[UseLine]
    notes: list[str]
    is_complete: bool


class _Callee(NamedTuple):
    name: str
    row: SymbolRow | None
    resolution: Resolution
    via: str | None = None


class Relations:
    """Serves one call. `notes` gathers what its searches left open."""

    def __init__(self, snapshot: Snapshot, scope: str | None, *, is_one_level: bool = False) -> None:
        """Only a single level is worth workers. The next would have to parse the same files again."""
        self._with_workers = is_one_level
        self.resolver = Resolver(snapshot)
        self.describer = Describer(snapshot)
        self.notes: list[str] = []
        self._snapshot = snapshot
        self._scope = scope
        self._callers: dict[SymbolRow, list[Edge]] = {}
        self._uses: dict[Subject, _Uses] = {}

    def subject(self, row: SymbolRow) -> Subject:
        return of_rows(self.resolver, [row])

    def callers_of(self, row: SymbolRow) -> list[Edge]:
        """Like `callers`, for a search that may come to one definition by several ways."""
        if row not in self._callers:
            self._callers[row] = self.callers(self.subject(row))
        return self._callers[row]

    def callers(self, subject: Subject) -> list[Edge]:
        """The functions that call a subject. For a field or a constant, those that use it."""
        is_called = not subject.rows or any(row.kind in _CALLED_KINDS for row in subject.rows)
        calls: defaultdict[tuple[str, SymbolRow | None, str | None], list[UseLine]] = defaultdict(list)
        seen: set[tuple[int, int]] = set()
        for way, via, is_sure in self._ways_in(subject):
            found = self._uses_of(way)
            for use in found.lines:
                counts = use.kind == "call" or (use.kind == "mention" and not is_called)
                if counts and (use.file.id, use.line) not in seen:
                    seen.add((use.file.id, use.line))
                    caller = self.describer.enclosing(use.file, use.line)
                    calls[use.file.path, caller, via].append(
                        use if is_sure else use._replace(resolution="likely")
                    )
            self.notes += found.notes if way is subject else ()
        edges = []
        for (path, row, via), lines in calls.items():
            resolution: Resolution = "exact" if any(use.resolution == "exact" for use in lines) else "likely"
            relative = self._relative(row, resolution, via, name_of(path), path, lines[0].line)
            edges.append(Edge(replace(relative, calls=tuple(map(self.describer.reference, lines))), row))
        return sorted(
            edges, key=lambda edge: (edge.relative.resolution != "exact", edge.relative.via is not None)
        )

    def knows_every_caller(self, subject: Subject) -> bool:
        return self._uses_of(subject).is_complete

    def callees(self, subject: Subject) -> list[Edge]:
        """What a subject's code calls, in source order. A library's functions come last."""
        calls: defaultdict[_Callee, dict[tuple[str, int], UseLine]] = defaultdict(dict)
        for declared in parsed(self.resolver, subject).declarations:
            file = self._snapshot.files[declared.path]
            body = declared.binding.body.node if declared.binding.body else declared.binding.declaration
            for found in self.resolver.occurrences_in(declared.unit, body):
                for callee in self._called_at(found) if found.role == "call" else ():
                    is_guess = callee.resolution in ("likely", "unknown")
                    use = UseLine(file, found.line, found.column, "call", "likely" if is_guess else "exact")
                    calls[callee].setdefault((file.path, found.line), use)
        edges = []
        for (name, row, resolution, via), lines in sorted(
            calls.items(), key=lambda entry: entry[0].row is None
        ):
            if not self._scope or (row and is_below(self._snapshot.by_id[row.file], self._scope)):
                relative = self._relative(row, resolution, via, name, None, 0)
                edges.append(
                    Edge(replace(relative, calls=tuple(map(self.describer.reference, lines.values()))), row)
                )
        return edges

    def implementations(self, subject: Subject, *, bases: bool = False) -> list[Edge]:
        """A type's subtypes or a method's overrides, however indirect. With `bases`, the other way."""
        if subject.library is not None:
            return self._methods_named_like(subject)
        edges: dict[tuple[str, int], Edge] = {}
        for declared in parsed(self.resolver, subject).declarations:
            related: Callable[[Resolver, Declared], list[hierarchy.Kin]]
            if hierarchy.is_type(declared):
                related = hierarchy.supertypes if bases else hierarchy.subtypes
            else:
                related = hierarchy.overridden if bases else hierarchy.overrides
            for kin in related(self.resolver, declared):
                row, path, line = self.resolver.row_of(kin.declared), kin.declared.path, kin.declared.line
                if kin.declared.unit.in_project and is_below(self._snapshot.files[path], self._scope):
                    relative = self._relative(
                        row, kin.resolution, kin.via, kin.declared.binding.name, path, line
                    )
                    edges.setdefault((path, line), Edge(relative, None))
        return list(edges.values())

    def _uses_of(self, subject: Subject) -> _Uses:
        """Each override of a method asks for those of its base again."""
        if subject not in self._uses:
            finder = UseFinder(self.resolver, subject, lambda file: is_below(file, self._scope))
            files = finder.by_file(with_text=False, with_workers=self._with_workers)
            uses = [use for lines in files for use in lines]
            self._uses[subject] = _Uses(uses, finder.notes, finder.is_complete)
        return self._uses[subject]

    def _methods_named_like(self, subject: Subject) -> list[Edge]:
        """The guesses at what implements a library's method, whose own declaration is not at hand."""
        language = self._snapshot.files[subject.home].language
        return [
            Edge(self._relative(row, "likely", None, row.name, None, 0), None)
            for row in self.resolver.sources.namesakes(subject.name, language)
            if row.kind == "method" and is_below(self._snapshot.by_id[row.file], self._scope)
        ]

    def _ways_in(self, subject: Subject) -> Iterator[tuple[Subject, str | None, bool]]:
        """What a call can name to reach a subject, the base that it goes through, and if that is sure."""
        yield subject, None, True
        for declared in () if subject.any_definition else subject.declarations:
            if declared.binding.name == declared.unit.rules.constructor:
                owners = (self.resolver.row_of(owner) for owner in self.resolver.owners(declared))
                yield from ((self.subject(row), None, True) for row in owners if row)
            elif not hierarchy.is_type(declared):
                for base in hierarchy.overridden(self.resolver, declared):
                    if row := self.resolver.row_of(base.declared):
                        yield self.subject(row), _with_owner(row), base.resolution == "exact"

    def _called_at(self, occurrence: Occurrence) -> Iterator[_Callee]:
        resolved, source = self.resolver.resolve(occurrence), occurrence.unit.source
        if resolved.resolution == "external":
            yield _Callee(occurrence.name, None, "external", resolved.library)
        elif resolved.resolution == "unknown" and source is not None:
            best = next(iter(guess(self.resolver.sources, source, occurrence.name, occurrence)), None)
            yield _Callee(occurrence.name, best, "likely" if best else "unknown")
        elif resolved.declarations:
            declared = resolved.declarations[0]
            if row := self.resolver.row_of(declared):
                yield _Callee(row.name, row, resolved.resolution)
                yield from self._overrides_called(declared, row)
            elif not is_local(declared):
                yield _Callee(occurrence.name, None, "unknown")

    def _overrides_called(self, method: Declared, row: SymbolRow) -> Iterator[_Callee]:
        namesakes = self.resolver.sources.namesakes(row.name, method.unit.language)
        if row.kind == "method" and 1 < len(namesakes) <= MAX_OVERRIDES_OF_A_CALLEE:
            for kin in hierarchy.overrides(self.resolver, method):
                if override := self.resolver.row_of(kin.declared):
                    yield _Callee(override.name, override, "likely", _with_owner(row))

    def _relative(
        self,
        row: SymbolRow | None,
        resolution: Resolution,
        via: str | None,
        name: str,
        path: str | None,
        line: int,
    ) -> Relative:
        """The name, path and line serve where there is no `row`."""
        symbol = self.describer.symbol(row) if row else None
        if symbol is not None:
            name, path, line = symbol.name, symbol.path, symbol.line
        return Relative(name=name, path=path, line=line, symbol=symbol, resolution=resolution, via=via)


def _with_owner(row: SymbolRow) -> str:
    return f"{row.container.rpartition('::')[2]}.{row.name}"
