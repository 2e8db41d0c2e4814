"""Taking results out of the explorer: the editor, `--pick`, the clipboard, marks and quickfix lists."""

import os
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Thread

from textual.app import App

from codexlens.app.text import counted, printable
from codexlens.app.tui import editor
from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.history import state_folder, write_state
from codexlens.app.tui.lists.pair import ListPair
from codexlens.app.tui.marks import Mark, follow_marks
from codexlens.app.tui.messages import Alert, FilesChanged, Flash, MarksChanged, ResultUsed, RunAction, Send
from codexlens.app.tui.preview.previewer import Previewer
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListRow
from codexlens.app.tui.workers import SerialWorker, Workers
from codexlens.engine import stored_line
from codexlens.engine.api.limits import MAX_LINE_CHARS, MAX_SNIPPET_CHARS
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document

CONTEXT_LINES = 3
MAX_COPIED_LINES = 400


class Handoff:
    def __init__(
        self,
        app: App[list[str]],
        projects: ProjectLookup,
        results: ListPair,
        previewer: Previewer,
        workers: Workers,
        send: Send,
        pick: bool,
    ) -> None:
        self.pick = pick
        self.handlers: Handlers = {
            "edit": self.open,
            "copy_location": self._copy_location,
            "copy_snippet": self._copy_snippet,
            "mark": self._toggle_mark,
            "clear_marks": self._clear_marks,
            "export": lambda: self._with_marks(self._export),
        }
        name = f"quickfix-{time.strftime('%m%d')}-{os.urandom(3).hex()}.txt"
        self.quickfix_file = state_folder(projects.lens.project.root) / name
        """Each explorer has its own, so that two of them never overwrite each other's."""
        self._following = workers.add()
        self._app = app
        self._projects = projects
        self._results = results
        self._marks = results.marks
        self._previewer = previewer
        self._workers = workers
        self._send = send

    def open(self) -> None:
        def pick(here: Location) -> None:
            self._with_marks(lambda rows: self._app.exit(_paths_and_lines(rows or [ListRow(here)])))

        def edit(here: Location) -> None:
            setting = self._projects.lens.config.editor
            lookups.run(
                lambda: editor.editor_command(setting, here.repo / here.path, _line_on_disk(here)), self._edit
            )

        here, lookups = self._previewer.here, self._workers.lookups
        if here is None or here.shows == "nothing":
            return
        if here.shows == "commit":
            self._send(Flash("Move to a line of the diff first."))
        elif self._projects.is_library(here.location) and not self.pick:
            self._send(Flash("A library's source is read-only."))
        else:
            self._send(ResultUsed())
            lookups.run(partial(self._projects.on_disk, here.location), pick if self.pick else edit)

    def follow_marks(self) -> None:
        """Move the marks to where their lines are now."""
        if self._marks.all:
            self._with_marks(lambda _: None, self._following)

    def _with_marks(
        self, then: Callable[[list[ListRow]], object], worker: SerialWorker | None = None
    ) -> None:
        def take(before: Sequence[Mark], followed: list[Mark]) -> None:
            if self._marks.all is before:
                self._marks.assign(followed)
                self._send(MarksChanged())
            then(self._marks.rows)

        marks = self._marks.all
        (worker or self._workers.lookups).run(
            partial(follow_marks, self._projects, marks), partial(take, marks)
        )

    def _edit(self, command: editor.EditorCommand) -> None:
        if not command.in_terminal:
            self._workers.lookups.run(lambda: Thread(target=editor.launch(command).wait, daemon=True).start())
            return
        with nullcontext() if self._app.is_headless else self._app.suspend():
            problem = editor.run_in_terminal(command)
        if problem:
            self._send(Alert(problem, "error"))
        self._send(FilesChanged())

    def _copy_location(self) -> None:
        def copy(here: Location, marked: list[ListRow]) -> None:
            what = counted(len(marked), "marked location") if marked else path_and_line(here)
            self.copy("\n".join(_paths_and_lines(marked or [ListRow(here)])), what)

        here = self._previewer.here
        if here and (revision := here.location.revision):
            text = f"{revision}:{here.location.path}:{here.location.line}" if here.is_in_file else revision
            self.copy(text, text)
        elif here:
            self._with_marks(partial(copy, here.location))

    def _copy_snippet(self) -> None:
        def copy(line: int, document: Document) -> None:
            lines = snippet(document, line)
            self.copy("".join(each + "\n" for each in lines), counted(len(lines), "line"))

        if (here := self._previewer.here) and here.is_in_file:
            read = partial(self._projects.document, here.location)
            self._workers.lookups.run(read, partial(copy, here.location.line))

    def copy(self, text: str, what: str) -> None:
        self._send(ResultUsed())
        # The clipboard takes only valid UTF-8, which a file's name need not be.
        self._app.copy_to_clipboard(text.encode(errors="replace").decode())
        self._send(Flash(f"Copied {what}"))

    def _toggle_mark(self) -> None:
        here, row, pane = self._previewer.location, self._results.current, self._previewer.pane
        if pane.is_focused and here and pane.content.height:
            row = ListRow(here, detail=pane.content.text(pane.cursor.y)[:MAX_SNIPPET_CHARS])
        if row is None:
            return
        if row.location.revision:
            self._send(Flash("Only what is on the disk can be marked."))
            return
        self._marks.toggle(row)
        self.follow_marks()
        if not pane.is_focused:
            self._send(RunAction("down"))
        self._send(MarksChanged())

    def _clear_marks(self) -> None:
        self._marks.assign(())
        self._send(MarksChanged())

    def _export(self, marked: list[ListRow]) -> None:
        rows = [
            row for row in marked or self._results.rows if row.shows not in ("folder", "commit", "nothing")
        ]
        if not rows:
            self._send(Flash("There is nothing to export."))
            return
        self._send(ResultUsed())
        file = self.quickfix_file
        is_cut = not marked and self._results.content.pages.truncated
        hits = f"only the first {len(rows):,} hits" if is_cut else counted(len(rows), "hit")
        done = Alert(f"Exported {hits}. Open the list with: vim -q {file}", "information")
        self._workers.writes.run(partial(write_quickfix, file, rows), lambda _: self._send(done))


