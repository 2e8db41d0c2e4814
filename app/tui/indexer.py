"""Keeping the index ready: building it behind a progress bar, following changes, and F5."""

from collections.abc import Callable, Sequence
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from textual.timer import Timer

from codexlens.app.text import counted
from codexlens.app.tui.lanes import Finished, Lane
from codexlens.engine import Project
from codexlens.engine.api.indexing import IndexOptions, IndexReport, Progress

if TYPE_CHECKING:
    from codexlens.app.tui.explorer import Explorer
    from codexlens.engine import IndexJob

TICK_SECONDS = 0.2
TICKS_PER_REFRESH = 4
STOP_SECONDS = 2
BUILDING = "Building the index.\nResults appear as it grows."
UP_TO_DATE = ("Index up to date", "success")


class Indexer:
    def __init__(self, explorer: "Explorer", allow_broad: bool) -> None:
        self.running = False
        self.excuse = BUILDING
        """What the lists say while there is no index."""
        self._explorer = explorer
        self._allow_broad = allow_broad
        self._lane = Lane(explorer, explorer.report, keep_all=True)
        self._job: IndexJob | None = None
        self._timer: Timer | None = None
        self._progress = self._refreshed_at = Progress("scanning")
        self._ticks = 0
        self._following = False
        self._tried: set[Project] = set()
        """Those that have had a job since their last fresh answer, so that another would not help."""
        self._closed = Event()

    @property
    def busy(self) -> bool:
        return self.running or self._lane.busy

    def ensure(self) -> None:
        """Index the searched projects that have no complete index."""
        projects = self._explorer.searches.projects
        self._lane.run(lambda: [project for project in projects if not project.complete], self._ensure)

    def reindex(self) -> None:
        self._index(self._explorer.searches.projects, announce=True)

    def notice(self, *, behind: bool) -> None:
        """Show how fresh an answer was, and catch up if the search could not."""
        if self.running:
            return
        projects = self._explorer.searches.projects
        if not behind:
            self._tried.difference_update(projects)
            self._explorer.status.show_index(UP_TO_DATE)
        elif not self._try(projects):
            self._explorer.status.show_index(("Index is behind", "warning"))

    def notice_missing(self) -> None:
        self._try(self._explorer.searches.projects)

    def close(self) -> None:
        self._closed.set()
        self._lane.close()
        if self._job:
            self._job.cancel()
            self._job.wait(STOP_SECONDS)

    def _ensure(self, incomplete: Sequence[Project]) -> None:
        if not (self._try(incomplete) or incomplete or self.running):
            self._explorer.status.show_index(UP_TO_DATE)
            self._lane.run(partial(self._follow, self._explorer.searches.projects))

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
        self._lane.run(
            lambda: [each for each in projects if each.broad and not each.indexed], partial(self._ask, start)
        )

    def _ask(self, start: Callable[[], None], broad: list[Project]) -> None:
        if self._allow_broad or not broad:
            start()
            return
        from codexlens.app.tui.overlays.dialogs import Confirm

        question = f"Index all of {broad[0].root}?\nIt is a home folder or a whole disk, not one project."
        refusal = (
            f"{broad[0].root} is not indexed.\nStart codexlens in a project, or reindex to be asked again."
        )
        self._explorer.app.push_screen(Confirm(question, start, partial(self._give_up, refusal)))

    def _start(self, projects: Sequence[Project], announce: bool) -> None:
        self._progress, self._ticks, self.excuse = Progress("scanning"), 0, BUILDING
        self._timer = self._explorer.set_interval(TICK_SECONDS, self._tick)
        self._lane.run(partial(self._launch, projects, announce))

    def _launch(self, projects: Sequence[Project], announce: bool) -> None:
        from codexlens.engine import IndexJob

        def on_progress(progress: Progress) -> None:
            self._progress = progress

        def on_done(outcome: list[IndexReport] | Exception) -> None:
            self._explorer.post_message(Finished(partial(self._finish, outcome, announce)))

        if not self._closed.is_set():
            self._job = IndexJob(projects, IndexOptions(allow_broad=True), on_progress, on_done)

    def _tick(self) -> None:
        self._explorer.status.show_index(self._progress)
        self._ticks += 1
        if self._ticks % TICKS_PER_REFRESH == 0 and self._progress != self._refreshed_at:
            self._refreshed_at = self._progress
            self._explorer.searches.refresh()

    def _finish(self, outcome: list[IndexReport] | Exception, announce: bool) -> None:
        if self._timer:
            self._timer.stop()
        if isinstance(outcome, Exception):
            self._explorer.report(outcome)
            self._give_up(str(outcome))
            self._lane.run(partial(self._follow, ()))
            return
        for notice in dict.fromkeys(notice for report in outcome for notice in report.notices):
            self._explorer.alert(notice)
        if announce:
            files, updated = sum(each.files for each in outcome), sum(each.updated for each in outcome)
            self._explorer.status.flash(f"Indexed {counted(files, 'file')}; {updated:,} updated.")
        self._explorer.refresh_all()
        self.running = False
        self.ensure()  # Another repo may have been chosen meanwhile.

    def _give_up(self, excuse: str) -> None:
        self.running, self.excuse = False, excuse
        self._explorer.status.show_index(("Not indexed", "error"))
        self._explorer.refresh_all()

    def _follow(self, projects: Sequence[Project]) -> None:
        if not self._following:
            self._following = True
            self._explorer.lens.follow(self._changed)
        for project in projects:
            project.warm()

    def _changed(self) -> None:
        self._explorer.post_message(Finished(self._explorer.refresh_all))
