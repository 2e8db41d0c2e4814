"""Reads git's output as it comes, and kills git when the caller cancels or stops reading."""

import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TypeVar

from codexlens.engine.api.errors import CodexlensError, check_cancel
from codexlens.engine.source.git_process import GitFailed, git_command, git_environment

T = TypeVar("T")

_CANCEL_CHECK_SECONDS = 0.02
# These undo the settings that would change what the parsers get.
_PLAIN_OUTPUT = (
    *("-c", "core.quotePath=true", "-c", "log.follow=false", "-c", "diff.suppressBlankEmpty=false"),
    *("-c", f"diff.orderFile={os.devnull}", "--literal-pathspecs"),
)


class GitError(CodexlensError):
    """Git ended with an error."""


def git_stream(
    folder: Path,
    arguments: Sequence[str],
    parse: Callable[[IO[bytes]], Iterable[T]],
    cancel: threading.Event | None,
    stdin: bytes = b"",
    statuses: Sequence[int] = (0,),
) -> Generator[T, None, None]:
    """Run git in `folder`, and yield what `parse` makes of its output. Closing the generator kills git."""
    check_cancel(cancel)
    with _running(folder, arguments, stdin) as (process, errors):
        assert process.stdout is not None
        finished = threading.Event()
        if cancel is not None:
            threading.Thread(target=_kill_on_cancel, args=(process, cancel, finished), daemon=True).start()
        try:
            for item in parse(process.stdout):
                check_cancel(cancel)
                yield item
            status = process.wait()
        finally:
            finished.set()
            process.kill()
        check_cancel(cancel)
        if status not in statuses:
            errors.seek(0)
            raise _explained(os.fsdecode(errors.read()), status)


@contextmanager
def _running(
    folder: Path, arguments: Sequence[str], stdin: bytes
) -> Iterator[tuple[subprocess.Popen[bytes], IO[bytes]]]:
    """Start git with files for its input and its errors, since it could block on a second pipe."""
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as errors:
        request.write(stdin)
        request.seek(0)
        try:
            process = subprocess.Popen(
                git_command([*_PLAIN_OUTPUT, *arguments]),
                cwd=folder,
                env=git_environment() | {"LC_ALL": "C"},
                stdin=request,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        except (GitFailed, OSError) as error:
            raise CodexlensError("no_git", f"History needs git, which cannot be run: {error}.") from error
        with process:
            yield process, errors


def _kill_on_cancel(
    process: subprocess.Popen[bytes], cancel: threading.Event, finished: threading.Event
) -> None:
    while not finished.wait(_CANCEL_CHECK_SECONDS):
        if cancel.is_set():
            process.kill()


def _explained(errors: str, status: int) -> CodexlensError:
    if any(sign in errors for sign in ("promisor remote", "lazy fetching", "not allowed")):
        message = (
            "This partial clone lacks old contents that the answer needs, and codexlens fetches nothing."
        )
        return CodexlensError("partial_clone", f"{message} The same command in git would fetch them.")
    said = " ".join(errors.replace("fatal: ", "").split())
    return GitError("git_failed", f"Git failed: {said or f'it ended with status {status}'}")
