"""Runs git so that nothing in a repository's settings can make it start a program or use the network."""

import os
from collections.abc import Sequence
from pathlib import Path

from codexlens.engine.source.programs import find_program

_TIMEOUT_SECONDS = 30

# Options on the command line beat the repository's own config.
_SAFE_OPTIONS = ("--no-pager", "--work-tree=.", "-c", "core.fsmonitor=", "-c", "log.showSignature=false")
# With no protocol allowed, a partial clone cannot fetch what it lacks, on any version of git.
_SAFE_VARIABLES = {"GIT_ALLOW_PROTOCOL": "", "GIT_NO_LAZY_FETCH": "1", "GIT_OPTIONAL_LOCKS": "0"}


class GitFailed(Exception):
    """Git is missing or broken, refuses the repository, or did not answer."""


class GitTimedOut(GitFailed):
    """Git did not answer in time, so asking again would cost the same wait."""


def git_command(arguments: Sequence[str]) -> list[str]:
    """Return the command line for some arguments. It has to be run in the top folder of a work tree."""
    program = find_program("git")
    if program is None:
        raise GitFailed("git is not installed")
    return [program, *_SAFE_OPTIONS, *arguments]


def git_environment() -> dict[str, str]:
    """Return git's environment, less variables such as GIT_DIR that would point it at another repository."""
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("GIT_") or name.startswith("GIT_CONFIG_")
    }
    return inherited | _SAFE_VARIABLES


def run_git(top: Path, *arguments: str, stdin: bytes = b"", statuses: Sequence[int] = (0,)) -> list[str]:
    """Return the NUL-terminated records that a command prints, if it ends with one of `statuses`."""
    import subprocess

    try:
        done = subprocess.run(
            git_command(arguments),
            cwd=top,
            env=git_environment(),
            input=stdin,
            capture_output=True,
            timeout=_TIMEOUT_SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise GitTimedOut(str(error)) from error
    except OSError as error:
        raise GitFailed(str(error)) from error
    if done.returncode not in statuses:
        raise GitFailed(os.fsdecode(done.stderr))
    return os.fsdecode(done.stdout).split("\0")[:-1]
