"""The git repository behind a project, as one call sees it."""

import os
import re
import threading
from collections.abc import Callable, Collection, Generator, Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import IO, TypeVar

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.history.streams import GitError, git_stream
from codexlens.engine.source.git import common_folder, git_folder, top_level
from codexlens.engine.source.ignores import Ignores
from codexlens.engine.source.secrets.names import is_withheld

T = TypeVar("T")

SHALLOW = "This is a shallow clone, so older history is missing. 'git fetch --unshallow' gets it."

_USUAL_DEFAULT_BRANCHES = ("main", "master", "trunk", "develop")


class GitRepo:
    """Runs git for one call. A *git path* starts at the work tree's top, and a *path* at the root."""

    def __init__(self, root: Path, cancel: threading.Event | None, path: str = "") -> None:
        """Open the repository that holds `path`, which may be a submodule or a nested repository."""
        folder = (root / path).parent if path and not (root / path).is_dir() else root / path
        top = top_level(folder)
        if top is None:
            raise CodexlensError("no_git", f"{root} is not in a git repository, so it has no history.")
        self.root = root
        self.top = top
        self.cancel = cancel
        self._ignores = Ignores(root)
        self._is_visible: dict[str, bool] = {}

    def stream(
        self, parse: Callable[[IO[bytes]], Iterable[T]], *arguments: str, stdin: bytes = b""
    ) -> Generator[T, None, None]:
        """Run a command, and yield what `parse` makes of its output. Closing the generator kills git."""
        return git_stream(self.top, arguments, parse, self.cancel, stdin)

    def text(self, *arguments: str) -> str:
        return os.fsdecode(b"".join(self.stream(iter, *arguments))).removesuffix("\n")

    def records(self, *arguments: str) -> list[str]:
        """Return the NUL-terminated records that a command prints."""
        return self.text(*arguments).split("\0")[:-1]

    @cached_property
    def config(self) -> dict[str, str]:
        settings = (record.partition("\n") for record in self.records("config", "-z", "--list"))
        return {name: value for name, _, value in settings}

    @cached_property
    def head(self) -> str:
        if commit := self._commit_named("HEAD"):
            return commit
        self.text("rev-parse", "--git-dir")  # If git is broken or refuses the repository, this says why.
        raise CodexlensError("no_commits", f"The repository at {self.top} has no commits yet.")

    @property
    def shallow_file(self) -> Path:
        return common_folder(git_folder(self.top) or self.top) / "shallow"

    @property
    def warnings(self) -> tuple[str, ...]:
        return (SHALLOW,) if self.shallow_file.exists() else ()

    @property
    def find_renames(self) -> str:
        """The option that finds renames. A partial clone lacks the contents to find any but exact ones."""
        is_partial = any(name.endswith((".promisor", ".partialclone")) for name in self.config)
        return "-M100%" if is_partial else "-M"

    def resolve(self, revision: str | None) -> str:
        """Return the hash of the commit that a user's text names, or of HEAD for None."""
        head = self.head
        commit = head if revision is None else self._commit_named(revision)
        if commit is None:
            hint = " This is a shallow clone, which may lack it." if self.warnings else ""
            raise CodexlensError("unknown_revision", f"No branch, tag or commit is named '{revision}'.{hint}")
        return commit

    def default_branch(self) -> str:
        """Return the branch that the remote calls its default, or else one with a usual name."""
        self.resolve(None)  # Without commits there is no branch either, and that is the thing to say.
        listed = self.text("for-each-ref", "--format=%(refname) %(symref)", "refs/heads", "refs/remotes")
        targets = {name: target for name, _, target in (line.partition(" ") for line in listed.split("\n"))}
        names = (self.config.get("init.defaultbranch", "main"), *_USUAL_DEFAULT_BRANCHES)
        remote_heads = (target for name, target in targets.items() if name.endswith("/HEAD"))
        usual = (f"refs/{place}/{name}" for name in names for place in ("remotes/origin", "heads"))
        for ref in (targets.get("refs/remotes/origin/HEAD"), *remote_heads, *usual):
            if ref and ref in targets:
                return ref.split("/", 2)[2]
        message = "There is no default branch to compare with. Name a base, or HEAD for uncommitted work."
        raise CodexlensError("unknown_revision", message)

    def merge_base(self, base: str) -> str:
        commit = self.resolve(base)
        try:
            return self.text("merge-base", self.head, commit)
        except GitError:
            hint = " in this shallow clone. 'git fetch --unshallow' gets the rest" if self.warnings else ""
            raise CodexlensError("no_merge_base", f"HEAD and {base} share no commit{hint}.") from None

    def git_path(self, path: str) -> str:
        """Return the git path of a path. The top's is "."."""
        return (self.root / path).relative_to(self.top).as_posix()

    def project_path(self, git_path: str) -> str | None:
        """Return the path of a git path, or None if it lies outside the project."""
        location, root = f"{self.top.as_posix().rstrip('/')}/{git_path}", self._ignores.finder.root_location
        is_inside = location.startswith(root) and not {"", ".", ".."}.intersection(git_path.split("/"))
        return location.removeprefix(root) if is_inside else None

    def visible(self, git_paths: Collection[str]) -> dict[str, str]:
        """Return the paths of those git paths that are in the project, and neither ignored nor secret."""
        paths = {git_path: path for git_path in git_paths if (path := self.project_path(git_path))}
        if unknown := set(paths.values()) - self._is_visible.keys():
            kept = self._ignores.kept_anywhere(unknown)
            self._is_visible |= {path: path in kept and not is_withheld(path) for path in unknown}
        return {git_path: path for git_path, path in paths.items() if self._is_visible[path]}

    def require_visible(self, path: str) -> None:
        if not self.visible([self.git_path(path)]):
            reason = "secret file" if is_withheld(path) else "ignored file"
            raise CodexlensError("not_indexed", f"{path} is hidden, in history too: {reason}.")

    def _commit_named(self, revision: str) -> str | None:
        could_be_misread = revision.startswith("-") or "\0" in revision
        with suppress(GitError):
            if not could_be_misread:
                found = self.text("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
                return found if re.fullmatch(r"[0-9a-f]+", found) else None
        return None
