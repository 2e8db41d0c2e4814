"""Every command and mode as a whole process, then the MCP server and a workspace."""

import shlex
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.running import CODEXLENS, Command, Failed, ask, run
from benchmarks.speed import serving, tools
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import amount, print_table

REPEATS = 3
RANKED_MODES = ("auto", "hybrid", "exact", "fuzzy", "vector", "pure-vector")
COMMANDS = (
    "--version",
    "--help",
    *(f"search --json -m {mode} SENTENCE" for mode in RANKED_MODES),
    "search --json NAME",
    "search --json -m symbol NAME",
    "search --json -m path FILE",
    "search --json -m regex NAME",
    "search SENTENCE",
    "tui --json -q SENTENCE",
    "symbol --json NAME",
    "symbol --json FILE",
    "refs --json NAME",
    "definition --json FILE:LINE",
    "callers NAME",
    "callees NAME",
    "map",
    "related --json FILE:LINE",
    "page FILE",
    "page FOLDER",
    "status",
    "init",
    "reindex",
    "config show",
    "workspace list",
    "completions bash",
)
WORKSPACE_SEARCHES = ("'parse the request headers'", "Config", "-m symbol Config", "-m regex return")


def report(bench: Bench) -> None:
    for corpus in bench.corpora:
        corpus.catch_up()
    rows = (
        [f"`{command}`", *(_median(_filled(command, corpus), corpus.root) for corpus in bench.corpora)]
        for command in COMMANDS
    )
    header = ("Command", *(corpus.name for corpus in bench.corpora))
    print_table(
        "Commands, whole process", header, rows, f"Medians of {REPEATS} runs, with the index up to date."
    )
    serving.report(bench)
    tools.report(bench)
    if bench.repos:
        repos = sorted(folder for folder in bench.repos.iterdir() if folder.is_dir())
        print_table(
            f"A workspace of {len(repos)} repositories", ("Command", "Time"), _workspace(bench, repos)
        )


def _filled(command: str, corpus: Corpus) -> list[str]:
    name, path, line = corpus.queries.definitions[0]
    values = {
        "SENTENCE": corpus.queries.sentences[0],
        "NAME": name,
        "FILE": path,
        "FILE:LINE": f"{path}:{line}",
        "FOLDER": str(PurePosixPath(path).parent),
    }
    return [values.get(word, word) for word in command.split()]


def _workspace(bench: Bench, repos: list[Path]) -> Iterator[list[str]]:
    """The workspace's file goes in a folder of its own, so the repositories are only read."""
    with TemporaryDirectory(dir=bench.work) as name:
        folder = Path(name)
        added = median(_once(["workspace", "add", repo], folder) for repo in repos)
        yield ["`workspace add`", amount(added, "ms")]
        yield ["`init --force`", amount(_once(["init", "--force"], folder) / 1000, "s")]
        yield ["`reindex`", _median(["reindex"], folder)]
        for search in WORKSPACE_SEARCHES:
            arguments = ["search", "--json", "--all", *shlex.split(search)]
            yield [f"`search --all {search}`", _median(arguments, folder)]
        yield ["`clean`", amount(_once(["clean"], folder), "ms")]


def _median(arguments: Command, folder: Path) -> str:
    return amount(median(_once(arguments, folder) for _ in range(REPEATS)), "ms")


def _once(arguments: Command, folder: Path) -> float:
    if "--json" in arguments:
        return ask([CODEXLENS, *arguments], folder=folder)
    done = run([CODEXLENS, *arguments], folder=folder)
    if not done.output.strip():
        raise Failed(f"codexlens {arguments[0]} printed nothing in {folder}")
    return done.ms
