"""The ways in which an attempt to bring an index up to date can end."""

from typing import NamedTuple

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.generations.generation import Generation

UNDER_WAY = "Indexing is under way, so results may be partial."
_BEHIND = "The index is behind the files."


class UpToDate(NamedTuple):
    """No text is stale. `generation` is None if the index's record of folders or commits still lags."""

    generation: Generation | None


class WriterBusy:
    """Another writer kept the lock for longer than the caller could wait."""


class TooManyChanges(NamedTuple):
    """More files have changed than the caller would wait for, so nothing was written."""

    files: int


class WriteFailed(NamedTuple):
    """The disk is full, say, or the workers cannot start."""

    error: CodexlensError


Outcome = UpToDate | WriterBusy | TooManyChanges | WriteFailed


def stale_warning(outcome: Outcome) -> str | None:
    """What an answer has to say after this outcome."""
    match outcome:
        case UpToDate():
            return None
        case WriterBusy():
            return UNDER_WAY
        case TooManyChanges(files):
            return f"{_BEHIND} {files} files have to be indexed: run 'codexlens reindex'."
        case WriteFailed(error):
            return f"{_BEHIND} {error}"
