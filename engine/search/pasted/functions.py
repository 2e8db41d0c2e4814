"""Finding the definition that a frame's function stands for."""

import re
from collections.abc import Iterable
from typing import TypeVar

from codexlens.engine.languages.structure import Definition
from codexlens.engine.store.rows import SymbolRow

AnyDefinition = TypeVar("AnyDefinition", SymbolRow, Definition)

# What compilers and runtimes add to the names in the source, each with what to put in its place.
_DECORATIONS = (
    (r"^(?:(?:block|rescue|ensure)(?: \(\d+ levels\))? in |closure #\d+ in |static )+", ""),  # Ruby, Swift.
    (r"^<(?:class|module):(\w+)>$", r"\1"),
    (r"^<[\w ()]+>$|.*<anonymous>$|.*\{closure\}$", ""),
    (r"<(\w+)>[a-z]__.*", r"\1"),  # C#'s lambdas, iterators and async methods.
    (r"(?<=\.)[gs]et_(?=[A-Z])|\.\.c?ctor$|`\d+", ""),
    (r"(?:lambda|\$anonfun)\$(\w+)\$.*", r"\1"),  # The JVM's lambdas and anonymous classes.
    (r"\$\d+\.\w+$|\$(?:default|suspendImpl|lambda.*)$|\.(?:new|static)$", ""),
    (r"(?:\.(?:func|gowrap|deferwrap)?\d+)+$|\(\*?(?=\w+(?:\[\.\.\.\])?\)\.)", ""),  # Go.
    (r"::h[0-9a-f]{16}$|::\{+closure[^}]*\}+|__anon_\d+$", ""),  # Rust and Zig.
    (r"^<(\S+) as \S+>", r"\1"),
    (r"\(anonymous namespace\)", ""),
    (r"\(.*|\[.*?\]|<[^<>]*>", ""),
    (r"<.*>", ""),
)


def names_of(function: str | None) -> list[str]:
    """The names in a frame's function, its own last. An anonymous function has none."""
    name = function or ""
    for decoration, plain in _DECORATIONS if name else ():
        name = re.sub(decoration, plain, name)
    return re.findall(r"[^\W\d]\w*[?!]?", name)


def definitions_among(rows: Iterable[AnyDefinition], names: list[str]) -> list[AnyDefinition]:
    """The definitions of the last name. Those inside one of the other names leave out the rest."""
    named = [row for row in rows if names and _last_name(row.name) == names[-1]]
    return [row for row in named if is_member(row, names)] or named


def is_member(row: SymbolRow | Definition, names: list[str]) -> bool:
    return _last_name(row.container) in names[:-1]


def holds(row: SymbolRow | Definition, line: int) -> bool:
    return row.start_line <= line <= row.end_line


def _last_name(name: str) -> str:
    return re.split(r"[.:]", name)[-1]
