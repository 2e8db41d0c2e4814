"""`get_history`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Annotated

from codexlens.app.history_json import changes_json, log_json
from codexlens.app.impact_text import impact_lines
from codexlens.app.mcp.arguments import DEFAULT_BUDGET, Arguments, Budget, Limit, Offset, Repo, described
from codexlens.app.mcp.call import Call, unescaped
from codexlens.app.mcp.replies import Reply, fitted, notes
from codexlens.engine import UsageError, find_history_target
from codexlens.engine.api.history import ChangedFile, FileChange, Hunk, LogEntry

_BODY_CHARS = 400


class HistoryArguments(Arguments):
    """The commits that changed a target. With none, what this branch and uncommitted work changed."""

    target: Annotated[str, described("A path, PATH:FIRST-LAST, a symbol_id or a name")] = ""
    base: Annotated[str, described("To compare with, if not the default branch")] = ""
    patch: Annotated[bool, described("Add diffs")] = False
    limit: Limit = 20
    offset: Offset = 0
    repo: Repo = ""
    max_chars: Budget = DEFAULT_BUDGET


def get_history(arguments: HistoryArguments, call: Call) -> Reply:
    if arguments.target and arguments.base:
        raise UsageError(
            "usage", "Give a target for its commits, or a base for what differs from it, not both."
        )
    return _log(arguments, call) if arguments.target else _changes(arguments, call)


def _log(arguments: HistoryArguments, call: Call) -> Reply:
    typed = unescaped(arguments.target)
    project, target = find_history_target(typed, call.projects(arguments.repo, typed), call.here)
    log = project.log(
        target, cancel=call.cancel, patch=arguments.patch, limit=arguments.limit, offset=arguments.offset
    )
    heading = call.address(project.root, log.symbol.symbol_id if log.symbol else target)

    def render(count: int, chars: int | None = None) -> Reply:
        entries = tuple(_entry_within(entry, chars) for entry in log.entries[:count])
        shown = replace(log, entries=entries, truncated=log.truncated or entries != log.entries)
        lines = [*notes(*log.warnings), heading if entries else f"No commit has changed {heading}"]
        for entry in entries:
            lines += _commit_lines(entry, log.path, whole_body=arguments.patch)
        if entries != log.entries[:count]:
            lines += notes("Cut inside this commit. Raise max_chars.")
        if log.truncated or count < len(log.entries):
            lines += notes(f"Cut. Older commits with offset={arguments.offset + count}")
        return Reply(lines, log_json(arguments.target, shown), log.freshness.stale_warning)

    return fitted(render, len(log.entries), arguments.max_chars, lambda chars: render(1, chars))


def _changes(arguments: HistoryArguments, call: Call) -> Reply:
    project, *_ = call.projects(arguments.repo)
    offset = arguments.offset
    changes = project.changes(arguments.base or None, call.cancel, limit=offset + arguments.limit)
    wanted = changes.files[offset:]

    def render(count: int, chars: int | None = None) -> Reply:
        files = tuple(_file_within(file, chars) for file in wanted[:count])
        lines = [*notes(*changes.warnings), f"{changes.total_files} files differ from {changes.base}"]
        for file in files:
            lines += _changed_file_lines(file, partial(call.address, project.root), patch=arguments.patch)
        is_cut_inside, has_more = files != wanted[:count], offset + count < changes.total_files
        lines += notes(
            "Cut inside this file. Raise max_chars." if is_cut_inside else None,
            f"Cut. More files with offset={offset + count}" if has_more else None,
        )
        data = changes_json(replace(changes, files=files), patch=arguments.patch)
        return Reply(lines, data | {"truncated": is_cut_inside or has_more}, changes.freshness.stale_warning)

    return fitted(render, len(wanted), arguments.max_chars, lambda chars: render(1, chars))


def _commit_lines(entry: LogEntry, path: str, *, whole_body: bool) -> Iterator[str]:
    commit = entry.commit
    yield f"{commit.short_hash} {commit.date:%Y-%m-%d} {commit.author}: {commit.subject}"
    body = " ".join(commit.body.split())
    if len(body) > _BODY_CHARS and not whole_body:
        body = f"{body[:_BODY_CHARS]}… [Cut. patch=true gives all.]"
    if body:
        yield f"  {body}"
    for file in entry.files:
        if file.path != path or file.status != "modified":
            yield f"  {_status(file)} {file.path}"
        yield from _patch_lines(file)


def _changed_file_lines(file: ChangedFile, address: Callable[[str], str], *, patch: bool) -> Iterator[str]:
    change = file.change
    yield f"{address(change.path)}  {_status(change)} +{change.added} -{change.removed}"
    for changed in file.symbols:
        name = changed.symbol.symbol_id.removeprefix(changed.symbol.path)
        yield f"  {changed.status} {name} {changed.symbol.line}-{changed.symbol.end_line}"
        yield from (f"    {line}" for line in impact_lines(changed.impact, address))
    if patch:
        yield from _patch_lines(change)


def _status(change: FileChange) -> str:
    return f"{change.status} from {change.old_path}" if change.old_path else change.status


def _patch_lines(change: FileChange) -> list[str]:
    return change.patch.split("\n")[:-1] + notes(change.note)


def _entry_within(entry: LogEntry, chars: int | None) -> LogEntry:
    """A commit with about so many characters of its message and of its diff. None cuts nothing."""
    if chars is None:
        return entry
    files = entry.files[: chars // 100]
    commit = replace(entry.commit, subject=entry.commit.subject[:chars], body=entry.commit.body[:chars])
    return LogEntry(commit, tuple(_diff_within(file, chars // len(files)) for file in files))


def _file_within(file: ChangedFile, chars: int | None) -> ChangedFile:
    if chars is None:
        return file
    symbols = tuple(replace(change, impact=None) for change in file.symbols[: chars // 100])
    return ChangedFile(_diff_within(file.change, chars), symbols)


def _diff_within(change: FileChange, chars: int) -> FileChange:
    hunks: list[Hunk] = []
    for hunk in change.hunks or ():
        lines = tuple(line for line in hunk.lines if (chars := chars - len(line.text) - 1) > 0)
        if lines:
            hunks.append(replace(hunk, lines=lines))
    return replace(change, hunks=tuple(hunks)) if change.hunks else change
