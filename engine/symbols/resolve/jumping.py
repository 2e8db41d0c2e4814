"""Answers `definition`: from a place to the definitions of the name there."""

import re

from codexlens.engine.api.errors import UsageError
from codexlens.engine.api.jumps import Jump, JumpTarget
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.excerpts import doc_text, signature
from codexlens.engine.languages.structure import Definition
from codexlens.engine.store.rows import SymbolRow
from codexlens.engine.symbols.folders import stem_of
from codexlens.engine.symbols.modules.targets import SourcePath
from codexlens.engine.symbols.resolve.resolver import Resolved, Resolver
from codexlens.engine.symbols.resolve.values import Declared

MAX_TARGETS = 50

_LISTED_KINDS = {"field": "property", "variant": "constant", "import": "variable", "constructor": "method"}
_WORD = r"[\w$]+(?:[?!](?!=))?"
_SUFFIXED_NAMES = ("ruby", "elixir")


def find_jump(resolver: Resolver, source: SourcePath, line: int, column: int | None) -> Jump:
    """Return the definitions of the name at a place. With no column, that is the one around the line."""
    snapshot = resolver.sources.snapshot
    lines = resolver.sources.lines(source)
    if not 1 <= line <= len(lines):
        raise UsageError("bad_place", f"There is no line {line} in {source.path}, which has {len(lines)}.")
    if column is None:
        return _around_line(snapshot, source, line)
    if not 1 <= column <= len(lines[line - 1]) + 1:
        width = len(lines[line - 1])
        raise UsageError(
            "bad_place", f"There is no column {column} in {source.path}:{line}, which has {width}."
        )

    unit = resolver.unit(source)
    occurrence = resolver.occurrence_at(unit, line, column) if unit else None
    name = (
        occurrence.name
        if occurrence
        else _word_at(lines[line - 1], column, snapshot.language_of(source.path))
    )
    resolved = resolver.resolve(occurrence) if occurrence else _imported_at(resolver, source, line, column)
    if resolved.resolution == "unknown":
        from codexlens.engine.symbols.resolve.guesses import guess

        rows = guess(resolver.sources, source, name, occurrence)[:MAX_TARGETS] if name else []
        targets = [_row_target(snapshot, row) for row in rows]
        return Jump(name, "likely" if rows else "unknown", tuple(targets), freshness=snapshot.freshness)
    targets = [_target(resolver, each) for each in resolved.declarations[:MAX_TARGETS]]
    targets += (
        _module_target(resolver, each, name, snapshot.language_of(source.path)) for each in resolved.modules
    )
    results = tuple(dict.fromkeys(targets))
    return Jump(name, resolved.resolution, results, resolved.library or None, freshness=snapshot.freshness)


def _word_at(text: str, column: int, language: str) -> str:
    words = re.finditer(_WORD if language in _SUFFIXED_NAMES else r"[\w$]+", text)
    return next((word[0] for word in words if word.start() < column <= word.end()), "")


def _imported_at(resolver: Resolver, source: SourcePath, line: int, column: int) -> Resolved:
    """Return the module whose quoted name is at a place."""
    sources = resolver.sources
    text = sources.lines(source)[line - 1]
    for each in sources.structure(source).imports:
        start = text.rfind(each.module, 0, column + len(each.module))
        if each.line <= line <= each.end_line and 0 < start <= column <= start + len(each.module) + 1:
            module = sources.modules.find(source, each.module)
            modules = (module.source,) if module.source else ()
            if modules or module.outside:
                return Resolved("external" if module.outside else "exact", (), modules, module.outside)
    return Resolved("unknown")


def _around_line(snapshot: Snapshot, source: SourcePath, line: int) -> Jump:
    rows = [] if source.library else snapshot.reader.symbols_of(snapshot.file(source.path).id)
    around = [row for row in rows if row.line == line][:1]
    around = around or [row for row in rows if row.start_line <= line <= row.end_line][-1:]
    targets = tuple(_row_target(snapshot, row) for row in around)
    return Jump(
        around[0].name if around else "",
        "exact" if around else "unknown",
        targets,
        freshness=snapshot.freshness,
    )


def _row_target(snapshot: Snapshot, row: SymbolRow, column: int | None = None) -> JumpTarget:
    symbol = snapshot.symbol(row)
    if column is None:
        text = "".join(snapshot.lines(snapshot.by_id[row.file])[row.line - 1 : row.line])
        whole_word = re.compile(rf"(?<!\w){re.escape(row.name)}(?!\w)")
        match = whole_word.search(text, max(row.start_column - 1, 0))
        column = match.start() + 1 if match else 1
    return JumpTarget(
        root=snapshot.root,
        path=symbol.path,
        line=symbol.line,
        column=column,
        name=symbol.name,
        kind=symbol.kind,
        signature=symbol.signature,
        doc=symbol.doc,
        symbol_id=symbol.symbol_id,
    )


def _target(resolver: Resolver, declared: Declared) -> JumpTarget:
    sources, binding, source = resolver.sources, declared.binding, declared.unit.source
    assert source is not None
    line, column = declared.unit.parsed.position_of(binding.node.start_byte)
    is_local = binding.scope.is_local and binding.body is None and binding.owner is None
    if not is_local and (row := resolver.row_of(declared)):
        return _row_target(sources.snapshot, row, column)
    lines = sources.lines(source)
    definitions = sources.structure(source).definitions if source.library and not is_local else []
    listed = next((each for each in definitions if (each.name, each.line) == (binding.name, line)), None)
    kind = _LISTED_KINDS.get(binding.kind, binding.kind)
    listed = listed or Definition(binding.name, kind, "", line, line, line, line, 0, 0)
    return JumpTarget(
        root=source.library.root if source.library else sources.snapshot.root,
        path=source.path,
        line=line,
        column=column,
        name=binding.name,
        kind=listed.kind,
        signature=signature(lines, listed),
        doc=doc_text(lines, listed.doc_start, listed.doc_end),
        external=source.library is not None,
    )


def _module_target(resolver: Resolver, module: SourcePath, name: str, language: str) -> JumpTarget:
    """A package opens at the file that is named after it, or else at its first."""
    sources = resolver.sources
    is_file = language_of(module.path) != "text" or module.path in sources.snapshot.files
    files = [] if is_file else sources.modules.files_in(module, language)
    file = min(files, key=lambda each: (stem_of(each.path) != name, "_test." in each.path), default=module)
    root = module.library.root if module.library else sources.snapshot.root
    return JumpTarget(
        root=root, path=file.path, line=1, column=1, name=name, kind="module", external=bool(module.library)
    )
