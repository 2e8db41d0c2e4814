"""Facts about git repositories: where their folders are, what they track, and what they ignore."""

import os
import time
import zlib
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from codexlens.engine.source.git_process import GitFailed, run_git

_RECENT_SECONDS = 90 * 24 * 3600
_RECENT_COMMITS = 1000
_MAX_PATHSPECS = 50


def git_folder(top: Path) -> Path | None:
    """Return where the work tree `top` keeps its HEAD and index, or None if `top` is not one."""
    folder = top / ".git"
    if pointer := _first_line(folder).removeprefix("gitdir: "):
        folder = Path(os.path.realpath(top / pointer))
    return folder if os.path.isfile(folder / "HEAD") else None


def common_folder(folder: Path) -> Path:
    """Return the git folder that all worktrees share, given that of one of them."""
    return Path(os.path.normpath(folder / _first_line(folder / "commondir")))


def top_level(folder: Path) -> Path | None:
    """Return the top of the work tree that holds `folder`."""
    return next((top for top in (folder, *folder.parents) if git_folder(top)), None)


def share_a_repository(top: Path, other_top: Path) -> bool:
    """Tell whether two folders are worktrees of one repository."""
    folder, other = git_folder(top), git_folder(other_top)
    return bool(folder and other and common_folder(folder).resolve() == common_folder(other).resolve())


def other_worktrees(root: Path) -> list[Path]:
    """Return the folders that stand where `root` does in the repository's other worktrees."""
    top = top_level(root)
    if not (top and (folder := git_folder(top))):
        return []
    common = common_folder(folder)
    tops = [common.parent] if common.name == ".git" else []
    for record in sorted(common.glob("worktrees/*/gitdir")):
        if pointer := _first_line(record):
            tops.append(Path(os.path.realpath(record.parent / pointer)).parent)
    other_roots = (other / root.relative_to(top) for other in tops if other != top)
    return [other_root for other_root in other_roots if os.path.isdir(other_root)]


def head(root: Path) -> int:
    """Return a number that changes when HEAD's commit does; 0 outside git."""
    top = top_level(root)
    if not (top and (folder := git_folder(top))):
        return 0
    common = common_folder(folder)
    state = _first_line(folder / "HEAD")
    if state.startswith("ref: "):
        # A branch with no file of its own is in one of the tables.
        tables = (common / "packed-refs", common / "reftable/tables.list", folder / "reftable/tables.list")
        state = _first_line(common / state.removeprefix("ref: ")) or f"{state} {[*map(_modified, tables)]}"
    return zlib.crc32(os.fsencode(state)) + 1


def matching_rules(top: Path, paths: Sequence[str]) -> set[str]:
    """Return those of `paths` that an ignore rule matches, tracked or not."""
    # With the index, check-ignore takes time in proportion to it for every path. "./" turns off ":" magic.
    request = os.fsencode("".join(f"./{path}\0" for path in paths))
    arguments = ("check-ignore", "-z", "--no-index", "--verbose", "--non-matching", "--stdin")
    fields = run_git(top, *arguments, stdin=request, statuses=(0, 1))
    # Status 1 means "no match", but a broken git ends with it too. Only a working one answers for each path.
    patterns = fields[2::4]  # Each answer is a source, a line number, a pattern and the path.
    if len(patterns) != len(paths):
        raise GitFailed("git check-ignore gave no answer")
    return {path for path, pattern in zip(paths, patterns, strict=True) if pattern[:1] not in ("", "!")}


def pathspecs(paths: Collection[str]) -> Collection[str]:
    """Return the paths to limit a listing to, or none if they are too many. The caller filters either way."""
    return paths if len(paths) <= _MAX_PATHSPECS else ()


def untracked(top: Path, paths: Collection[str]) -> set[str]:
    """Return those of `paths` that are not tracked and hold nothing tracked."""
    if not paths:
        return set()
    remaining = set(paths)
    tracked = set(run_git(top, "--literal-pathspecs", "ls-files", "-z", "--", *pathspecs(paths)))
    while tracked:  # First the files, then their folders, a level at a time.
        remaining -= tracked
        tracked = {path.rpartition("/")[0] for path in tracked if "/" in path}
    return remaining


def tracked_but_ignored(top: Path, more_patterns: Iterable[str]) -> list[str]:
    """Return the tracked files that match an ignore rule or one of `more_patterns`."""
    excludes = (f"--exclude={pattern}" for pattern in more_patterns)
    return run_git(top, "ls-files", "-z", "--cached", "--ignored", "--exclude-standard", *excludes)


def last_changes(root: Path) -> dict[str, int]:
    """Return when each file was last committed, for the commits of the last 90 days."""
    top = top_level(root)
    if top is None:
        return {}
    prefix = "" if root == top else root.relative_to(top).as_posix() + "/"
    try:
        records = run_git(
            top,
            *("log", "-z", "--name-only", "--no-renames", "--no-ext-diff", "--no-textconv", "--no-color"),
            *("--format=/%ct", f"--max-count={_RECENT_COMMITS}", f"--relative={prefix}"),
            *("--encoding=UTF-8", f"--max-age={int(time.time()) - _RECENT_SECONDS}"),
        )
    except GitFailed:
        return {}
    changes: dict[str, int] = {}
    committed, first = 0, False
    for record in records:
        if record.startswith("/"):  # No path starts so.
            committed, first = int(record[1:]), True
        elif record:
            changes.setdefault(record.removeprefix("\n") if first else record, committed)
            first = False
    return changes


def _first_line(file: Path) -> str:
    """Return the path or name in one of git's one-line files, or "" if there is none."""
    if not os.path.isfile(file):
        return ""
    try:
        with file.open("rb") as stream:
            return os.fsdecode(stream.readline(4096).partition(b"\0")[0].strip())
    except OSError:
        return ""


def _modified(file: Path) -> int:
    try:
        return file.stat().st_mtime_ns
    except OSError:
        return 0
