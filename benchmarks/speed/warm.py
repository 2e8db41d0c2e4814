"""Queries that a running process has not seen, through each side's Python API."""

from collections.abc import Iterator
from statistics import median

from benchmarks.running import Failed, Timed, in_one_process, p95
from benchmarks.speed.bench import LIMIT, Bench, Corpus
from benchmarks.tables import Comparison, print_comparisons

UNTIMED = 10
TIMED = 200
SORTS = {"Prose": slice(0, None, 2), "Identifier": slice(1, None, 2), "Even mix": slice(None)}


def report(bench: Bench) -> None:
    note = f"{TIMED} queries, after {UNTIMED} others. codexlens follows edits meanwhile; semble does not."
    rows = (row for corpus in bench.corpora for row in _rows(corpus))
    print_comparisons("A new query in a running process", "semble", rows, note)


def _rows(corpus: Corpus) -> Iterator[Comparison]:
    corpus.catch_up(peer=True)
    queries = corpus.queries.mixed(UNTIMED + TIMED)
    ours = _times(queries, in_one_process("codexlens", corpus.root, queries, limit=LIMIT))
    peers = []
    if corpus.has_peer:
        peers = _times(queries, in_one_process("semble", corpus.root, queries, corpus.peer, limit=LIMIT))
    for sort, part in SORTS.items():
        for name, statistic in (("p50", median), ("p95", p95)):
            peer = statistic(peers[part]) if peers else None
            yield Comparison(
                f"{sort}, {name}", corpus.name, "ms", statistic(ours[part]), peer, corpus.goal(1)
            )


def _times(queries: list[str], answers: list[Timed]) -> list[float]:
    if unanswered := [query for query, answer in zip(queries, answers, strict=True) if not answer.places]:
        raise Failed(f"Nothing was found for {unanswered}")
    return [answer.ms for answer in answers[UNTIMED:]]
