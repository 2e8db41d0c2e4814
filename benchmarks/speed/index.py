"""The first index: its time, its memory and its size on disk."""

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from benchmarks.running import CODEXLENS, Command, Failed, ask, run
from benchmarks.speed.bench import Bench, Corpus
from benchmarks.tables import Comparison, amount, print_comparisons, print_table, verdict
from codexlens.engine import load_config
from codexlens.engine.store.registry import index_folder

MB = 1e6
KERNEL_MOST_TIMES_NET = 12
KERNEL_MOST_MB = 2000
DATA_FILE_MB = 31
DATA_FILE_MOST_MB = 400
SAMPLE_SECONDS = 0.5

# A child's recorded peak starts from its parent's, so the command gets a small parent of its own.
_METER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Cost(NamedTuple):
    seconds: float
    largest_mb: float
    together_mb: float
    disk_mb: float


def report(bench: Bench) -> None:
    _load_programs(bench)
    costs: dict[str, Cost] = {}

    def rows() -> Iterator[Comparison]:
        for corpus in bench.corpora:
            _load_files(corpus.root)
            costs[corpus.name] = ours = _our_cost(corpus)
            peers = _peer_cost(corpus) if corpus.has_peer else [None] * len(ours)
            measures = (
                ("Time", "s", corpus.goal(5, medium=3)),
                ("Peak memory, largest process", "MB", corpus.goal(3)),
                ("Peak memory, all processes", "MB", None),
                ("Size on disk", "MB", corpus.goal(2)),
            )
            for (measure, unit, goal), our, peer in zip(measures, ours, peers, strict=True):
                yield Comparison(measure, corpus.name, unit, our, peer, goal)

    note = f"One run each. The memory of all processes is their summed RSS, sampled every {SAMPLE_SECONDS} s."
    print_comparisons("First index, with embeddings", "semble", rows(), note)
    header = ("File", "Time", "Peak memory, largest process", "All processes", "Goal", "Result")
    print_table("Indexing one large data file", header, [_data_file(bench)], "Its values are random.")
    if "kernel" in costs:
        scale = _at_scale(bench, bench.corpora[-1], costs["kernel"], costs["net"])
        print_table("Indexing the kernel", ("Measure", "codexlens", "Goal", "Result"), scale)


def _at_scale(bench: Bench, corpus: Corpus, cost: Cost, net: Cost) -> Iterator[list[str]]:
    times = cost.seconds / net.seconds
    goal = f"within {KERNEL_MOST_TIMES_NET}×"
    yield ["Time, against net's", f"{times:.1f}×", goal, verdict(times <= KERNEL_MOST_TIMES_NET)]
    memory, goal = amount(cost.together_mb, "MB"), f"under {amount(KERNEL_MOST_MB, 'MB')}"
    yield ["Peak memory, all processes", memory, goal, verdict(cost.together_mb < KERNEL_MOST_MB)]
    seconds = _first_answer_while_indexing(corpus, bench.work / "indexes" / "partial")
    answer = "none" if seconds is None else f"{amount(seconds, 's')} from the start"
    yield ["First answer to a search", answer, "while it runs", verdict(seconds is not None)]


def _data_file(bench: Bench) -> list[str]:
    random = Random(0)
    with TemporaryDirectory(dir=bench.work) as name:
        root = Path(name)
        with (root / "data.csv").open("w") as stream:
            while stream.tell() < DATA_FILE_MB * MB:
                stream.write(
                    f"{random.randbytes(8).hex()},user_{random.randrange(10**9)},{random.random()}\n"
                )
        cost = _cost([CODEXLENS, "init", root], index_folder(load_config(), root))
        run([CODEXLENS, "clean", root])
    return [
        f"{DATA_FILE_MB} MB of CSV",
        amount(cost.seconds, "s"),
        amount(cost.largest_mb, "MB"),
        amount(cost.together_mb, "MB"),
        f"under {DATA_FILE_MOST_MB} MB",
        verdict(cost.together_mb < DATA_FILE_MOST_MB),
    ]


def _our_cost(corpus: Corpus) -> Cost:
    folder = index_folder(load_config(), corpus.root)
    cost = _cost(corpus.our_index(), folder)
    ask(corpus.our_search(corpus.queries.sentences[0], "pure-vector"))
    return cost


def _peer_cost(corpus: Corpus) -> Cost:
    key = hashlib.sha256(str(corpus.root).encode()).hexdigest()
    search = corpus.peer_search(corpus.queries.sentences[0])
    cost = _cost(search, Path(os.environ["SEMBLE_CACHE_LOCATION"], key))
    ask(search)
    return cost


def _cost(command: Command, folder: Path) -> Cost:
    """What it takes `command` to build an index in `folder`, from nothing."""
    shutil.rmtree(folder, ignore_errors=True)
    samples = [[0]]
    with ThreadPoolExecutor() as pool:
        metered = pool.submit(run, [sys.executable, "-S", "-c", _METER, *command])
        while not wait([metered], SAMPLE_SECONDS).done:
            with suppress(psutil.NoSuchProcess):
                processes = [
                    p for meter in psutil.Process().children() for p in meter.children(recursive=True)
                ]
                samples.append([process.memory_info().rss for process in processes] or [0])
    seconds, peak = map(float, metered.result().output.split())
    largest = max(peak * _MAXRSS_UNIT, *map(max, samples))
    size = sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
    if not size:
        raise Failed(f"{command[0]} left no index in {folder}")
    return Cost(seconds, largest / MB, max(largest, *map(sum, samples)) / MB, size / MB)


def _first_answer_while_indexing(corpus: Corpus, indexes: Path) -> float | None:
    """Seconds until a search has results from an unfinished index. That index is then thrown away."""
    settings = {"CODEXLENS_INDEX_DIR": str(indexes)}
    search = corpus.our_search(corpus.queries.sentences[0])
    started = time.perf_counter()
    indexing = subprocess.Popen(
        corpus.our_index(), env=os.environ | settings, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        while indexing.poll() is None:
            time.sleep(SAMPLE_SECONDS)
            with suppress(Failed):  # At first there is no index.
                answer = json.loads(run(search, settings=settings).output)
                if answer["results"] and answer["index"]["index_behind"]:
                    return time.perf_counter() - started
        return None
    finally:
        indexing.send_signal(signal.SIGINT)
        indexing.wait()
        run([CODEXLENS, "clean", "--all"], settings=settings)


def _load_programs(bench: Bench) -> None:
    """Index one file, so that neither side is timed while it compiles its bytecode."""
    root = bench.work / "one-file"
    root.mkdir(exist_ok=True)
    (root / "warm.py").write_text(f"def warm_up():\n    return {time.time()}\n")
    Corpus(root.name, root, bench.corpora[0].peer).catch_up(peer=True)


def _load_files(root: Path) -> None:
    """Fill the system's cache, or the side that goes first would do it for the other."""
    for file in root.rglob("*"):
        if file.is_file():
            file.read_bytes()
