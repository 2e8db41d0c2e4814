"""How definitions are shown wherever they are listed: their colour, overloads and nesting."""

from collections import Counter
from collections.abc import Sequence

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.jumps import JumpTarget
from codexlens.engine.api.vocabulary import CALLABLE_KINDS, TYPE_KINDS


def kind_role(kind: str) -> str:
    """Kinds take the colour that their names have in code."""
    if kind in CALLABLE_KINDS:
        return "function"
    return "type" if kind in TYPE_KINDS else "keyword"


def member_name(symbol: Symbol | JumpTarget) -> str:
    """A name with its class, but without the module that a qualified name starts with."""
    return ".".join([*(symbol.symbol_id or "").split("::")[1:-1], symbol.name])


def parameters_of(name: str, signature: str, kind: str) -> str:
    """What follows a function's name in its signature."""
    return signature.partition(name)[2].rstrip(" {:;") if kind in CALLABLE_KINDS else ""


def overload_parameters(symbols: Sequence[Symbol]) -> list[str]:
    """The parameters of each definition that shares its name and file with another."""
    namesakes = Counter((symbol.path, symbol.qualified_name) for symbol in symbols)
    return [
        parameters_of(each.name, each.signature, each.kind)
        if namesakes[each.path, each.qualified_name] > 1
        else ""
        for each in symbols
    ]


def nesting(outline: Sequence[Symbol]) -> list[list[str]]:
    """The names around each definition of a file, outermost first."""
    found: list[list[str]] = []
    around: list[Symbol] = []
    for symbol in outline:
        around = [outer for outer in around if outer.line < symbol.line and symbol.end_line <= outer.end_line]
        found.append([outer.name for outer in around])
        around.append(symbol)
    return found
