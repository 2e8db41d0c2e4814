"""Regex mode: every matching line. A search starts in this process, and goes to workers if it proves long."""

import math
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import islice

import numpy as np

from codexlens.engine.api.answers import PageHit
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.lookup.tables import FileTable
from codexlens.engine.search.present.assembly import Found
from codexlens.engine.search.present.hits import BestLine, page_hit
from codexlens.engine.search.query.request import Request
from codexlens.engine.search.regex.lines import Narrowed
from codexlens.engine.search.regex.pattern import Pattern
from codexlens.engine.search.regex.scanning import BatchScan, FileScan, Scanned, ScannedLines
from codexlens.engine.source.worker_process import MOST_WORKERS
from codexlens.engine.store.rows import File

_WORKER_MODULE = "codexlens.engine.search.regex.serving"
_TRIAL_SECONDS = 0.04
_TRIALS_WORTH_WORKERS = 5
"""With less work left than so many trials, starting workers costs more than they save."""
_BATCH_BLOCKS = 512
_SOURCES = ("regex",)


def regex_search(snapshot: Snapshot, request: Request) -> Found:
    """Find the matching lines: in the project's own code first, then in the rest, each in path order."""
    return _RegexSearch(snapshot, request).run()


class _RegexSearch:
    def __init__(self, snapshot: Snapshot, request: Request) -> None:
        self._snapshot = snapshot
        self._request = request
        self._narrowed = Narrowed(snapshot, Pattern(request.query.text))
        self._most_lines = request.fetched(request.limit + 1)
        self._most_lines_per_file = 1 if request.files_only else self._most_lines
        self._hits: list[PageHit] = []
        self._left_out = 0

    def run(self) -> Found:
        table, mask = self._snapshot.cached(FileTable), self._narrowed.mask
        slots = np.concatenate([np.flatnonzero(mask & group) for group in (table.is_main, ~table.is_main)])
        files = (table.files[slot] for slot in slots.tolist())
        self._search(filter(self._request.allows, files))
        highlights, left_out = (self._narrowed.pattern.highlight,), self._left_out
        return Found("regex", self._hits, highlights, truncated=left_out > 0, unlisted_files=left_out)

    @property
    def _room(self) -> int:
        """How many more lines are of use."""
        return self._most_lines - len(self._hits) - self._left_out

    def _search(self, files: Iterator[File]) -> None:
        """Most searches end within the trial. The pace of any other tells where to search the rest."""
        tried = self._search_here(files, _TRIAL_SECONDS)
        if not self._room or not (rest := list(files)):
            return
        found = self._most_lines - self._room
        trials_left = min(len(rest) / tried, self._room / found if found else math.inf)
        if MOST_WORKERS > 1 and trials_left > _TRIALS_WORTH_WORKERS:
            self._search_in_workers(rest)
        else:
            self._search_here(iter(rest), math.inf)

    def _search_here(self, files: Iterator[File], cpu_seconds: float) -> int:
        """Search files in this process for at most about so long, and return how many that was."""
        deadline, searched = time.thread_time() + cpu_seconds, 0
        for file in files:
            self._add(file, None)
            searched += 1
            if not self._room or time.thread_time() >= deadline:
                break
        return searched

    def _search_in_workers(self, files: list[File]) -> None:
        from codexlens.engine.source.worker_team import WorkerTeam

        with closing(WorkerTeam[BatchScan, Scanned](_WORKER_MODULE)) as team:
            replies = team.replies(self._batches(files), self._snapshot.check_cancel)
            scanned = (lines for batch, reply in replies for lines in reply or [None] * len(batch.files))
            for file, lines in zip(files, scanned, strict=True):
                self._add(file, lines)
                if not self._room:
                    break

    def _batches(self, files: list[File]) -> Iterator[BatchScan]:
        root, regex = self._snapshot.root, self._narrowed.pattern.source
        scans: list[FileScan] = []
        blocks = 0
        for file in files:
            scans.append(FileScan(file.path, file.as_read, self._narrowed.blocks(file)))
            blocks += file.blocks
            if blocks >= _BATCH_BLOCKS or file is files[-1]:
                yield BatchScan(root, regex, scans, self._room, self._most_lines_per_file)
                scans, blocks = [], 0

    def _add(self, file: File, scanned: ScannedLines | None) -> None:
        """Add a file's lines. It is read now unless a worker has scanned it."""
        self._snapshot.check_cancel()
        lines = self._narrowed.lines(file) if scanned is None else scanned
        for line, column, text in islice(lines, min(self._room, self._most_lines_per_file)):
            if len(self._hits) < self._request.limit:
                best = BestLine(line, column=column, text=text)
                self._hits.append(page_hit(self._snapshot, file, best, score=1.0, sources=_SOURCES))
            else:
                self._left_out += 1
