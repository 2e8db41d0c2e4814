"""Definitions, outlines, uses and pages, drawn for a person."""

import sys
from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from rich.text import Text

from codexlens.app.cli.output import from_here
from codexlens.app.cli.tables import cell, draw, table
from codexlens.app.text import counted, printable
from codexlens.engine import LANGUAGES
from codexlens.engine.api.answers import Symbol
from codexlens.engine.api.limits import MAX_LINE_CHARS
from codexlens.engine.api.uses import References
from codexlens.engine.api.views import Document, Link, Page


def print_definitions(root: Path, symbols: Sequence[Symbol], document: Document) -> None:
    """The best definition with its source, then the others."""
    best, *others = symbols
    place = cell(f"{from_here(root, best.path)}:{best.line}", "cyan")
    parts: list[RenderableType] = [cell(f"{best.kind} ") + cell(best.qualified_name, "bold") + "  " + place]
    parts += ["", *_source(document, best)]
    if others:
        rows = [(other.symbol_id, other.kind, str(other.line)) for other in others]
        parts += ["", table(("Also defined as", "Kind", "Line"), rows)]
    draw(*parts)


def print_outline(symbols: Sequence[Symbol]) -> None:
    draw(_outline(symbols))


def print_references(root: Path, found: References) -> None:
    rows = [
        (
            {"exact": use.kind, "likely": f"{use.kind} (guess)", "text": "text"}[use.resolution],
            f"{from_here(root, use.path)}:{use.line}",
            use.enclosing.name if use.enclosing else "",
            use.snippet + "…" * use.snippet_cut,
        )
        for use in found.references
    ]
    totals = cell(", ".join(counted(count, kind) for kind, count in found.counts.items()), "dim")
    draw(table(("Kind", "Path", "In", "Snippet"), rows), "", totals)


def print_page(root: Path, page: Page) -> None:
    facts = ", ".join(fact for fact in (page.page_type, page.language, page.role) if fact)
    parts: list[RenderableType] = [cell(page.title, "bold") + cell(f"  {facts}", "dim")]
    if page.summary:
        parts += ["", cell(" ".join(page.summary.split()))]
    if page.children:
        rows = [(_target(root, child), child.summary) for child in page.children]
        parts += ["", table(("Path", "Summary"), rows)]
    if page.outline:
        parts += ["", _outline(page.outline)]
    for heading, links in (("Imports", page.imports), ("Imported by", page.importers)):
        if links:
            targets = dict.fromkeys(_target(root, link) for link in links)
            parts += ["", cell(heading, "bold"), *(cell(f"  {target}") for target in targets)]
    draw(*parts)


def _target(root: Path, link: Link) -> str:
    return link.label if link.path is None else from_here(root, link.path)


def _outline(symbols: Sequence[Symbol]) -> RenderableType:
    rows = []
    around: list[Symbol] = []
    for symbol in symbols:
        around = [outer for outer in around if outer.line < symbol.line <= outer.end_line]
        rows.append((str(symbol.line), symbol.kind, "  " * len(around) + (symbol.signature or symbol.name)))
        around.append(symbol)
    return table(("Line", "Kind", "Signature"), rows)


def _source(document: Document, symbol: Symbol) -> list[Text]:
    start, end = symbol.start_line, symbol.end_line
    own = symbol.source_in(document.lines)
    code = "\n".join(printable(line[:MAX_LINE_CHARS]) + "…" * (len(line) > MAX_LINE_CHARS) for line in own)
    text = Text(code)
    if sys.stdout.isatty() and document.language in LANGUAGES:
        from rich.syntax import Syntax

        text = Syntax(code, LANGUAGES[document.language].lexer, theme="ansi_dark").highlight(code)
    width = len(str(end))
    lines = zip(range(start, end + 1), text.split(), strict=False)
    return [Text.assemble((f"{number:>{width}}  ", "dim"), line) for number, line in lines]
