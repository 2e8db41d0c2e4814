"""Compares our definitions with Universal Ctags': `python -m benchmarks.symbols REPOS_FOLDER`."""

import argparse
import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String

from codexlens.engine.languages.detection import is_notebook, language_of
from codexlens.engine.languages.parser import parse
from codexlens.engine.languages.structure import Definition

GOAL = 0.98
LINE_TOLERANCE = 2

# The ctags kinds that are functions, methods or types.
KINDS = {
    "bash": "function",
    "c": "function class struct union enum typedef",
    "cpp": "function class struct union enum typedef",
    "csharp": "method class struct interface enum typedef",
    "elixir": "function macro callback delegate guard operator module protocol type",
    "go": "func methodSpec struct interface type talias",
    "haskell": "function type",
    "java": "method class interface enum annotation",
    "javascript": "function generator method getter setter class",
    "kotlin": "method class interface object typealias",
    "lua": "function",
    "php": "function class interface trait",
    "python": "function member class",
    "ruby": "method singletonMethod class module",
    "rust": "function method struct enum interface typedef",
    "typescript": "function generator method class interface enum alias",
}

# What ctags reports that is no named function, method or type. Each pattern is matched against
# `KIND NAME: LINE`, before our definitions are looked at. docs/languages.md gives the reasons.
MISREADINGS = {
    "bash": r"function \w+=:",
    "haskell": r"\w+ (class|deriving|family|instance|infix[lr]?):|function derive\w+: .* '",
    "javascript": r"class (\S+): (?!.*(\bclass \1\b|\bfunction \1\b|\b\1 = (function|class)\b))",
    "kotlin": r"method <\w+>|method (\w+): (?!.*\bfun\b.*\b\1`? ?[(<])|object Companion: (?!.*Companion)",
    "lua": r"function (?!.*: .*(\bfunction [\w.:]+ ?\(|(\w|\"\]) = (.* or )?function ?\())",
    "typescript": r"alias (\w+): (?!.*\btype \1 ?[<=])",
}
# Here ctags also reads the examples in doc strings and block comments.
READS_EXAMPLES = ("elixir", "lua")


class Tag(NamedTuple):
    path: Path
    name: str
    kind: str
    line: int


def read_tags(paths: Iterable[Path]) -> dict[Path, list[Tag]]:
    """Return each file's functions, methods and types as ctags sees them, less the anonymous ones."""
    files = [str(path) for path in paths if language_of(path.name) in KINDS and not is_notebook(path.name)]
    command = ["ctags", "--options=NONE", "--output-format=json", "--fields=+nE", "--sort=no", "-L", "-"]
    output = subprocess.run(
        command, input="\n".join(files), capture_output=True, text=True, check=True
    ).stdout
    tags = defaultdict(list)
    for row in map(json.loads, output.splitlines()):
        path = Path(row["path"])
        if row["kind"] in KINDS[language_of(path.name)].split() and "anonymous" not in row.get("extras", ""):
            tags[path].append(Tag(path, row["name"], row["kind"], row["line"]))
    return tags


def files_in(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.rglob("*")) if path.is_file()]


def bare(name: str) -> str:
    """Drop a name's qualifier and spaces, which the two tools write differently."""
    name = re.sub(r"(?<=\w)<.*>", "", name)
    return re.split(r"(?<=\w)(?:\.|::?)(?=\w)", name)[-1].replace(" ", "").strip("`'\"[]")


def prose_lines(language: str, text: str) -> set[int]:
    """Return the lines that Pygments, a third party, finds to be nothing but comment or string."""
    code_lines = set()
    line = 1
    for _, token, value in get_lexer_by_name(language).get_tokens_unprocessed(text):
        if value.strip() and token not in Comment and token not in String:
            code_lines.add(line)
        line += value.count("\n")
    return set(range(1, line + 1)) - code_lines


def is_found(tag: Tag, namesakes: list[Definition]) -> bool:
    # ctags lists each clause of a function, where we make one definition of them.
    has_clauses = language_of(tag.path.name) in ("elixir", "haskell")
    return any(
        abs(tag.line - ours.line) <= LINE_TOLERANCE
        or ours.start_line <= tag.line <= (ours.end_line if has_clauses else ours.line)
        for ours in namesakes
    )


def compare(paths: Iterable[Path], *, recover: bool = True) -> Iterator[tuple[Tag, str, str]]:
    """Yield each tag, its line's text, and whether it was found, missed or excluded."""
    for path, tags in read_tags(paths).items():
        text = path.read_text(encoding="utf-8-sig", errors="replace")
        lines = text.split("\n")
        language = language_of(path.name)
        misreading = MISREADINGS.get(language)
        prose = prose_lines(language, text) if language in READS_EXAMPLES else set()
        ours = defaultdict(list)
        for definition in parse(path.name, text.encode(), recover=recover).definitions:
            ours[bare(definition.name)].append(definition)
        for tag in tags:
            line = lines[tag.line - 1]
            if tag.line in prose or (misreading and re.match(misreading, f"{tag.kind} {tag.name}: {line}")):
                yield tag, line, "excluded"
            else:
                yield tag, line, "found" if is_found(tag, ours[bare(tag.name)]) else "missed"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of repositories")
    parser.add_argument("--list", action="store_true", help="print each tag that was not found")
    arguments = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for tag, text, outcome in compare(files_in(arguments.folder)):
        language = language_of(tag.path.name)
        counts[language][outcome] += 1
        if arguments.list and outcome != "found":
            print(f"{outcome} {language} {tag.path}:{tag.line} {tag.kind} {tag.name}: {text.strip()[:100]}")
    print("| Language | Tags | Excluded | Missed | Found |\n|---|---:|---:|---:|---:|")
    shares = []
    for language, count in sorted(counts.items()):
        found, missed = count["found"], count["missed"]
        shares.append(found / max(found + missed, 1))
        print(f"| {language} | {count.total():,} | {count['excluded']:,} | {missed:,} | {shares[-1]:.1%} |")
    return 0 if shares and min(shares) >= GOAL else 1


if __name__ == "__main__":
    raise SystemExit(main())
