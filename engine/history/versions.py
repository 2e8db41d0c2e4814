"""Finds which files differ from a commit, and which version of a file a commit holds."""

import os

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.history.records import RawChange, Version, change_between, raw_changes, visible_changes
from codexlens.engine.history.repo import GitRepo
from codexlens.engine.history.texts import read_versions
from codexlens.engine.source.fingerprints import read_folder
from codexlens.engine.source.git import pathspecs
from codexlens.engine.source.ignores import Ignores, folders_around


def version_at(repo: GitRepo, commit: str, path: str) -> Version | None:
    """Return the file at `path` in a commit, or None if it has none."""
    return _versions_at(repo, commit, [path]).get(path)


def version_on_disk(repo: GitRepo, path: str) -> Version | None:
    file = repo.root / path
    return Version(path, None) if os.path.islink(file) or os.path.isfile(file) else None


def required_version(repo: GitRepo, path: str, revision: str | None) -> Version:
    """Return the file as it is in a revision or, for None, on the disk. Refuse a hidden or absent one."""
    commit = repo.resolve(revision)
    version = version_on_disk(repo, path) if revision is None else version_at(repo, commit, path)
    if version is None:
        raise CodexlensError(
            "not_found", f"No such file{f' at {revision}' if revision else ''}: {path or '.'}"
        )
    repo.require_visible(path)
    return version


def earlier_version(repo: GitRepo, commit: str, path: str) -> Version | None:
    """Return what the file on the disk was in a commit, following a rename that git has been told of."""
    return version_at(repo, commit, path) or next(
        (change.old for change in _staged_changes(repo, commit) if change.path == path), None
    )


def differing_files(repo: GitRepo, commit: str) -> list[RawChange]:
    """Return the visible files on the disk that differ from a commit, untracked ones too, by path."""
    staged = {change.path: change for change in _staged_changes(repo, commit)}
    unstaged = _unstaged_paths(repo)
    renamed = {change.old.path for change in staged.values() if change.old and change.status == "renamed"}
    committed = _versions_at(repo, commit, sorted(unstaged - staged.keys() - renamed))
    changes = []
    for path in sorted(staged.keys() | unstaged):
        old = staged[path].old if path in staged else committed.get(path)
        new = version_on_disk(repo, path)
        if new is None and path not in unstaged:
            new = staged[path].new  # A sparse checkout leaves files off the disk without deleting them.
        if old or new:
            changes.append(change_between(old, new))
    # Git compared the commit with its index, and that with the disk. The second change may undo the first.
    changed_twice = staged.keys() & unstaged
    undone = _same_as_before(repo, [change for change in changes if change.path in changed_twice])
    return [change for change in changes if change.path not in undone]


def _staged_changes(repo: GitRepo, commit: str) -> list[RawChange]:
    options = ("--cached", "--raw", "--no-abbrev", "--ignore-submodules=all", repo.find_renames)
    lines = repo.stream(iter, "diff-index", *options, commit, "--")
    return visible_changes(repo, raw_changes(lines))


def _unstaged_paths(repo: GitRepo) -> set[str]:
    """Return the visible files that differ from git's index, or are not in it."""
    listing = ("ls-files", "-z", "--modified", "--others", "--exclude-standard", "--", repo.git_path(""))
    paths = [
        path
        for git_path in repo.records(*_without_filters(repo), *listing)
        if (path := repo.project_path(git_path))
    ]
    folders = {folder for path in paths for folder in folders_around(path)}
    names = {folder: read_folder(repo.root, folder)[1] for folder in folders}
    skipped = tuple(Ignores(repo.root).skipped(names))
    return set(repo.visible([repo.git_path(path) for path in paths if not path.startswith(skipped)]).values())


def _without_filters(repo: GitRepo) -> list[str]:
    """Return options that turn off every filter, since git would run those on the files that it compares."""
    filters = {name.rpartition(".")[0] for name in repo.config if name.startswith("filter.")}
    if any("=" in name for name in filters):
        raise CodexlensError(
            "git_failed", "Git's config has a filter with '=' in its name, which cannot be turned off."
        )
    settings = (f"{name}.{key}=" for name in filters for key in ("clean", "smudge", "process", "required"))
    return [argument for setting in settings for argument in ("-c", setting)]


def _versions_at(repo: GitRepo, commit: str, paths: list[str]) -> dict[str, Version]:
    wanted = {repo.git_path(path): path for path in paths}
    versions = {}
    for record in repo.records("ls-tree", "-r", "-z", commit, "--", *pathspecs(wanted)) if wanted else ():
        details, _, git_path = record.partition("\t")
        mode, kind, blob = details.split()
        if kind == "blob" and git_path in wanted:
            versions[wanted[git_path]] = Version(wanted[git_path], blob, is_link=mode == "120000")
    return versions


def _same_as_before(repo: GitRepo, changes: list[RawChange]) -> set[str]:
    """Return the paths of the modified files whose text is their old one."""
    modified = [change for change in changes if change.status == "modified"]
    olds = read_versions(repo, [change.old for change in modified])
    news = read_versions(repo, [change.new for change in modified])
    return {
        change.path
        for change, old, new in zip(modified, olds, news, strict=True)
        if old.lines == new.lines and not (old.skipped or new.skipped)
    }
