"""Which definitions a name, a qualified name or a symbol id stands for, and which of them is likeliest.

Looking a symbol up and searching for it both start here, so they put the same definition first.
"""

import math
import re
from collections.abc import Callable, Iterator

from codexlens.engine.api.vocabulary import CALLABLE_KINDS, LABEL_KINDS, SYMBOL_KINDS, TYPE_KINDS
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.accents import composed, decomposed
from codexlens.engine.languages.names import QUALIFIER, names_in, qualified_name, symbol_id
from codexlens.engine.store.names import NameLookup
from codexlens.engine.store.rows import File, SymbolRow, kind_mask

_MODULES = kind_mask(["module"])
_KIND_PRIOR = {
    **dict.fromkeys(SYMBOL_KINDS, 0.05),
    **dict.fromkeys(TYPE_KINDS, 0.3),
    "function": 0.15,
    "method": 0.12,
    "module": 0.15,
    "property": 0.0,
}


def prior(file: File, row: SymbolRow, place: float | None = None) -> float:
    """How likely a definition is to be wanted, whatever its name, from 0 to 1.

    `place` is its file's fit to a query, from 0 to 1. Without one, shallow files come first.
    """
    if row.kind in LABEL_KINDS:
        return 0.0
    has_body = row.kind in CALLABLE_KINDS and row.end_line > row.signature_end
    length = min(math.log(row.end_line - row.line + 1) / 5, 1)
    place = 1 / (1 + file.path.count("/")) if place is None else place
    own = _KIND_PRIOR[row.kind] + 0.08 * has_body + 0.03 * bool(row.doc_start) + 0.15 * length
    return 0.4 * file.is_main + own + 0.12 * place


def match_definitions(snapshot: Snapshot, target: str, lookup: NameLookup | None = None) -> list[SymbolRow]:
    """Return the definitions that fit a target in the strictest way that any do. Labels count last."""
    lookup = lookup or NameLookup(snapshot.reader)
    labels: list[SymbolRow] = []
    spellings = dict.fromkeys(spell(target.strip()) for spell in (str, composed, decomposed))
    for rows in (rows for spelling in spellings for rows in _readings(snapshot, spelling, lookup)):
        if any(row.kind not in LABEL_KINDS for row in rows):
            return rows
        labels = labels or rows
    return labels


def under_qualifiers(snapshot: Snapshot, rows: list[SymbolRow], qualifiers: list[str]) -> list[SymbolRow]:
    """Return the definitions that lie under these names, in this order and in any letter case."""
    if not qualifiers:
        return rows
    wanted = [name.casefold() for name in qualifiers]
    return [
        row
        for row, places in _places(snapshot, rows, wanted[-1], str.casefold)
        if any(_holds_in_order(place[:-1], wanted) for place in places)
    ]


def _readings(snapshot: Snapshot, target: str, lookup: NameLookup) -> Iterator[list[SymbolRow]]:
    """Yield the definitions that fit, for ever looser ways to read the target."""
    rows = lookup.named({*_tails(target), *_tails(re.sub(r"#\d+$", "", target))})
    path, _, inner = (id_ := target.removeprefix("./")).partition("::")
    if inner:
        located = [(snapshot.by_id[row.file].path, row) for row in rows]
        yield [row for at, row in located if id_ == symbol_id(at, row.container, row.name, row.overload)]
        if in_file := [row for at, row in located if "." in path and f"/{at}".endswith(f"/{path}")]:
            rows, target = in_file, inner
    for spell in (str, str.casefold):
        whole, *tails = _tails(spell(target))
        yield [row for row in rows if spell(row.name) == whole]
        if tails and (names := names_in(whole)):
            named = [row for row in rows if spell(row.name) in tails]
            placed = _places(snapshot, named, names[max(len(names) - 2, 0)], spell)
            for fits in (_ends_with, _holds_in_order):
                yield [row for row, places in placed if any(fits(place, names) for place in places)]


def _tails(target: str) -> list[str]:
    """A name may itself hold separators, as headings and Elixir's modules do, so every tail may be one."""
    return [target, *(target[mark.end() :] for mark in QUALIFIER.finditer(target))]


def _places(
    snapshot: Snapshot, rows: list[SymbolRow], needed: str, spell: Callable[[str], str]
) -> list[tuple[SymbolRow, list[list[str]]]]:
    """Pair definitions with the ways to spell all that leads to them: by module, by path and by namespace.

    Splitting is slow for a name with thousands of definitions, so those without `needed` are left out first.
    """
    namespaces: dict[int, str] = {}
    with_modules = {row.file for row in rows if snapshot.by_id[row.file].kinds & _MODULES}
    for found in NameLookup(snapshot.reader, kinds=["module"]).within(with_modules, ()):
        if found.end_line == found.line:  # A statement such as `namespace A;` holds for the rest of the file.
            namespaces.setdefault(found.file, f"{found.container}::{found.name}")
    placed = []
    for row in rows:
        path, namespace = snapshot.by_id[row.file].path, namespaces.get(row.file, "")
        inner = f"{row.container}::{row.name}"
        if needed in spell(f"{path} {namespace} {inner}"):
            by_module = qualified_name(path, row.container, row.name, row.kind)
            spellings = by_module, f"{path.rpartition('.')[0]}::{inner}", f"{namespace}::{inner}"
            placed.append((row, [names_in(spell(spelling)) for spelling in spellings]))
    return placed


def _ends_with(place: list[str], names: list[str]) -> bool:
    return place[-len(names) :] == names


def _holds_in_order(place: list[str], names: list[str]) -> bool:
    """A package hands on what its modules define, so `flask.Flask` means flask.app.Flask."""
    rest = iter(place)
    return all(name in rest for name in names)
