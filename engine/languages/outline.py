"""Describes a file's definitions as the symbols that users see."""

from collections.abc import Iterable, Sequence

from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.api.vocabulary import CALLABLE_KINDS
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.excerpts import doc_text, signature
from codexlens.engine.languages.names import qualified_name, symbol_id
from codexlens.engine.languages.structure import Definition


def symbol_of(path: str, lines: Sequence[str], found: Definition) -> Symbol:
    """Return a definition with its signature and doc comment, which are read from its file's lines."""
    return Symbol(
        name=found.name,
        qualified_name=qualified_name(path, found.container, found.name, found.kind),
        kind=found.kind,
        path=path,
        line=found.line,
        start_line=found.start_line,
        end_line=found.end_line,
        symbol_id=symbol_id(path, found.container, found.name, found.overload),
        signature=signature(lines, found),
        doc=doc_text(lines, found.doc_start, found.doc_end),
        language=language_of(path, lines[0] if lines else ""),
        start_column=found.start_column,
        end_column=found.end_column,
    )


def outline_of(path: str, lines: Sequence[str], definitions: Iterable[Definition]) -> tuple[Symbol, ...]:
    """Return a file's symbols in source order, less the attributes that its methods' bodies assign."""
    symbols = []
    body = range(0)
    for found in definitions:
        if found.kind in CALLABLE_KINDS and found.end_line >= body.stop:
            body = range(found.signature_end + 1, found.end_line + 1)
        if found.kind != "property" or found.line not in body:
            symbols.append(symbol_of(path, lines, found))
    return tuple(symbols)


def parsed_outline(path: str, lines: Sequence[str]) -> tuple[Symbol, ...]:
    """Return the outline of a text that is in no index."""
    from codexlens.engine.languages.parser import parse

    data = "\n".join(lines).encode(errors="replace")
    return outline_of(path, lines, parse(path, data).definitions) if 0 < len(data) <= MAX_PARSE_BYTES else ()
