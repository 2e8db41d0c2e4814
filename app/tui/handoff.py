"""Taking results out of the explorer: the editor, `--pick`, the clipboard, marks and quickfix lists."""

import os
from collections.abc import Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING

from codexlens.app.text import counted, printable
from codexlens.app.tui import editor
from codexlens.app.tui.history import Entry, History, state_folder
from codexlens.app.tui.lanes import Lane
from codexlens.app.tui.state import Row
from codexlens.engine.api.limits import MAX_LINE_CHARS, MAX_SNIPPET_CHARS
from codexlens.engine.api.views import Document

if TYPE_CHECKING:
    from codexlens.app.tui.explorer import Explorer

CONTEXT_LINES = 3
MAX_COPIED_LINES = 400
SAVE_SECONDS = 2


class Handoff:
    def __init__(self, explorer: "Explorer", pick: bool) -> None:
        self.pick = pick
        self.writes = Lane(explorer, explorer.report, keep_all=True)
        self._explorer = explorer
        self._marks = explorer.results.marks

    def open(self) -> None:
        explorer, here = self._explorer, self._explorer.previewer.place
        if here is None:
            return
        self.remember()
        if self.pick:
            explorer.app.exit([place.location for place in self._marks or [here]])
        else:
            command = partial(editor.editor_command, explorer.lens.config.editor, here.file, here.line)
            explorer.lookups.run(command, self._edit)

    def remember(self) -> None:
        """Put the search into the history, now that it has led somewhere."""
        request, here = self._explorer.searches.request, self._explorer.previewer.place
        if request.is_search and here:
            entry = Entry(request.query, request.mode, here.path, here.line)
            self.writes.run(partial(History(here.root).add, entry), lambda _: self._show_remembered())

    def copy_location(self) -> None:
        if here := self._explorer.previewer.place:
            places = list(self._marks) or [here]
            what = here.location if places == [here] else counted(len(places), "marked location")
            self._copy("\n".join(place.location for place in places), what)

    def copy_snippet(self) -> None:
        def copy(line: int, document: Document) -> None:
            lines = snippet(document, line)
            self._copy("".join(each + "\n" for each in lines), counted(len(lines), "line"))

        if (here := self._explorer.previewer.place) and not here.folder:
            self._explorer.with_document(here, partial(copy, here.line))

    def toggle_mark(self) -> None:
        explorer = self._explorer
        here, row, pane = explorer.previewer.place, explorer.results.current, explorer.previewer.pane
        if explorer.reading and here and pane.sheet.height:
            row = Row(here, detail=pane.sheet.text(pane.cursor.y)[:MAX_SNIPPET_CHARS])
        if row is None:
            return
        if self._marks.pop(row.place, None) is None:
            self._marks[row.place] = row
        if not explorer.reading:
            explorer.move(1)
        self._show_marks()

    def clear_marks(self) -> None:
        self._marks.clear()
        self._show_marks()

    def export(self) -> None:
        explorer = self._explorer
        rows = [row for row in self._marks.values() or explorer.results.rows if not row.place.folder]
        if not rows:
            explorer.status.flash("There is nothing to export.")
            return
        self.remember()
        file = state_folder(explorer.lens.project.root) / "quickfix.txt"
        done = f"Exported {counted(len(rows), 'hit')}. Open the list with: vim -q {file}"
        self.writes.run(partial(write_quickfix, file, rows), lambda _: explorer.alert(done, "information"))

    def close(self) -> None:
        self.writes.close(SAVE_SECONDS)

    def _show_remembered(self) -> None:
        """The query may have been cleared, and the recent searches read, before the write ended."""
        searches = self._explorer.searches
        if not searches.request.query.strip():
            searches.refresh()

    def _edit(self, command: editor.Command) -> None:
        explorer = self._explorer
        if not command.in_terminal:
            explorer.lookups.run(lambda: Thread(target=editor.launch(command).wait, daemon=True).start())
            return
        with nullcontext() if explorer.app.is_headless else explorer.app.suspend():
            problem = editor.run_in_terminal(command)
        if problem:
            explorer.alert(problem, "error")
        explorer.refresh_all()

    def _copy(self, text: str, what: str) -> None:
        self.remember()
        # The clipboard takes only valid UTF-8, which a file's name need not be.
        self._explorer.app.copy_to_clipboard(text.encode(errors="replace").decode())
        self._explorer.status.flash(f"Copied {what}")

    def _show_marks(self) -> None:
        self._explorer.results.repaint()
        self._explorer.show_status()


def snippet(document: Document, line: int) -> list[str]:
    """The innermost definition around a line, or else the lines around it."""
    first, last = max(1, line - CONTEXT_LINES), line + CONTEXT_LINES
    around = document.enclosing(line)
    if around and around[-1].end_line - around[-1].start_line < MAX_COPIED_LINES:
        first, last = around[-1].start_line, around[-1].end_line
    return [text[:MAX_LINE_CHARS] for text in document.lines[first - 1 : last]]


def write_quickfix(file: Path, rows: Sequence[Row]) -> None:
    """Write `path:line:column:text` lines. The paths are absolute, so the list works from any folder."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with file.open("wb") as output:
        for row in rows:
            text = printable(row.detail.strip() or row.title or row.place.path)
            output.write(os.fsencode(row.place.file) + f":{row.place.line}:{row.column}:{text}\n".encode())
