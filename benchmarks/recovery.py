"""Measures what parse errors cost: `python -m benchmarks.recovery REPOS_FOLDER`."""

import argparse
import random
from collections import Counter, defaultdict
from pathlib import Path

from tree_sitter import Parser

from benchmarks.symbols import compare, files_in
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.grammars import code_of
from codexlens.engine.languages.parser import compiled, parse
from codexlens.engine.languages.table import LANGUAGES

UNKNOWN_CONSTRUCT = b"novel(a: B) <| [c] if => d"
FEWEST_FILES = 10


def read(path: Path) -> bytes:
    return path.read_text(encoding="utf-8-sig", errors="replace").encode() + b"\n"


def has_error(path: Path) -> bool:
    code = code_of(path.name, read(path))
    return code is not None and Parser(compiled(code.grammar)[0]).parse(code.masked).root_node.has_error


def names(path: Path, data: bytes, recover: bool) -> Counter[tuple[str, str]]:
    return Counter(
        (each.container, each.name) for each in parse(path.name, data, recover=recover).definitions
    )


def with_unknown_construct(path: Path) -> bytes:
    """Return a file with a line that no grammar knows above its middle definition."""
    data = read(path)
    lines = data.split(b"\n")
    if definitions := parse(path.name, data).definitions:
        row = definitions[len(definitions) // 2].start_line - 1
        lines.insert(row, lines[row].removesuffix(lines[row].lstrip()) + UNKNOWN_CONSTRUCT)
    return b"\n".join(lines)


def share(part: int, whole: int) -> str:
    return f"{part / whole:.1%}" if whole else "–"


def row_of(language: str, paths: list[Path]) -> list[str]:
    broken = {path for path in paths if has_error(path)}
    sound = {path: names(path, read(path), False) for path in paths if path not in broken}
    damaged = {path: with_unknown_construct(path) for path in sound}
    found, missed, lost = [], [], []
    for recover in (False, True):
        found.append(f"{sum(names(path, read(path), recover).total() for path in paths):,}")
        outcomes = Counter(outcome for _, _, outcome in compare(paths, recover=recover))
        missed.append(share(outcomes["missed"], outcomes["missed"] + outcomes["found"]))
        gone = sum((sound[path] - names(path, data, recover)).total() for path, data in damaged.items())
        lost.append(share(gone, sum(each.total() for each in sound.values())))
    return [
        language,
        str(len(paths)),
        share(len(broken), len(paths)),
        *map(" / ".join, (found, missed, lost)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of repositories")
    parser.add_argument("--files", type=int, default=60, help="how many files to draw for each language")
    arguments = parser.parse_args()
    by_language = defaultdict(list)
    for path in files_in(arguments.folder):
        by_language[language_of(path.name)].append(path)
    print("| Language | Files | With errors | Definitions | Tags missed | Lost to one unknown line |")
    print("|---|---:|---:|---:|---:|---:|")
    for language, paths in sorted(by_language.items()):
        grammar = LANGUAGES[language].grammar
        if grammar and grammar.recovers and len(paths) >= FEWEST_FILES:
            drawn = random.Random(0).sample(paths, min(len(paths), arguments.files))
            print("|", " | ".join(row_of(language, drawn)), "|", flush=True)


if __name__ == "__main__":
    main()
