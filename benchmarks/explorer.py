"""The explorer's first paint and key-to-screen time, beside bare Textual apps, through a pseudo-terminal.

Run it with `python -m benchmarks.explorer CORPUS [QUERY ...]`.
"""

import argparse
import os
import statistics
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.pseudo_terminal import Terminal
from codexlens.app.tui.lists.search import SearchRequest
from codexlens.engine.workspace.lens import Lens

SIZE = (160, 50)
LISTS_WIDTH = SIZE[0] // 2
QUERY_BAR_HEIGHT = 3
STARTS = 7
QUIET_SECONDS = 0.12
CLEAR = "\x15"
QUERIES = ["async_setup_entry", "retry when the connection fails", "ConfigFlow"]

EXPLORER = [sys.executable, "-c", "from codexlens.app.cli.main import console; console()", "tui"]
EMPTY_APP = """
from textual.app import App
from textual.widgets import Static

class Empty(App):
    def compose(self):
        yield Static("Painted")

Empty().run()
"""
TABLE_APP = """
from textual.app import App
from textual.widgets import DataTable, Input

class Table(App):
    def compose(self):
        yield Input()
        yield DataTable()

    def on_mount(self):
        self.query_one(Input).cursor_blink = False
        self.query_one(DataTable).add_columns("Name", "Qualified Name", "Kind", "File", "Line")

    def on_input_changed(self, event):
        name = f"<{len(event.value)}>"
        rows = [(name, f"package.module.name_{n}", "function", "package/module.py", n) for n in range(50)]
        self.query_one(DataTable).clear().add_rows(rows)

Table().run()
"""
# An installed program has its bytecode cached.
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def measure(corpus: Path, queries: list[str]) -> dict[str, float]:
    """Milliseconds for the explorer and each baseline, and their ratios. It indexes the corpus first."""
    expected = _expected_screens(corpus, queries)
    paints, empty_paints = [], []
    for _ in range(STARTS):
        paints.append(_first_paint(EXPLORER, corpus, "F1 Help"))
        empty_paints.append(_first_paint([sys.executable, "-c", EMPTY_APP], corpus, "Painted"))
    with Terminal(EXPLORER, corpus, SIZE, ENVIRONMENT) as terminal:
        terminal.wait_for("Index up to date", quiet=3)
        keys, previews = zip(*_type(terminal, queries, expected.__getitem__), strict=True)
    with Terminal([sys.executable, "-c", TABLE_APP], corpus, SIZE, ENVIRONMENT) as terminal:
        terminal.wait_for("Qualified Name", quiet=1)
        refills = [lists for lists, _ in _type(terminal, queries, lambda typed: [f"<{len(typed)}>"])]

    figures = {"first_paint_ms": statistics.median(paints), "empty_app_ms": statistics.median(empty_paints)}
    for name, times in (("key", keys), ("preview", previews), ("table", refills)):
        figures[f"{name}_p50_ms"] = statistics.median(times)
        figures[f"{name}_p95_ms"] = statistics.quantiles(times, n=20, method="inclusive")[-1]
    figures["first_paint_ratio"] = figures["first_paint_ms"] / figures["empty_app_ms"]
    figures["key_p95_ratio"] = figures["key_p95_ms"] / figures["table_p95_ms"]
    return figures


def _expected_screens(corpus: Path, queries: list[str]) -> dict[str, list[str]]:
    """For each prefix, what its results put on the screen: their counts, and the start of each list."""
    expected = {}
    with Lens.open(corpus) as lens:
        lens.project.index()
        for typed in (query[:length] for query in queries for length in range(1, len(query) + 1)):
            request = SearchRequest(text=typed)
            content = request.content(lens.search(typed, request.options))
            expected[typed] = [
                content.summary.partition(" · ")[0],
                *(row.location.path.rpartition("/")[2][-12:] for row in content.pages.rows[:3]),
                *(row.title[:12] for row in content.symbols.rows[:3]),
            ]
    return expected


def _first_paint(argv: list[str], corpus: Path, text: str) -> float:
    with Terminal(argv, corpus, SIZE, ENVIRONMENT) as terminal:
        return (terminal.wait_for(text) - terminal.started) * 1000


def _type(
    terminal: Terminal, queries: list[str], expected: Callable[[str], list[str]]
) -> Iterator[tuple[float, float]]:
    """For each key, the time until the lists and status line were final, and until the preview was."""
    for query in queries:
        for length, key in enumerate(query, 1):
            texts, before = expected(query[:length]), _lists(terminal.lines)
            sent = terminal.type(key)
            frames = terminal.watch(
                lambda screen, texts=texts: all(t in screen for t in texts), QUIET_SECONDS
            )
            final = terminal.lines
            if _lists(final) != before:  # Else nothing tells this key's results from the last one's.
                listed = next(when for when, lines in frames if _lists(lines) == _lists(final))
                previewed = next(when for when, lines in frames if lines == final)
                yield (listed - sent) * 1000, (previewed - sent) * 1000
        terminal.type(CLEAR)
        terminal.watch(bool, quiet=1)


def _lists(lines: list[str]) -> list[str]:
    return [line[:LISTS_WIDTH] for line in lines[QUERY_BAR_HEIGHT:]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("queries", nargs="*", default=QUERIES)
    arguments = parser.parse_args()
    for name, value in measure(arguments.corpus.resolve(), arguments.queries).items():
        print(f"{name:<20}{value:8.2f}")


if __name__ == "__main__":
    main()
