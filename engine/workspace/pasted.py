"""Sharing out a pasted text's frames and messages among the repositories of a workspace."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from codexlens.engine.api.answers import Answer, PageHit, SymbolHit
from codexlens.engine.api.frames import LOCATION_SOURCE, MESSAGE_SOURCE, Frame


class Pasted(NamedTuple):
    """The frames and the leading results of the whole workspace, and each member's answer without its own."""

    frames: tuple[Frame, ...]
    leading: tuple[PageHit, ...]
    others: dict[str, Answer]


def merge_pasted(answers: Mapping[str, Answer]) -> Pasted:
    """Every member has read the same frames. Each frame goes to the members whose files fit it best."""
    readings = [
        [replace(frame, repo=alias if frame.location else None) for frame in answer.frames]
        for alias, answer in answers.items()
        if answer.frames
    ]
    frames = tuple(max(versions, key=_fit) for versions in zip(*readings, strict=True))
    located: list[tuple[Frame, PageHit]] = []
    emitting: list[PageHit] = []
    for alias, answer in answers.items():
        for hit in filter(_leads, answer.pages):
            if hit.frame is None:
                emitting.append(replace(hit, repo=alias))
            elif _fit(answer.frames[hit.frame]) == _fit(frames[hit.frame]):
                located.append((frames[hit.frame], replace(hit, repo=alias)))
    located.sort(key=lambda pair: (pair[0].is_library, pair[0].depth))
    emitting.sort(key=lambda hit: -hit.score)
    others = {
        alias: replace(answer, results=tuple(hit for hit in answer.results if not _leads(hit)))
        for alias, answer in answers.items()
    }
    return Pasted(frames, (*(hit for _, hit in located), *emitting), others)


def _fit(frame: Frame) -> tuple[bool, bool, float]:
    """One member's library may be another member's own code."""
    return bool(frame.location) and not frame.is_library, bool(frame.location), frame.certainty


def _leads(hit: PageHit | SymbolHit) -> bool:
    return hit.sources in ((LOCATION_SOURCE,), (MESSAGE_SOURCE,))
