"""Running codexlens and its peer on equal terms, and refusing to time a command that failed."""

import json
import os
import shlex
import statistics
import subprocess
import sys
import sysconfig
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from codexlens.engine.embedding.fetching import fetch_model
from codexlens.engine.settings.config import load_config

Command = Sequence[str | Path]

DEFAULT_WORK = platformdirs.user_cache_path("codexlens-benchmarks", appauthor=False)
CODEXLENS = Path(sysconfig.get_path("scripts"), "codexlens")
MODEL = "minilm"

_UNUSUAL_SETTINGS = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


class Failed(Exception):
    """A command failed or gave a wrong answer, so its figure would mean nothing."""


class Run(NamedTuple):
    ms: float
    output: str


class Timed(NamedTuple):
    """One query in a running process. A place is a path, and its first and last line."""

    ms: float
    places: list[tuple[str, int, int]]


def isolate(work: Path) -> None:
    """Give both sides one model and default settings, and keep what they write below `work`."""
    for name in _UNUSUAL_SETTINGS:
        os.environ.pop(name, None)
    config = load_config()
    model, _ = fetch_model(MODEL, config)
    assert model is not None
    os.environ.update(
        CODEXLENS_INDEX_DIR=str(work / "indexes" / "codexlens"),
        CODEXLENS_MODEL_DIR=str(config.model_dir),
        CODEXLENS_EMBEDDING_MODEL=MODEL,
        CODEXLENS_RERANK_MODEL="none",  # Or a first index would wait for its download.
        SEMBLE_CACHE_LOCATION=str(work / "indexes" / "semble"),
        SEMBLE_MODEL_NAME=str(model.folder),
        XDG_CONFIG_HOME=str(work / "settings"),
        XDG_STATE_HOME=str(work / "settings"),
    )


def run(
    command: Command,
    *,
    folder: Path | None = None,
    stdin: str = "",
    settings: Mapping[str, str] | None = None,
) -> Run:
    """Time a whole process, which has to succeed. `settings` are added to its environment."""
    environment = {**os.environ, **(settings or {})}
    started = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, env=environment, input=stdin, capture_output=True, text=True, errors="replace"
    )
    ms = (time.perf_counter() - started) * 1000
    if done.returncode:
        said = done.stderr or done.stdout
        raise Failed(f"{_shown(command)} ended with status {done.returncode}: {said[-2000:]}")
    return Run(ms, done.stdout)


def ask(command: Command, *, folder: Path | None = None, expect: str = "") -> float:
    """The milliseconds of a command that prints JSON. It must have results, and `expect` among them."""
    done = run(command, folder=folder)
    results = json.loads(done.output).get("results")
    if not results or expect not in json.dumps(results):
        raise Failed(f"{_shown(command)} did not find {expect or 'anything'}: {done.output[:500]}")
    return done.ms


def in_one_process(
    side: str, root: Path, queries: Sequence[str], python: str | Path = sys.executable, **options: Any
) -> list[Timed]:
    """Put queries to the Python API of a side, which is "codexlens" or "semble"."""
    job = json.dumps({"side": side, "root": str(root), "queries": queries, "options": options})
    done = run([python, "-P", Path(__file__).with_name("resident.py")], stdin=job)
    return [Timed(ms, [tuple(place) for place in places]) for ms, places in json.loads(done.output)]


def p95(times: Sequence[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def _shown(command: Command) -> str:
    return shlex.join(map(str, command))
