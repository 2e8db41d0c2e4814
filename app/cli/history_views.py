"""Blame, logs, diffs and a branch's changes, written for a person a line at a time."""

import os
import sys
from functools import partial
from pathlib import Path

from codexlens.app.cli.output import from_here, print_places
from codexlens.app.impact_text import impact_lines
from codexlens.app.text import counted, printable
from codexlens.engine.api.answers import Answer
from codexlens.engine.api.history import Blame, BranchChanges, Commit, CommitHit, FileChange, LogEntry
from codexlens.engine.api.limits import MAX_LINE_CHARS

_AUTHOR_CHARS = 16
_SUBJECT_CHARS = 32
_FILES_OF_A_HIT = 5
_SIGN_STYLES = {"+": "green", "-": "red", " ": ""}
_STATUS_STYLES = {"added": "green", "deleted": "red"}

_Part = str | tuple[str, str]
"""Some text, or some text and its style."""


def print_blame(blame: Blame) -> None:
    width = len(str(blame.lines[-1].line)) if blame.lines else 0
    for line in blame.lines:
        commit = line.commit
        who = _fitted(commit.author if commit else "", _AUTHOR_CHARS)
        why = _fitted(commit.subject if commit else "Not committed yet", _SUBJECT_CHARS)
        when = _hash_and_date(commit) if commit else " " * len("0123456789 2000-01-01")
        _print((when, "yellow"), f" {who} ", (f"{why} {line.line:>{width}}  ", "dim"), _cut(line.text))


def print_log_entry(root: Path, entry: LogEntry) -> None:
    """Print a commit's subject and files. With diffs comes the whole message."""
    _print(*_headline(entry.commit))
    has_diffs = any(file.hunks is not None for file in entry.files)
    if has_diffs and entry.commit.body:
        for line in ("", *entry.commit.body.split("\n"), ""):
            _print(f"    {line}".rstrip())
    for file in entry.files:
        _print_file(root, file, "  ")
        _print_hunks(file)
    if has_diffs:
        _print()
    sys.stdout.flush()


def print_commit_hits(answer: Answer, *, vimgrep: bool) -> None:
    hits = [hit for hit in answer.results if isinstance(hit, CommitHit)]
    if vimgrep:
        print_places(
            (from_here(hit.root, path), f":1:1:{hit.commit.short_hash} {hit.title}")
            for hit in hits
            for path in hit.paths
        )
        return
    for hit in hits:
        _print((f"{hit.repo} " if hit.repo else "", "magenta"), *_headline(hit.commit))
        for file in hit.files[:_FILES_OF_A_HIT]:
            _print_file(hit.root, file, "  ")
        if len(hit.files) > _FILES_OF_A_HIT:
            _print((f"  and {counted(len(hit.files) - _FILES_OF_A_HIT, 'more file')}", "dim"))
    if not hits:
        _print(f"No commits for '{answer.query}'")


def print_changes(root: Path, changes: BranchChanges, *, patch: bool) -> None:
    for file in changes.files:
        _print_file(root, file.change)
        for change in file.symbols:
            symbol = change.symbol
            name = symbol.symbol_id.removeprefix(f"{symbol.path}::")
            _print(
                "  ",
                _status(change.status),
                f"{symbol.kind} ",
                (name, "bold"),
                (f"  line {symbol.line}", "dim"),
            )
            for line in impact_lines(change.impact, partial(from_here, root)):
                _print(f"    {line}")
        if patch:
            _print_hunks(file.change)
    symbols = sum(len(file.symbols) for file in changes.files)
    summary = (
        f"{counted(len(changes.files), 'file')} and {counted(symbols, 'symbol')}"
        if changes.files
        else "No file"
    )
    _print((f"{summary} changed since {changes.merge_base[:10]}, the merge base with {changes.base}", "dim"))


def _headline(commit: Commit) -> tuple[_Part, ...]:
    return (_hash_and_date(commit), "yellow"), f" {commit.author}  ", (commit.subject, "bold")


def _hash_and_date(commit: Commit) -> str:
    return f"{commit.short_hash} {commit.date:%Y-%m-%d}"


def _print_file(root: Path, file: FileChange, indent: str = "") -> None:
    origin = f" from {from_here(root, file.old_path)}" if file.old_path else ""
    size = f"  ({file.note})" if file.note else f"  +{file.added} -{file.removed}" if file.hunks else ""
    _print(indent, _status(file.status), (from_here(root, file.path), "cyan"), origin, (size, "dim"))


def _print_hunks(file: FileChange) -> None:
    for hunk in file.hunks or ():
        _print((hunk.header, "dim"))
        for line in hunk.lines:
            _print((line.sign + _cut(line.text), _SIGN_STYLES[line.sign]))


def _status(status: str) -> _Part:
    return f"{status:<9}", _STATUS_STYLES.get(status, "")


def _cut(line: str) -> str:
    return line if len(line) <= MAX_LINE_CHARS else line[:MAX_LINE_CHARS] + "…"


def _fitted(text: str, width: int) -> str:
    return text.ljust(width) if len(text) <= width else text[: width - 1] + "…"


def _print(*parts: _Part) -> None:
    """Rich is imported only for a terminal, since a pipe needs no styles."""
    pairs = [(part, "") if isinstance(part, str) else part for part in parts]
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR"):
        from rich.style import Style

        print("".join(Style.parse(style or "none").render(printable(text)) for text, style in pairs))
    else:
        print("".join(printable(text) for text, _ in pairs))
