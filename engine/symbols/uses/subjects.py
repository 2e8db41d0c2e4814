"""What a target stands for: one symbol, all the definitions of a name, or a name that the project lacks."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.limits import MAX_QUERY_CHARS
from codexlens.engine.api.results import Location
from codexlens.engine.search.definitions import match_definitions
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.definitions import rank_definitions
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.jumping import find_jump
from codexlens.engine.symbols.resolve.resolver import Resolver
from codexlens.engine.symbols.resolve.values import Declared


@dataclass(frozen=True)
class Subject:
    """What uses are looked for. `rows` are its indexed definitions, and `declarations` its parsed ones."""

    name: str
    rows: tuple[SymbolRow, ...] = ()
    declarations: tuple[Declared, ...] = ()
    home: str = ""
    """The file from which nearness counts."""
    any_definition: bool = False
    """It is a bare name, which stands for all its definitions. Those are not parsed beforehand."""
    library: str | None = None
    note: str | None = None

    @property
    def is_c_field(self) -> bool:
        """The grammar alone tells its uses from those of a variable of that name."""
        return bool(self.declarations) and all(
            each.binding.space == "field" and each.unit.rules.linkage == "headers"
            for each in self.declarations
        )

    @property
    def is_local(self) -> bool:
        """No other file can name it."""
        return not self.rows and bool(self.declarations) and all(map(is_local, self.declarations))


def subject_of(resolver: Resolver, target: str | Location, near: str | None) -> Subject:
    """A target is a place in the project, a symbol id, a qualified name or a bare name."""
    if isinstance(target, Location):
        return _at(resolver, target)
    if len(target) > MAX_QUERY_CHARS:
        raise UsageError("query_too_long", f"The name is longer than {MAX_QUERY_CHARS} characters.")
    snapshot, target = resolver.sources.snapshot, target.strip()
    rows = rank_definitions(snapshot, match_definitions(snapshot, target), near)
    if not rows:
        return Subject(target, home=near or "")
    name = rows[0].name
    if target.casefold() != name.casefold():
        return of_rows(resolver, [row for row in rows if row.name == name])
    # A bare name keeps its own spelling, even where only another letter case is defined.
    spelled = tuple(row for row in rows if row.name == target)
    home = near or snapshot.by_id[rows[0].file].path
    return Subject(target, spelled, home=home, any_definition=bool(spelled))


def of_rows(resolver: Resolver, rows: Iterable[SymbolRow]) -> Subject:
    rows = tuple(rows)
    declarations = tuple(filter(None, map(resolver.declaration_of, rows)))
    return Subject(rows[0].name, rows, declarations, resolver.sources.snapshot.by_id[rows[0].file].path)


def parsed(resolver: Resolver, subject: Subject) -> Subject:
    """The same subject with its declarations, which a bare name does not come with."""
    return replace(of_rows(resolver, subject.rows), note=subject.note) if subject.any_definition else subject


def is_local(declared: Declared) -> bool:
    binding = declared.binding
    return binding.kind == "type_parameter" or (binding.scope.is_local and binding.owner is None)


def _at(resolver: Resolver, place: Location) -> Subject:
    snapshot, source = resolver.sources.snapshot, SourcePath(place.path)
    jump = find_jump(resolver, source, place.line, place.column)
    if not jump.name:
        raise UsageError("bad_place", f"There is no name or definition at {place.path}:{place.line}.")
    if jump.resolution == "external":
        return Subject(jump.name, home=place.path, library=jump.library or "")
    if jump.resolution != "exact":
        note = f"Which '{jump.name}' is meant there is not known, so this is for every one of that name."
        return replace(subject_of(resolver, jump.name, place.path), note=note)

    unit = resolver.unit(source)
    occurrence = resolver.occurrence_at(unit, place.line, place.column) if unit and place.column else None
    if occurrence is None:
        ids = {target.symbol_id for target in jump.results}
        rows = [row for symbol_id in ids if symbol_id for row in match_definitions(snapshot, symbol_id)]
        return of_rows(resolver, rows) if rows else Subject(jump.name, home=place.path)
    declarations = resolver.resolve(occurrence).declarations
    if not declarations:  # It names a module.
        return Subject(jump.name, home=place.path)
    rows = [row for declared in declarations if (row := resolver.row_of(declared))]
    return Subject(declarations[0].binding.name, tuple(rows), declarations, place.path)
