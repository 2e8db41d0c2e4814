"""Kills indexing at random moments, then edits under two writers and four readers, checking every answer.

Run it with `python -m benchmarks.soak CORPUS [--kills N] [--minutes M]`. It works on a copy of the corpus.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import string
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil

from codexlens.app.envelope import answer_json
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.project.local import Project
from codexlens.engine.settings.config import load_config
from codexlens.engine.store.registry import index_folder, remove_index, size_on_disk

PROGRAM = [sys.executable, "-P", "-c", "from codexlens.app.cli.main import console; console()"]
MODES = ("symbol", "exact", "hybrid", "regex")
VICTIMS = {"init": 2, "reindex --force": 1, "reindex": 8, "search anything": 9}
"""The commands to kill, and how often each is picked."""
EDITED_FILES = 60
EDIT_SECONDS = 0.5
ALLOWED_GROWTH = 1.25


class Tree:
    """The corpus. Each edited file starts with a definition whose name no other edit has used."""

    def __init__(self, root: Path, rng: random.Random) -> None:
        self.root = root
        self.lock = threading.Lock()
        self.names: dict[str, str] = {}
        self.latest = ""
        self._rng = rng
        paths = sorted(file.relative_to(root).as_posix() for file in root.rglob("*.py"))
        for path in rng.sample(paths, min(EDITED_FILES, len(paths))):
            self._save(path, (root / path).read_bytes(), by_rename=False)

    def edit(self) -> None:
        """Rename a file's definition, which keeps its size, and sometimes the file too."""
        with self.lock:
            path = self._rng.choice(sorted(self.names))
            body = (self.root / path).read_bytes().partition(b"\n")[2]
            how = self._rng.choice(("in place", "in place", "by rename", "move"))
            if how == "move":
                (self.root / path).unlink()
                del self.names[path]
                path = path.replace("_moved.py", ".py") if "_moved" in path else f"{path[:-3]}_moved.py"
            self._save(path, body, by_rename=how == "by rename")
            self.latest = path

    def _save(self, path: str, body: bytes, by_rename: bool) -> None:
        self.names[path] = "soak_" + "".join(self._rng.choices(string.ascii_lowercase, k=10))
        target = self.root / (f"{path}.tmp" if by_rename else path)
        target.write_bytes(f"def {self.names[path]}(): pass\n".encode() + body)
        target.replace(self.root / path)


class Tally(Counter):
    """Counts what happened, and prints each fault as it does."""

    FAULTS = ("wrong answers", "failed commands", "workers left behind", "growth")

    def fault(self, kind: str, detail: object) -> None:
        self[kind] += 1
        print(f"{kind}: {detail}", file=sys.stderr, flush=True)


def check_answer(tree: Tree, tally: Tally, ask) -> None:
    """Search for a finished edit. Files that are edited during the search may show either way."""
    with tree.lock:
        before = dict(tree.names)
        path = random.choice([tree.latest or min(before), random.choice(list(before))])
    envelope = ask(before[path])
    tally["answers"] += 1
    if "error" in envelope:
        tally.fault("failed commands", envelope["error"])
        return
    warned = envelope["index"]["index_behind"]
    tally["answers with a stale warning"] += warned
    with tree.lock:
        moving = {file for file, _ in before.items() ^ tree.names.items()}
        rows = [row for row in envelope["results"] if row["path"] not in moving]
        if not (warned or path in moving or any((row["path"], row["line"]) == (path, 1) for row in rows)):
            tally.fault("wrong answers", f"{before[path]} in {path} was missed: {envelope}")
        for row in rows:
            # A symbol's name comes from the index, so a warning excuses it. A snippet has no excuse.
            shown = row.get("snippet", "" if warned else row.get("name"))
            file = tree.root / row["path"]
            if shown and shown not in _line(file, row["line"]) and not _passing(row["path"], moving):
                tally.fault("wrong answers", f"text that is not there: {row}")


def _line(file: Path, number: int) -> str:
    with suppress(OSError, IndexError):
        return file.read_text(errors="replace").split("\n")[number - 1]
    return ""


def _passing(path: str, moving: set[str]) -> bool:
    """The path may have existed only while the search ran."""
    return path.removesuffix(".tmp").replace("_moved", "") in {file.replace("_moved", "") for file in moving}


def start(tree: Tree, command: str, **streams) -> psutil.Popen:
    quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    return psutil.Popen([*PROGRAM, *command.split()], cwd=tree.root, text=True, **(quiet | streams))


