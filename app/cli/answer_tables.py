"""A search's answer as tables: one of pages and one of symbols, in the answer's order."""

from itertools import groupby

from rich.console import RenderableType
from rich.text import Text

from codexlens.app.cli.output import from_here
from codexlens.app.cli.tables import cell, draw, table
from codexlens.app.text import counted
from codexlens.engine.api.answers import Answer, PageHit, SymbolHit

SNIPPET_CHARS = 50
PAGE_COLUMNS = ("Score", "Title", "Type", "Path", "Snippet")
SYMBOL_COLUMNS = ("Name", "Qualified Name", "Kind", "File", "Line")


def print_answer_tables(answer: Answer, full: bool) -> None:
    parts: list[RenderableType] = []
    if not answer.results:
        what = "symbols matching" if answer.mode == "symbol" else "results for"
        parts.append(cell(f"No {what} '{answer.query}'"))
    if answer.note:
        parts.append(cell(answer.note, "yellow"))
    if answer.grep_hint:
        parts.append(cell(f"Try: {answer.grep_hint}"))

    repo = ["Repo"] if any(hit.repo for hit in answer.results) else []
    for kind, hits in groupby(answer.results, type):
        rows = [[*([hit.repo] if hit.repo else []), *_cells(hit, answer)] for hit in hits]
        parts += [table([*repo, *(PAGE_COLUMNS if kind is PageHit else SYMBOL_COLUMNS)], rows), ""]
    if full and answer.results:
        parts += [*map(_explanation, answer.results), ""]

    searched = f"{counted(answer.files, 'file')} in {counted(answer.directories, 'directory', 'directories')}"
    draw(*parts, cell(f"Mode: {answer.mode} | Searched {searched} in {answer.timings['total']:.1f}ms", "dim"))


def _cells(hit: PageHit | SymbolHit, answer: Answer) -> list[str | Text]:
    path = from_here(hit.root, hit.path)
    if isinstance(hit, SymbolHit):
        return [hit.symbol.name, hit.symbol.qualified_name, hit.symbol.kind, path, str(hit.line)]
    place = path if hit.page_type == "module_page" else f"{path}:{hit.line}"
    return [f"{hit.score:.2f}", hit.title, hit.page_type, place, _snippet(hit.snippet.strip(), answer)]


def _snippet(line: str, answer: Answer) -> Text:
    if len(line) > SNIPPET_CHARS:
        line = line[: SNIPPET_CHARS - 1] + "…"
    text = cell(line)
    for start, end in answer.marker(line):
        text.stylize("bold yellow", start, end)
    return text


def _explanation(hit: PageHit | SymbolHit) -> Text:
    shares = sorted(hit.shares.items(), key=lambda share: -abs(share[1]))
    signals = "".join(f"  {signal} {share:+.2f}" for signal, share in shares if abs(share) >= 0.005)
    place = cell(f"{from_here(hit.root, hit.path)}:{hit.line}", "cyan")
    return place + cell(f"  {hit.score:.2f} from {', '.join(hit.sources)}{signals}")
