"""History on curl's commits, beside the plain git commands that give the nearest answer."""

import json
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.running import CODEXLENS, Command, ask, run
from benchmarks.speed.bench import Bench
from benchmarks.tables import Comparison, print_comparisons

URL = "https://github.com/curl/curl"
FILE, SYMBOL = "lib/url.c", "Curl_close"
WORD = "cookie"
BRANCH_COMMITS = 20
RUNS = 3


def report(bench: Bench) -> None:
    root = bench.work / "corpora" / "curl"
    if not root.exists():
        run(["git", "clone", "--quiet", URL, root])
    commits = int(run(["git", "rev-list", "--count", "HEAD"], folder=root).output)
    note = f"Whole processes on {commits:,} commits. Medians of {RUNS} runs, but for the first search."
    print_comparisons("History", "git", _rows(root), note)


def _rows(root: Path) -> Iterator[Comparison]:
    def compared(measure: str, ours: Command, gits: Command, runs: int = RUNS) -> Comparison:
        our_ms = median(ask([CODEXLENS, *ours, "--json"], folder=root) for _ in range(runs))
        git_ms = median(run(["git", *gits], folder=root).ms for _ in range(RUNS))
        return Comparison(measure, root.name, "ms", our_ms, git_ms)

    run([CODEXLENS, "clean", root])
    run([CODEXLENS, "init", root])
    found = json.loads(run([CODEXLENS, "symbol", "--json", f"{FILE}::{SYMBOL}"], folder=root).output)
    first, last = (found["results"][0][key] for key in ("start_line", "end_line"))
    base = f"HEAD~{BRANCH_COMMITS}"
    follow = ["log", "--follow", "--max-count=20"]
    search, grep = ["search", "-m", "commits", WORD], ["log", "--regexp-ignore-case", f"--grep={WORD}"]

    yield compared("Blame a file", ["blame", FILE], ["blame", FILE])
    yield compared(
        "Blame a function", ["blame", f"{FILE}:{first}-{last}"], ["blame", f"-L{first},{last}", FILE]
    )
    yield compared("A file's last 20 commits", ["log", FILE], [*follow, "--name-status", FILE])
    yield compared("The same with diffs", ["log", "--patch", FILE], [*follow, "--patch", FILE])
    yield compared(
        "A function's last 20 commits, with diffs",
        ["log", "--patch", f"{FILE}::{SYMBOL}"],
        ["log", "--max-count=20", f"-L{first},{last}:{FILE}"],
    )
    changes = ["changes", "--patch", base]
    yield compared(f"The changes of {BRANCH_COMMITS} commits", [*changes, "--no-callers"], ["diff", base])
    yield compared("The same with callers and tests", changes, ["diff", base])
    yield compared(
        "List those files with `changed:`", ["search", f"changed:{base}"], ["diff", "--name-only", base]
    )
    yield compared("The first commit search, which indexes", search, grep, runs=1)
    yield compared("A later commit search", search, grep)
