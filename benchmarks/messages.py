"""How often a runtime message finds the line that emits it.

The messages are drawn with a seed from the strings that each checkout's own code throws or logs. Their
placeholders are filled in, and every other one gets a log's prefix or an exception's class.
"""

import argparse
import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.running import CODEXLENS, DEFAULT_WORK, run
from benchmarks.tables import print_table
from codexlens.engine import LANGUAGES, language_of

VALUES = ("42", "5000", "alice", "user_id", "/var/tmp/x.db", "10.0.0.7", "None", "OrderItem")
PREFIXES = ("RuntimeError: ", "2026-03-04 10:11:12,345 ERROR [worker-3] ", "[warn] ", "error: ")
NEAR_LINES = 2
FEWEST_WORDS = 3

_LEFT_OUT = re.compile(r"(?i)test|spec|example|bench|docs?/|deps/|vendor|www/|scripts/|\.d\.ts|(^|/)\.")
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`\n]*`)"""
_JOIN = r"\s*(?:\+\+?|\.\.?|<>|<<)\s*"
_VALUE = r"[\w$>-]+(?:\.\w+)*(?:\(\))?"
_EMITTED = re.compile(
    r"(?im)^[ \t]*(?![ \t/*#-])[^\n\"'`]*?(?:raise|throw|panic|err|exception|log|warn|fail|expect)[^\n\"'`]*?"
    rf"(?:\(\s*)?f?(?P<text>{_STRING}(?:(?:\s*f?|{_JOIN}(?:{_VALUE}{_JOIN})?){_STRING})*(?:{_JOIN}{_VALUE})?)"
)
_PLACEHOLDER = r"[$#]?\{[^{}]*\}|\\\([^()]*\)|%[-#+.\d]*l*z?[a-zA-Z]|\$\w+"


class Drawn(NamedTuple):
    """A message, and each path and line that has its very source."""

    text: str
    origins: list[tuple[str, int]]


class Outcome(NamedTuple):
    first: bool
    in_five: bool
    ms: float


def draw(root: Path, count: int, seed: int) -> list[Drawn]:
    origins = defaultdict(list)
    for source, path, line in _emitted(root):
        origins[source].append((path, line))
    chance = random.Random(seed)
    sources = chance.sample(sorted(origins), min(count, len(origins)))
    return [
        Drawn((chance.choice(PREFIXES) if at % 2 else "") + _filled(source, chance), origins[source])
        for at, source in enumerate(sources)
    ]


def _emitted(root: Path) -> Iterator[tuple[str, str, int]]:
    for file in sorted(root.rglob("*")):
        path = file.relative_to(root).as_posix()
        if _LEFT_OUT.search(path) or not file.is_file() or not LANGUAGES[language_of(path)].modules.family:
            continue
        text = file.read_text(errors="replace")
        for found in _EMITTED.finditer(text):
            fixed = re.sub(_PLACEHOLDER, "", " ".join(re.findall(_STRING, found["text"])))
            if len(re.findall(r"(?<![\w.-])[A-Za-z]{2,}(?![\w-])", fixed)) >= FEWEST_WORDS and " " in fixed:
                yield " ".join(found["text"].split()), path, text.count("\n", 0, found.start("text")) + 1


def _filled(source: str, chance: random.Random) -> str:
    printed = ""
    for at, part in enumerate(re.split(f"({_STRING})", source)):
        if at % 2:
            text = re.sub(_PLACEHOLDER, lambda _: chance.choice(VALUES), part[1:-1])
            printed += re.sub(r"\\(.)", lambda escape: " " if escape[1] in "nrt" else escape[1], text)
        elif re.search(r"\w", part.removesuffix("f")):
            printed += chance.choice(VALUES)
    return " ".join(printed.split())


def outcomes(root: Path, messages: list[Drawn], model: str, work: Path) -> Iterator[Outcome]:
    settings = {"CODEXLENS_INDEX_DIR": str(work / "indexes" / f"labelled-{model}")}
    run([CODEXLENS, "init", root, "--embedding-model", model], settings=settings)
    queries = "".join(f"{message.text}\n" for message in messages)
    search = [str(CODEXLENS), "search", "--no-workspace", "--batch", "--full", "-n", "5"]
    lines = run(search, folder=root, stdin=queries, settings=settings).output.splitlines()
    for message, answer in zip(messages, map(json.loads, lines), strict=True):
        right = [
            any(
                row["path"] == path and abs(row["line"] - line) <= NEAR_LINES
                for path, line in message.origins
            )
            for row in answer["results"]
        ]
        yield Outcome(any(right[:1]), any(right), answer["_meta"]["timings"]["total"])


def _row(name: str, found: list[Outcome]) -> list[str]:
    firsts, in_five, times = zip(*found, strict=True)
    return [name, str(len(found)), f"{fmean(firsts):.2f}", f"{fmean(in_five):.2f}", f"{median(times):.1f} ms"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkouts", nargs="+", type=Path)
    parser.add_argument("--count", type=int, default=40, help="messages from each checkout")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--model", default="minilm", help="an embedding model, or none")
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK)
    args = parser.parse_args()
    found = {
        root.name: list(outcomes(root.resolve(), messages, args.model, args.work))
        for root in args.checkouts
        if (messages := draw(root, args.count, args.seed))
    }
    found["All"] = [outcome for each in found.values() for outcome in each]
    header = ("Checkout", "Messages", "Line first", "Line in 5", "Median time")
    print_table("Runtime messages", header, (_row(name, each) for name, each in found.items()))


if __name__ == "__main__":
    main()
