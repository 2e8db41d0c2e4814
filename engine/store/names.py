"""Looking definitions up by a part of their name."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from codexlens.engine.store.reader import Reader
from codexlens.engine.store.rows import SymbolRow, sql_file_of_symbol, sql_symbol_is_in
from codexlens.engine.store.schema import EACH, EACH_KEY, KEY, LAST_CHAR, NAME_KEY

_COLUMNS = ", ".join(f"symbols.{column}" for column in SymbolRow._fields)
_MOST_SCANNED = 20_000
"""Bounds a one-letter prefix in a huge repository."""


class NameLookup:
    """Finds definitions of some kinds in some files; None means any. Keys are names without case or `_`."""

    def __init__(
        self, reader: Reader, files: Collection[int] | None = None, kinds: Collection[str] | None = None
    ) -> None:
        self._reader = reader
        self._filter = ""
        self._filter_values: list[str] = []
        for column, values in ((sql_file_of_symbol("symbols.id"), files), ("kind", kinds)):
            if values is not None:
                self._filter += f" AND {column} IN {EACH}"
                self._filter_values.append(json.dumps(list(values)))

    def named(self, names: Iterable[str]) -> list[SymbolRow]:
        return self._symbols(f"FROM symbols WHERE {KEY} IN {EACH_KEY}{{}}", json.dumps(list(names)))

    def count_outside_types(self, names: Iterable[str]) -> dict[str, int]:
        """How many definitions with no container have each name."""
        query = f"name, count(*) FROM symbols WHERE {KEY} IN {EACH_KEY} AND container = ''{{}} GROUP BY name"
        return dict(self._rows(query, json.dumps(list(names))))

    def starting_with(self, prefix: str, most_names: int) -> list[SymbolRow]:
        """The definitions with the shortest names that are longer than `prefix` and start with it."""
        bound = NAME_KEY.format("?")
        scan = f"SELECT {KEY} AS key FROM symbols WHERE key > {bound} AND key < {bound}{{}} ORDER BY key"
        order = f"ORDER BY length(key), key LIMIT {most_names}"
        shortest = f"key FROM ({scan} LIMIT {_MOST_SCANNED}) GROUP BY key {order}"
        return self.named(key for (key,) in self._rows(shortest, prefix, prefix + LAST_CHAR))

    def with_initials(self, initials: str) -> list[SymbolRow]:
        return self._symbols(f"FROM symbols WHERE initials = ?{{}} LIMIT {_MOST_SCANNED}", initials)

    def within(self, files: Iterable[int], pieces: Collection[str]) -> list[SymbolRow]:
        """The definitions in `files` whose names hold every piece."""
        join = sql_symbol_is_in("symbols.id", "value")
        holds = "".join(f" AND instr({KEY}, ?)" for _ in pieces)
        query = f"FROM json_each(?) CROSS JOIN symbols WHERE {join}{holds}{{}} LIMIT {_MOST_SCANNED}"
        return self._symbols(query, json.dumps(list(files)), *pieces)

    def _symbols(self, query: str, *values: str) -> list[SymbolRow]:
        return [tuple.__new__(SymbolRow, row) for row in self._rows(f"{_COLUMNS} {query}", *values)]

    def _rows(self, query: str, *values: str) -> list[Any]:
        return self._reader.db.execute(
            "SELECT " + query.format(self._filter), (*values, *self._filter_values)
        ).fetchall()
