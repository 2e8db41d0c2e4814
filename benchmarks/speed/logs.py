"""What a large log that keeps growing costs the searches that are not about it."""

import time
from statistics import fmean

from benchmarks.running import Failed
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import amount, print_table, verdict
from codexlens.engine import Lens

LOG_BYTES = 16 * 2**20
LINE = "2024-03-01 12:00:00 INFO request {} was served in 3 ms\n"
SECONDS = 6
SEARCHES_A_SECOND = 10
GOAL = 1.2


def report(bench: Bench) -> None:
    note = (
        f"Means of {SECONDS * SEARCHES_A_SECOND} hybrid searches in a running process, beside a log of "
        f"{LOG_BYTES >> 20} MiB. Quiet seconds take turns with seconds that start with one more line."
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
            queries = corpus.queries.mixed(SEARCHES_A_SECOND)
            _mean_ms(lens, queries)  # Quiet and growing seconds then find the same caches.
            quiet_times, growing_times = [], []
            for _ in range(SECONDS):
                quiet_times.append(_mean_ms(lens, queries))
                with log.open("a") as stream:
                    stream.write(LINE.format("one more"))
                growing_times.append(_mean_ms(lens, queries))
    finally:
        log.unlink()
    quiet, growing = fmean(quiet_times), fmean(growing_times)
    ratio = growing / quiet
    cells = [corpus.name, amount(quiet, "ms"), amount(growing, "ms"), f"{ratio:.2f}×"]
    return [*cells, f"within {GOAL}×", verdict(ratio <= GOAL)]


def _mean_ms(lens: Lens, queries: list[str]) -> float:
    """Spread the searches over a second."""
    times = []
    for query in queries:
        started = time.perf_counter()
        if warning := lens.search(query).freshness.stale_warning:
            raise Failed(warning)
        times.append(time.perf_counter() - started)
        time.sleep(max(0, 1 / SEARCHES_A_SECOND - times[-1]))
    return fmean(times) * 1000
