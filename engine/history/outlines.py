"""The definitions in a text that is in no index, and which of them differ between two texts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import starmap, zip_longest
from typing import NamedTuple

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.history import LineStatus
from codexlens.engine.languages.outline import parsed_outline

_OwnText = tuple[str, ...]


class SymbolPair(NamedTuple):
    """A definition before and after a change. It is None on a side that lacks it."""

    old: Symbol | None
    new: Symbol | None

    @property
    def symbol(self) -> Symbol:
        symbol = self.new or self.old
        assert symbol is not None
        return symbol

    @property
    def status(self) -> LineStatus:
        return "added" if self.old is None else "deleted" if self.new is None else "modified"


def differing_symbols(path: str, old_lines: Sequence[str], new_lines: Sequence[str]) -> list[SymbolPair]:
    """Return the definitions whose own text differs, in source order and with the deleted ones last."""
    olds, news = _by_name(path, old_lines), _by_name(path, new_lines)
    pairs: list[SymbolPair] = []
    for name in news | olds:
        old, new = olds.get(name, {}), news.get(name, {})
        # Overloads share a name, so the unchanged ones are set aside before the others are paired in order.
        unchanged = Counter(old.values()) & Counter(new.values())
        pairs += starmap(SymbolPair, zip_longest(_without(old, unchanged), _without(new, unchanged)))
    return sorted(pairs, key=lambda pair: (pair.new is None, pair.symbol.line))


def _by_name(path: str, lines: Sequence[str]) -> dict[str, dict[Symbol, _OwnText]]:
    """Group definitions by name, each with its lines less blank ones and those of the definitions in it."""
    symbols = parsed_outline(path, lines)
    innermost_size = [0] * (len(lines) + 1)
    for span in sorted((_span(symbol, lines) for symbol in symbols), key=len, reverse=True):
        innermost_size[span.start : span.stop] = [len(span)] * len(span)
    groups: dict[str, dict[Symbol, _OwnText]] = defaultdict(dict)
    for symbol in symbols:
        span = _span(symbol, lines)
        size = len(span)
        own = [
            lines[number - 1] for number in span if innermost_size[number] == size or number == symbol.line
        ]
        groups[re.sub(r"#\d+$", "", symbol.symbol_id)][symbol] = tuple(filter(str.strip, own))
    return groups


def _span(symbol: Symbol, lines: Sequence[str]) -> range:
    return range(symbol.start_line, min(symbol.end_line, len(lines)) + 1)


def _without(symbols: dict[Symbol, _OwnText], texts: Counter[_OwnText]) -> list[Symbol]:
    remaining = texts.copy()
    kept = []
    for symbol, text in symbols.items():
        remaining[text] -= 1
        if remaining[text] < 0:
            kept.append(symbol)
    return kept
