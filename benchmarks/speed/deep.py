"""What the second pass adds to a search, beside the time that its model takes by itself."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from statistics import median
from unittest.mock import patch

from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import print_table, verdict
from codexlens.engine import Project, load_config
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.embedding.transformer.runtime import Transformer
from codexlens.engine.embedding.vectors import Floats
from codexlens.engine.store.database import VECTOR_CACHE
from codexlens.engine.store.registry import index_folder

QUERIES = 10
GOAL = 1.5


def report(bench: Bench) -> None:
    header = ("Corpus", "Without", "Asked again", "First asked", "The model alone", "Ratio", "Goal", "Result")
    note = f"Medians of {QUERIES} sentences in a running process, starting from an empty cache."
    print_table("The second pass", header, map(_row, bench.corpora), note)


def _row(corpus: Corpus) -> list[str]:
    corpus.catch_up()
    config = replace(load_config(), rerank_model=None)
    (index_folder(config, corpus.root) / VECTOR_CACHE).unlink(missing_ok=True)
    first, *queries = corpus.queries.sentences[: QUERIES + 1]
    in_model: list[float] = []
    encode = Transformer.encode

    def timed_encode(
        model: Transformer, texts: Sequence[str], check_cancel: Callable[[], None]
    ) -> Iterator[tuple[str, Floats]]:
        started = time.perf_counter()
        yield from encode(model, texts, check_cancel)
        in_model.append(time.perf_counter() - started)

    with closing(Project(corpus.root, config)) as project:

        def seconds(query: str, deep: bool) -> float:
            return project.search(query, SearchOptions(deep=deep)).timings["total"] / 1000

        project.follow()
        seconds(first, deep=True)
        plain = median(seconds(query, deep=False) for query in queries)
        with patch.object(Transformer, "encode", timed_encode):
            uncached = median(seconds(query, deep=True) for query in queries)
        cached = median(seconds(query, deep=True) for query in queries)
    ratio = uncached / median(in_model)
    times = (f"{1000 * value:.0f} ms" for value in (plain, cached, uncached, median(in_model)))
    return [corpus.name, *times, f"{ratio:.2f}×", f"{GOAL}×", verdict(ratio <= GOAL)]