def run_json(tree: Tree, command: str) -> dict:
    with start(tree, f"{command} --json", stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
    return json.loads(output) if output else {"error": f"{command}: status {process.returncode}"}


def kill_at_random(tree: Tree, tally: Tally, kills: int, rng: random.Random) -> None:
    config = load_config()
    lasts = dict.fromkeys(VICTIMS, float("inf"))
    while tally["kills"] < kills:
        (command,) = rng.choices(list(VICTIMS), list(VICTIMS.values()))
        for _ in range(rng.choice((1, 5, 40))):
            tree.edit()
        if command == "init":
            remove_index(config, tree.root)
        started, process = time.monotonic(), start(tree, command)
        try:
            # A run that ends first is no kill. It shows how long the command takes.
            status = process.wait(min(rng.random() * lasts[command], 600))
            lasts[command] = 1.2 * (time.monotonic() - started)
            if status:
                tally.fault("failed commands", f"{command}: status {status}")
        except psutil.TimeoutExpired:
            workers = process.children()
            process.kill()
            process.wait()
            tally.update(("kills", f"kills of {command.removesuffix(' anything')}"))
            _check_gone(workers, tally)
        with closing(Project(tree.root, config)) as project:
            if not project.indexed:  # `init` was killed before it wrote anything.
                project.index()
            for mode in MODES:
                check_answer(tree, tally, partial(_search, project, mode))
            found = project.search("^def soak_", SearchOptions(mode="regex", limit=1000)).results
            defined = {hit.path: project.document(hit.path).symbols[0].name for hit in found}
            if defined != tree.names:
                tally.fault("wrong answers", defined.items() ^ tree.names.items())


def _search(project: Project, mode: str, query: str) -> dict:
    """With nothing else running, a stale warning or a repair is a failure too."""
    answer = project.search(query, SearchOptions(mode=mode))
    trouble = answer.freshness.stale_warning or answer.warnings
    return {"error": trouble} if trouble else answer_json(answer)


def _check_gone(workers: list[psutil.Process], tally: Tally) -> None:
    deadline = time.monotonic() + 15
    for worker in workers:
        with suppress(psutil.NoSuchProcess):
            while worker.status() != psutil.STATUS_ZOMBIE:
                if time.monotonic() > deadline:
                    tally.fault("workers left behind", worker)
                    break
                time.sleep(0.02)


def edit_under_load(tree: Tree, tally: Tally, minutes: float) -> None:
    end = time.monotonic() + 60 * minutes
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    batches = [start(tree, f"search --batch -m {mode}", **pipes) for mode in ("hybrid", "regex")]
    lasting = [start(tree, "reindex --watch"), *batches]
    folder = index_folder(load_config(), tree.root)
    memory, disk = [], []

    def every(seconds: float, step) -> None:
        while time.monotonic() < end:
            step()
            time.sleep(seconds)

    def edit() -> None:
        tree.edit()
        tally["edits"] += 1

    def reindex() -> None:
        tally["reindex runs"] += 1
        if error := run_json(tree, "reindex").get("error"):
            tally.fault("failed commands", error)

    def ask_batch(process: psutil.Popen, query: str) -> dict:
        print(query, file=process.stdin, flush=True)
        return json.loads(process.stdout.readline())

    def ask_once(query: str) -> dict:
        return run_json(tree, f"search {query} -m {random.choice(MODES)}")

    def measure() -> None:
        memory.append(sum(process.memory_info().rss for process in lasting))
        disk.append(size_on_disk(folder))

    read = partial(check_answer, tree, tally)
    steps = [(EDIT_SECONDS, edit), (4, reindex), (1, measure), *[(3, partial(read, ask_once))] * 2]
    steps += [(0.3, partial(read, partial(ask_batch, process))) for process in batches]
    try:
        with ThreadPoolExecutor(len(steps)) as pool:
            list(pool.map(every, *zip(*steps, strict=True)))
    finally:
        for process in lasting:
            if process.poll() is not None:
                tally.fault("failed commands", f"{process.args[4:]} ended early")
            else:
                process.kill()
            process.communicate()
    for name, samples in (("Memory of the lasting processes", memory), ("Index on disk", disk)):
        quarter = max(1, len(samples) // 4)
        early, late = (statistics.median(part) for part in (samples[quarter:][:quarter], samples[-quarter:]))
        print(f"{name}: {early / 1e6:.1f} MB in the second quarter, {late / 1e6:.1f} MB in the last")
        if late > ALLOWED_GROWTH * early:
            tally.fault("growth", name)


def compare_with_fresh(tree: Tree, tally: Tally) -> None:
    (worn,) = run_json(tree, "status")["projects"]
    remove_index(load_config(), tree.root)
    run_json(tree, "init")
    (fresh,) = run_json(tree, "status")["projects"]
    sizes = (status["size_bytes"] / 1e6 for status in (worn, fresh))
    print("Index at the end: {:.1f} MB; a fresh one: {:.1f} MB".format(*sizes))
    if any(worn[count] != fresh[count] for count in ("files", "symbols", "embeddings", "model")):
        tally.fault("wrong answers", f"{worn} is not {fresh}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder of Python source")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    rng, tally = random.Random(args.seed), Tally()
    with tempfile.TemporaryDirectory(prefix="codexlens-soak-") as scratch:
        os.environ["CODEXLENS_INDEX_DIR"] = os.path.join(scratch, "indexes")
        tree = Tree(shutil.copytree(args.corpus, Path(scratch).resolve() / "corpus"), rng)
        if error := run_json(tree, "init").get("error"):
            sys.exit(str(error))
        kill_at_random(tree, tally, args.kills, rng)
        if args.minutes:
            edit_under_load(tree, tally, args.minutes)
        compare_with_fresh(tree, tally)
    for name in sorted({*tally, *Tally.FAULTS}):
        print(f"{tally[name]:6} {name}")
    return int(any(tally[kind] for kind in Tally.FAULTS))


if __name__ == "__main__":
    sys.exit(main())
