"""Speed, memory and disk beside semble and ripgrep, as Markdown. Whatever is missing is fetched first."""

import argparse
import os
import platform
import re
import signal
import sys
from importlib import import_module
from pathlib import Path

import psutil

from benchmarks.fetching import CORPORA, PEER, fetch_corpus, fetch_peer
from benchmarks.running import DEFAULT_WORK, MODEL, Failed, isolate
from benchmarks.speed.bench import Bench, Corpus
from codexlens import __version__

SECTIONS = (
    "index",
    "oneoff",
    "warm",
    "pasted",
    "grep",
    "jumps",
    "explorer",
    "vectors",
    "deep",
    "members",
    "logs",
    "history",
    "commands",
)


def hardware() -> str:
    cpus = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", cpus.read_text()) if cpus.exists() else None
    return (
        f"{named[1] if named else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}, "
        f"Python {platform.python_version()}. Load at the start: {os.getloadavg()[0]:.1f}."
    )


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="keeps corpora, the peer and indexes")
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=CORPORA[:-1])
    parser.add_argument("--only", nargs="+", choices=SECTIONS, default=SECTIONS)
    parser.add_argument("--repos", type=Path, help="a folder of repositories, to search as a workspace")
    args = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that edits are undone.

    work = args.work.resolve()
    names = {*args.corpora, *(["net"] if "kernel" in args.corpora and "index" in args.only else [])}
    peer = fetch_peer(work)
    corpora = [Corpus(name, fetch_corpus(work, name).resolve(), peer) for name in CORPORA if name in names]
    isolate(work)
    bench = Bench(work, corpora, args.repos and args.repos.resolve())
    print(f"# Speed\n\ncodexlens {__version__} and {PEER[0]}, both with the {MODEL} model.\n{hardware()}")
    status = 0
    for section in sorted(args.only, key=SECTIONS.index):
        try:
            # Imported only now, because numpy and the explorer's harness read the environment as they load.
            import_module(f"benchmarks.speed.{section}").report(bench)
        except (Failed, TimeoutError) as failure:
            print(f"\n**The {section} section failed.** {failure}", flush=True)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
