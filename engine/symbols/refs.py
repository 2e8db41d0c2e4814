"""The lines that hold a name: its definitions, imports, calls and other mentions."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from codexlens.engine.api.views import Reference, References
from codexlens.engine.api.vocabulary import CALLABLE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import family_of
from codexlens.engine.search.definitions import match_definitions
from codexlens.engine.search.present.hits import snippet
from codexlens.engine.source.traits import SIDELINED
from codexlens.engine.store.rows import File, SymbolRow
from codexlens.engine.symbols.calls import Code
from codexlens.engine.symbols.definitions import rank_definitions
from codexlens.engine.symbols.folders import distance_from
from codexlens.engine.symbols.imports import files_holding, importers_of

_MAX_FILES = 10_000  # Read for one name; the answer is marked as truncated past that.
_ROLE_ORDER = ("implementation", "test", "config", "doc")


def find_references(snapshot: Snapshot, name: str, near: str | None = None, limit: int = 200) -> References:
    """Return the lines that hold a name as a whole word, with its definitions first.

    A qualified name or a symbol id picks one definition, and so does `near`, less firmly: the files that can
    see that one come before the others.
    """
    name = name.strip()
    meant = match_definitions(snapshot, name)
    if meant and name.casefold() != meant[0].name.casefold():
        name = meant[0].name
    meant = rank_definitions(snapshot, [row for row in meant if row.name == name], near)
    namesakes = [row for row in snapshot.reader.symbols_named([name]) if row.name == name] if meant else []
    others = rank_definitions(snapshot, list(set(namesakes) - set(meant)), near)
    if not name or "\n" in name:
        return References(name, (), truncated=False, freshness=snapshot.freshness)

    files = _ranked_files(snapshot, name, near, meant, namesakes, limit)
    finder = _Finder(snapshot, name, namesakes)
    uses = list(islice((use for file in files[:_MAX_FILES] for use in finder.uses(file)), limit + 1))
    # A name with very many definitions still leaves room for its uses.
    first = meant[: max(limit - len(uses), (limit + 1) // 2)]
    shown = [*map(finder.definition, first), *uses[: limit - len(first)]]
    shown += map(finder.definition, others[: limit - len(shown)])
    return References(
        name,
        tuple(shown),
        len(namesakes) + len(uses) > limit or len(files) > _MAX_FILES,
        freshness=snapshot.freshness,
    )


def _ranked_files(
    snapshot: Snapshot,
    name: str,
    near: str | None,
    meant: list[SymbolRow],
    namesakes: list[SymbolRow],
    limit: int,
) -> list[File]:
    """The files that may hold a name. The index knows words, so an operator may be in any file."""
    has_word = any(char.isalnum() for char in name)
    ids = files_holding(snapshot, name) if has_word else {file.id for file in snapshot.files.values()}
    home = snapshot.by_id[meant[0].file] if meant else snapshot.files.get(near or "")
    seeing = {home.id} if home else set()
    if home and len(namesakes) > 1:
        seeing.update(other.id for other, _ in islice(importers_of(snapshot, home, ids), limit))
    rivals = {row.file for row in namesakes} - seeing
    distance = distance_from(home.path if home else "")

    def rank(file: File) -> tuple[object, ...]:
        return (
            file.path != near,
            file.id not in seeing,
            file.id in rivals,
            home is not None and family_of(file.language) != family_of(home.language),
            _ROLE_ORDER.index(file.role),
            bool(file.traits & SIDELINED),
            file is not home,
            distance(file.path),
            file.path,
        )

    return sorted(map(snapshot.by_id.__getitem__, ids), key=rank)


class _Finder:
    """Finds one name in files."""

    def __init__(self, snapshot: Snapshot, name: str, definitions: list[SymbolRow]) -> None:
        self._snapshot = snapshot
        self._name = name
        self._is_function = any(row.kind in CALLABLE_KINDS for row in definitions)
        self._definitions_in = Counter(file for file, _ in {(row.file, row.line) for row in definitions})
        # The name comes before the look-behind, so that `re` can skip ahead to it.
        word = re.escape(name)
        opening = rf"(?<!\w{word})" if re.match(r"\w", name) else ""
        self._word = re.compile(word + opening + (r"(?!\w)" if re.search(r"\w\Z", name) else ""))

    def definition(self, row: SymbolRow) -> Reference:
        file = self._snapshot.by_id[row.file]
        text = "".join(self._snapshot.lines(file)[row.line - 1 : row.line])
        column = match.start() + 1 if (match := self._word.search(text)) else 1
        symbol = self._snapshot.symbol(row)
        return Reference("definition", file.path, row.line, column, snippet(text, column), symbol)

    def uses(self, file: File) -> Iterator[Reference]:
        """The lines of a file that hold the name, other than those that define it."""
        snapshot = self._snapshot
        snapshot.check_cancel()
        defined = self._definitions_in[file.id]
        if not any(islice(self._word.finditer(snapshot.text(file)), defined, None)):
            return
        lines, rows = snapshot.lines(file), snapshot.reader.symbols_of(file.id)
        defining = {row.line for row in rows if row.name == self._name}
        imports = {(found.line, found.end_line) for found in snapshot.reader.imports(file.id)}
        code = Code(file.language, lines, (row.line for row in rows))
        for line in [number for number, text in enumerate(lines, 1) if self._name in text]:
            text = lines[line - 1]
            if line in defining or not (first := self._word.search(text)):
                continue
            kind, match = "mention", first
            if any(start <= line <= end for start, end in imports):
                kind = "import"
            elif file.page_type == "file_page":
                matches = self._word.finditer(text)
                calls = (
                    each
                    for each in matches
                    if code.is_call(line, *each.span(), is_function=self._is_function)
                )
                if call := next(calls, None):
                    kind, match = "call", call
            around = next((row for row in reversed(rows) if row.start_line <= line <= row.end_line), None)
            enclosing = snapshot.symbol(around) if around else None
            column = match.start() + 1
            yield Reference(kind, file.path, line, column, snippet(text, column), enclosing)
