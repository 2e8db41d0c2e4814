"""Searching a workspace of many repositories, each a part of the smallest corpus."""

import shutil
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from benchmarks.running import CODEXLENS, Failed, ask, run
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import amount, print_table
from codexlens.engine import Lens, SearchOptions

SIZES = (10, 50, 100)
FILES_EACH = 20
SEARCHES = 5
EDITED = "edited.py"


def report(bench: Bench) -> None:
    header = ("Members", "Whole process", "Running process", "After an edit in each", "Workers", "Memory")
    note = (
        f"Each member has {FILES_EACH} files. Medians of {SEARCHES} hybrid searches of all members. "
        "Memory is the summed RSS of the running process and its workers, after the edits."
    )
    print_table("A workspace", header, (list(_row(bench, size)) for size in SIZES), note)


def _row(bench: Bench, size: int) -> Iterator[str]:
    corpus = bench.corpora[0]
    queries = corpus.queries.sentences[:SEARCHES]
    with TemporaryDirectory(dir=bench.work) as name, ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        folder = Path(name)
        _make_members(corpus, folder, size)
        try:
            run([CODEXLENS, "init"], folder=folder)
            yield str(size)
            searches = ([CODEXLENS, "search", "--json", "--all", query] for query in queries)
            yield amount(median(ask(search, folder=folder) for search in searches), "ms")
            yield from fresh.submit(_in_running_process, folder, queries).result()
        finally:
            run([CODEXLENS, "clean"], folder=folder)


def _make_members(corpus: Corpus, folder: Path, size: int) -> None:
    files = sorted(file for file in corpus.root.rglob("*") if file.is_file() and file.stat().st_size)
    for member in range(size):
        (root := folder / f"member{member}").mkdir()
        for number in range(member * FILES_EACH, (member + 1) * FILES_EACH):
            file = files[number % len(files)]
            shutil.copyfile(file, root / f"{number}_{file.name}")
        run([CODEXLENS, "workspace", "add", root], folder=folder)


def _in_running_process(folder: Path, queries: list[str]) -> list[str]:
    with Lens.open(folder) as lens:

        def timed(query: str) -> tuple[float, int]:
            started = time.perf_counter()
            answer = lens.search(query, SearchOptions(repo="all", limit=10))
            return (time.perf_counter() - started) * 1000, answer.files

        lens.follow()
        _, files_before = timed("warm up")
        quiet = median(timed(query)[0] for query in queries)
        for member in lens.members.values():
            (member.root / EDITED).write_text("def freshly_added_function():\n    return 0\n")
        edited, files = timed("freshly_added_function")
        if files != files_before + len(lens.members):
            raise Failed(f"The search saw {files - files_before} of {len(lens.members)} edits.")
        workers = psutil.Process().children()
        memory = sum(process.memory_info().rss for process in (psutil.Process(), *workers)) / 1e6
    return [amount(quiet, "ms"), amount(edited, "ms"), str(len(workers)), amount(memory, "MB")]
