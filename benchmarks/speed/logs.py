"""What a large log that keeps growing costs the searches that are not about it."""

import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.running import Failed
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import amount, print_table, verdict
from codexlens.engine import Lens

LOG_BYTES = 16 * 2**20
LINE = "2024-03-01 12:00:00 INFO request {} was served in 3 ms\n"
SEARCHES = 20
GOAL = 1.2
_PAUSE_SECONDS = 0.1


def report(bench: Bench) -> None:
    note = (
        f"Medians of {SEARCHES} hybrid searches in a running process, by turns with a quiet log of "
        f"{LOG_BYTES >> 20} MiB and straight after a line is added to it."
    )
    header = ("Corpus", "Quiet", "Growing", "Ratio", "Goal", "Result")
    print_table("Searching beside a growing log", header, map(_row, bench.corpora), note)


def _row(corpus: Corpus) -> list[str]:
    log = corpus.root / "nohup.out"
    try:
        log.write_text("".join(map(LINE.format, range(LOG_BYTES // len(LINE)))))
        corpus.catch_up()
        with Lens.open(corpus.root, workspace=False) as lens:
            lens.follow()
            times = [list(_pair(lens, log, query)) for query in corpus.queries.mixed(SEARCHES)]
    finally:
        log.unlink()
    quiet, growing = map(median, zip(*times, strict=True))
    ratio = growing / quiet
    cells = [corpus.name, amount(quiet, "ms"), amount(growing, "ms"), f"{ratio:.2f}×"]
    return [*cells, f"within {GOAL}×", verdict(ratio <= GOAL)]


def _pair(lens: Lens, log: Path, query: str) -> Iterator[float]:
    lens.search(query)  # Both timed searches then find the same caches.
    for grows in (False, True):
        time.sleep(_PAUSE_SECONDS)
        if grows:
            with log.open("a") as stream:
                stream.write(LINE.format("one more"))
        started = time.perf_counter()
        if warning := lens.search(query).freshness.stale_warning:
            raise Failed(warning)
        yield (time.perf_counter() - started) * 1000
