"""Keeping the index ready: building it behind a progress bar, following changes, and F5."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event

from textual.timer import Timer

from codexlens.app.text import counted
from codexlens.app.tui.actions import Handlers
from codexlens.app.tui.messages import Alert, AskYesOrNo, FilesChanged, Flash, IndexGrew, Send
from codexlens.app.tui.widgets.status import StatusLine
from codexlens.app.tui.workers import Workers
from codexlens.engine import IndexJob, Lens, Project
from codexlens.engine.api.indexing import IndexOptions, IndexReport, Progress

TICK_SECONDS = 0.2
TICKS_PER_REFRESH = 4
STOP_SECONDS = 2
BUILDING = "Building the index.\nResults appear as it grows."
UP_TO_DATE = ("Index up to date", "success")


class IndexMonitor:
    def __init__(
        self,
        lens: Lens,
        searched: Callable[[], Sequence[Project]],
        status: StatusLine,
        workers: Workers,
        send: Send,
        allow_broad: bool,
    ) -> None:
        self.running = False
        self.empty_message = BUILDING
        """What the lists say while there is no index."""
        self.handlers: Handlers = {"reindex": lambda: self._index(searched(), announce=True)}
        self._lens = lens
        self._searched = searched
        self._status = status
        self._workers = workers
        self._worker = workers.add(keep_all=True)
        self._send = send
        self._allow_broad = allow_broad
        self._job: IndexJob | None = None
        self._timer: Timer | None = None
        self._progress = self._refreshed_at = Progress("scanning")
        self._ticks = 0
        self._following = False
        self._tried: set[Project] = set()
        """Those that have had a job since their last fresh answer, so that another would not help."""
        self._closed = Event()

    def ensure(self) -> None:
        """Index the searched projects that have no complete index."""
        projects = self._searched()
        self._worker.run(lambda: [project for project in projects if not project.complete], self._ensure)

    def note_answer(self, *, is_stale: bool) -> None:
        """Show how fresh an answer was, and catch up if the search could not."""
        if self.running:
            return
        projects = self._searched()
        if not is_stale:
            self._tried.difference_update(projects)
            self._status.show_index(UP_TO_DATE)
        elif not self._try(projects):
            self._status.show_index(("Index is behind", "warning"))

    def note_missing(self) -> None:
        self._try(self._searched())

    def close(self) -> None:
        self._closed.set()
        if self._job:
            self._job.cancel()
            self._job.wait(STOP_SECONDS)

    def _ensure(self, incomplete: Sequence[Project]) -> None:
        if not (self._try(incomplete) or incomplete or self.running):
            self._status.show_index(UP_TO_DATE)
            self._worker.run(partial(self._follow, self._searched()))

    def _try(self, projects: Sequence[Project]) -> bool:
        untried = [project for project in projects if project not in self._tried]
        if untried:
            self._index(untried)
        return bool(untried)

    def _index(self, projects: Sequence[Project], announce: bool = False) -> None:
        if self.running:
            return
        self.running = True
        self._tried.update(projects)
        start = partial(self._start, projects, announce)
        self._worker.run(
            lambda: [each for each in projects if each.broad and not each.indexed], partial(self._ask, start)
        )

    def _ask(self, start: Callable[[], None], broad: list[Project]) -> None:
        if self._allow_broad or not broad:
            start()
            return
        question = f"Index all of {broad[0].root}?\nIt is a home folder or a whole disk, not one project."
        refusal = (
            f"{broad[0].root} is not indexed.\nStart codexlens in a project, or reindex to be asked again."
        )
        self._send(AskYesOrNo(question, start, partial(self._give_up, refusal)))

    def _start(self, projects: Sequence[Project], announce: bool) -> None:
        self._progress, self._ticks, self.empty_message = Progress("scanning"), 0, BUILDING
        self._timer = self._status.set_interval(TICK_SECONDS, self._tick)
        self._worker.run(partial(self._launch, projects, announce))

    def _launch(self, projects: Sequence[Project], announce: bool) -> None:
        def on_progress(progress: Progress) -> None:
            self._progress = progress

        def on_done(outcome: list[IndexReport] | Exception) -> None:
            self._workers.call_on_ui(partial(self._finish, outcome, announce))

        if not self._closed.is_set():
            self._job = IndexJob(projects, IndexOptions(allow_broad=True), on_progress, on_done)

    def _tick(self) -> None:
        self._status.show_index(self._progress)
        self._ticks += 1
        if self._ticks % TICKS_PER_REFRESH == 0 and self._progress != self._refreshed_at:
            self._refreshed_at = self._progress
            self._send(IndexGrew())

    def _finish(self, outcome: list[IndexReport] | Exception, announce: bool) -> None:
        if self._timer:
            self._timer.stop()
        if isinstance(outcome, Exception):
            self._workers.on_error(outcome)
            self._give_up(str(outcome))
            self._worker.run(partial(self._follow, ()))
            return
        for notice in dict.fromkeys(notice for report in outcome for notice in report.notices):
            self._send(Alert(notice))
        if announce:
            files, updated = sum(each.files for each in outcome), sum(each.updated for each in outcome)
            self._send(Flash(f"Indexed {counted(files, 'file')}; {updated:,} updated."))
        self._send(FilesChanged())
        self.running = False
        self.ensure()  # Another repo may have been chosen meanwhile.

    def _give_up(self, reason: str) -> None:
        self.running, self.empty_message = False, reason
        self._status.show_index(("Not indexed", "error"))
        self._send(FilesChanged())

    def _follow(self, projects: Sequence[Project]) -> None:
        if not self._following:
            self._following = True
            self._lens.follow(partial(self._workers.call_on_ui, partial(self._send, FilesChanged())))
        for project in projects:
            project.warm()