def _paths_and_lines(rows: Sequence[ListRow]) -> list[str]:
    return [path_and_line(replace(row.location, line=_line_on_disk(row.location))) for row in rows]


def _line_on_disk(location: Location) -> int:
    return stored_line(location.repo, location.path, location.line)


def path_and_line(location: Location) -> str:
    """`path:line`, as seen from the current folder."""
    file = location.repo / location.path
    try:
        return f"{os.path.relpath(file)}:{location.line}"
    except (ValueError, OSError):  # It is on another drive, or the current folder is gone.
        return f"{file}:{location.line}"


def snippet(document: Document, line: int) -> list[str]:
    """The innermost definition around a line, or else the lines around it."""
    first, last = max(1, line - CONTEXT_LINES), line + CONTEXT_LINES
    around = document.enclosing(line)
    if around and around[-1].end_line - around[-1].start_line < MAX_COPIED_LINES:
        first, last = around[-1].start_line, around[-1].end_line
    return [text[:MAX_LINE_CHARS] for text in document.lines[first - 1 : last]]


def write_quickfix(file: Path, rows: Sequence[ListRow]) -> None:
    """Write `path:line:column:text` lines. The paths are absolute, so the list works from any folder."""
    lines = []
    for row in rows:
        at, text = row.location, printable(row.detail.strip() or row.title or row.location.path)
        place = f":{_line_on_disk(at)}:{at.column or 1}:{text}\n"
        lines.append(os.fsencode(at.repo / at.path) + place.encode())
    write_state(file, lambda _: b"".join(lines))
