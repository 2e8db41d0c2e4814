"""Literal and regex search in a running process, beside one pass of ripgrep."""

from collections.abc import Iterator
from statistics import median

from benchmarks.running import Timed, in_one_process, run
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import Comparison, print_comparisons, print_table, verdict
from codexlens.engine.api.limits import MAX_RESULTS

KERNEL_GOAL = 5
KERNEL_BROAD_GOAL = 0.5
KERNEL_BROAD_MEDIAN_GOAL = 1
DRAWN = 5
SELECTIVE_LENGTH = 14
BROAD = (
    r"TODO|FIXME",
    r"https?://\S+\.org/",
    r"\b(get|set)_\w+_id\(",
    r"timeout\s*=\s*\d+",
    r"\b\d+\.\d+\.\d+\.\d+\b",
)

_RIPGREP = ("rg", "--no-config", "--smart-case", "--hidden", "--no-require-git", "--line-number", "--null")


def report(bench: Bench) -> None:
    agreement: list[list[str]] = []
    rows = (row for corpus in bench.corpora for row in _rows(corpus, agreement))
    note = f"Every matching line, with medians over {DRAWN} drawn patterns of each sort."
    print_comparisons("Literal and regex search in a running process", "ripgrep", rows, note)
    print_table("The same lines as ripgrep", ("Corpus", "Lines", "Missing", "Extra", "Result"), agreement)


def ripgrep(corpus: Corpus, pattern: str) -> Timed:
    """One pass, which has to find something."""
    done = run([*_RIPGREP, "--", pattern, "."], folder=corpus.root)
    matches = (line.removeprefix("./").partition("\0") for line in done.output.split("\n") if "\0" in line)
    return Timed(done.ms, [(path, line := int(rest.partition(":")[0]), line) for path, _, rest in matches])


def _patterns(corpus: Corpus) -> dict[str, list[str]]:
    names = [name for name in corpus.queries.names if len(name) >= SELECTIVE_LENGTH]
    return {
        "Literal name": names[:DRAWN],
        "Literal sentence": corpus.queries.sentences[:DRAWN],
        "Regex around a name": [rf"\b{name[:-4]}\w+\s*[(:]" for name in names[-DRAWN:]],
        **{f"`{pattern}`": [pattern] for pattern in BROAD},
        "Median of those broad patterns": list(BROAD),
    }


def _kernel_goal(patterns: list[str]) -> float:
    if patterns[0] not in BROAD:
        return KERNEL_GOAL
    return KERNEL_BROAD_GOAL if len(patterns) == 1 else KERNEL_BROAD_MEDIAN_GOAL


def _rows(corpus: Corpus, agreement: list[list[str]]) -> Iterator[Comparison]:
    """The times. A row about the lines found is added to `agreement`."""
    corpus.catch_up()
    sorts = _patterns(corpus)
    patterns = list(dict.fromkeys(pattern for sort in sorts.values() for pattern in sort))
    untimed = corpus.queries.sentences[-1]
    _, *answers = in_one_process(
        "codexlens", corpus.root, [untimed, *patterns], mode="regex", limit=MAX_RESULTS
    )
    ours = dict(zip(patterns, answers, strict=True))
    ripgrep(corpus, untimed)
    peers = {pattern: ripgrep(corpus, pattern) for pattern in patterns}
    for name, sort in sorts.items():
        our_ms, peer_ms = (median(side[pattern].ms for pattern in sort) for side in (ours, peers))
        goal = _kernel_goal(sort) if corpus.name == "kernel" else None
        yield Comparison(name, corpus.name, "ms", our_ms, peer_ms, goal)

    found, wanted = (
        {(p, *place[:2]) for p in patterns for place in side[p].places} for side in (ours, peers)
    )
    differences = _described(wanted - found), _described(found - wanted)
    agreement.append([corpus.name, f"{len(wanted):,}", *differences, verdict(found == wanted)])


def _described(matches: set[tuple[str, str, int]]) -> str:
    return "{}, such as `{}` at {}:{}".format(len(matches), *min(matches)) if matches else "0"
