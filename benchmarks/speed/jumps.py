"""Definitions and uses, beside a warm search and beside pyright."""

import random
import re
import time
from collections.abc import Iterator
from statistics import median

from benchmarks.fetching import fetch_pyright
from benchmarks.running import CODEXLENS, Failed, ask, in_one_process, p95
from benchmarks.speed.bench import LIMIT, Bench, Corpus
from benchmarks.speed.language_server import LanguageServer
from benchmarks.tables import Comparison, print_comparisons
from codexlens.engine import Lens, Location

UNTIMED = 10
WHOLE_PROCESSES = 3
SCREEN_ROWS = 30
COMMON_METHOD = ("homeassistant/helpers/entity.py", "async_write_ha_state")
"""Of the large corpus, where it has some 1,300 uses."""

_CALL = re.compile(r"(?m)^[ \t]+(?!def |class |#|\*|/)[^\"'#\n]*?\b([a-z]\w*_\w+)\(")


def report(bench: Bench) -> None:
    for corpus in bench.corpora:
        corpus.catch_up()
    note = "Each definition is of a drawn call in a file that was not read before. A search is at its median."
    rows = (row for corpus in bench.corpora for row in _running(corpus))
    print_comparisons("Jumps in a running process", "A warm search", rows, note)
    rows = (
        row for corpus in bench.corpora if corpus.name == "large" for row in _beside_pyright(corpus, bench)
    )
    print_comparisons("Jumps from a cold start", "pyright", rows)


def _running(corpus: Corpus) -> Iterator[Comparison]:
    searches = in_one_process("codexlens", corpus.root, corpus.queries.sentences, limit=LIMIT)
    search_ms = median(search.ms for search in searches[UNTIMED:])
    with Lens.open(corpus.root, workspace=False) as lens:
        lens.follow()
        project, times = lens.project_at(corpus.root), []
        for place in _calls(corpus):
            started = time.perf_counter()
            project.definition(place)
            times.append(_ms_since(started))
        yield Comparison("Definition, p50", corpus.name, "ms", median(times[UNTIMED:]), search_ms)
        yield Comparison("Definition, p95", corpus.name, "ms", p95(times[UNTIMED:]), search_ms, 1 / 2)
        if corpus.name == "large":
            started, arrivals = time.perf_counter(), []
            project.refs(
                _common_method(corpus),
                on_found=lambda uses: arrivals.extend([_ms_since(started)] * len(uses)),
            )
            if len(arrivals) < SCREEN_ROWS:
                raise Failed(f"Only {len(arrivals)} uses were found")
            first_screen = arrivals[SCREEN_ROWS - 1]
            yield Comparison(
                "Uses of a common method, first screen", "large", "ms", first_screen, search_ms, 1 / 5
            )


def _beside_pyright(corpus: Corpus, bench: Bench) -> Iterator[Comparison]:
    pyright = fetch_pyright(bench.work)

    def both(command: str, question: str, place: Location, at_least: int = 1) -> tuple[float, float]:
        ours = ask(
            [CODEXLENS, command, "--json", f"{place.path}:{place.line}:{place.column}"], folder=corpus.root
        )
        started = time.perf_counter()
        with LanguageServer(pyright, corpus.root) as server:
            server.wait_for(question, place.path, place.line, place.column, at_least)
            return ours, _ms_since(started)

    with Lens.open(corpus.root, workspace=False) as lens:
        project = lens.project_at(corpus.root)
        sure = [place for place in _calls(corpus) if project.definition(place).resolution == "exact"]
    pairs = [both("definition", "definition", place) for place in sure[:WHOLE_PROCESSES]]
    yield Comparison("Definition", "large", "ms", *map(median, zip(*pairs, strict=True)), 10)
    uses = both("refs", "references", _common_method(corpus), at_least=1000)
    yield Comparison("All uses of a common method", "large", "ms", *uses, 1)


def _calls(corpus: Corpus) -> Iterator[Location]:
    """One call in each of the files that the queries were drawn from."""
    chance = random.Random(0)
    for definition in corpus.queries.definitions:
        text = (corpus.root / definition.path).read_text("utf-8", "replace")
        if calls := list(_CALL.finditer(text)):
            yield _place(corpus, definition.path, text, chance.choice(calls).start(1))


def _common_method(corpus: Corpus) -> Location:
    path, name = COMMON_METHOD
    text = (corpus.root / path).read_text("utf-8")
    return _place(corpus, path, text, text.index(f"def {name}(") + len("def "))


def _place(corpus: Corpus, path: str, text: str, offset: int) -> Location:
    return Location(corpus.root, path, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))


def _ms_since(started: float) -> float:
    return (time.perf_counter() - started) * 1000
