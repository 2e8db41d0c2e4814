"""One search in a process of its own, with the check for edits that each side makes."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath
from statistics import median

from benchmarks.running import ask
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.speed.grep import ripgrep
from benchmarks.tables import Comparison, print_comparisons

SEARCHES = 8
LOOK_UPS = 3
EDITS = 3

_NEW_FUNCTION = {".py": "\n\ndef {}():\n    return 0\n", ".c": "\nint {}(void)\n{{\n\treturn 0;\n}}\n"}

Pair = tuple[float, float | None]
"""Our milliseconds and the peer's."""


def report(bench: Bench) -> None:
    note = f"Medians of {SEARCHES} searches (half prose, half names), {LOOK_UPS} look-ups and {EDITS} edits."
    rows = (row for corpus in bench.corpora for row in _rows(corpus))
    print_comparisons("One search, whole process", "semble", rows, note)
    if huge := [corpus for corpus in bench.corpora if not corpus.has_peer]:
        print_comparisons("One search of a huge repository", "One ripgrep pass", map(_beside_ripgrep, huge))


def _beside_ripgrep(corpus: Corpus) -> Comparison:
    ours = median(ask(corpus.our_search(query, "hybrid")) for query in corpus.queries.mixed(SEARCHES))
    one_pass = median(ripgrep(corpus, name).ms for name in corpus.queries.names[:SEARCHES])
    return Comparison("Hybrid search", corpus.name, "ms", ours, one_pass, 1 / 1.5)


def _rows(corpus: Corpus) -> Iterator[Comparison]:
    def row(measure: str, pairs: Iterable[Pair], goal: float | None) -> Comparison:
        ours, peers = zip(*pairs, strict=True)
        return Comparison(measure, corpus.name, "ms", median(ours), peers[0] and median(peers), goal)

    corpus.catch_up(peer=True)
    searches = (_pair(corpus, query, "hybrid") for query in corpus.queries.mixed(SEARCHES))
    yield row("Hybrid search", searches, corpus.goal(6, medium=3))
    wanted = corpus.queries.definitions[-LOOK_UPS:]
    symbols = (_pair(corpus, name, "symbol") for name, _, _ in wanted)
    yield row("Symbol look-up", symbols, corpus.goal(10, medium=6))
    paths = (_pair(corpus, "/".join(PurePosixPath(path).parts[-2:]), "path") for _, path, _ in wanted)
    yield row("Path look-up", paths, corpus.goal(10, medium=6))
    yield row("Edit, then search", _after_edits(corpus), corpus.goal(5))


def _pair(corpus: Corpus, query: str, mode: str, expect: str = "") -> Pair:
    ours = ask(corpus.our_search(query, mode), expect=expect)
    return ours, ask(corpus.peer_search(query), expect=expect) if corpus.has_peer else None


def _after_edits(corpus: Corpus) -> list[Pair]:
    """Add a function to a file and search for it, several times over. Both sides have to find it."""
    file = corpus.root / corpus.queries.definitions[0].path
    original = file.read_bytes()
    pairs = []
    try:
        for number in range(EDITS):
            name = f"freshly_added_function_{number}"
            file.write_bytes(original + _NEW_FUNCTION[file.suffix].format(name).encode())
            pairs.append(_pair(corpus, name, "hybrid", expect=name))
    finally:
        file.write_bytes(original)
    return pairs
