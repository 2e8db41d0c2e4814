"""A pasted issue in a running process, beside a sentence."""

import random
from statistics import median

from benchmarks.running import in_one_process
from benchmarks.speed.bench import LIMIT, Bench, Corpus
from benchmarks.tables import Comparison, print_comparisons

UNTIMED = 10
ISSUES = 30
SENTENCES = 20
FRAMES = 6


def report(bench: Bench) -> None:
    note = f"Medians. Each of {ISSUES} issues has {SENTENCES} drawn sentences and a trace of {FRAMES} frames."
    print_comparisons("A pasted issue", "A warm search", map(_row, bench.corpora), note)


def _row(corpus: Corpus) -> Comparison:
    corpus.catch_up()
    chance = random.Random(0)
    issues = [_issue(corpus, chance) for _ in range(UNTIMED + ISSUES)]
    pasted, typed = (
        median(
            answer.ms for answer in in_one_process("codexlens", corpus.root, queries, limit=LIMIT)[UNTIMED:]
        )
        for queries in (issues, corpus.queries.sentences)
    )
    return Comparison("Issue", corpus.name, "ms", pasted, typed, 1 / 5)


def _issue(corpus: Corpus, chance: random.Random) -> str:
    title, *body = chance.sample(corpus.queries.sentences, SENTENCES)
    frames = [
        f'  File "/srv/app/{path}", line {line}, in {name}'
        for name, path, line in chance.sample(corpus.queries.definitions, FRAMES)
    ]
    return "\n".join([title, "", ". ".join(body), "Traceback (most recent call last):", *frames])
