"""Opening a text's frames in the project, and listing those of its own code from the inside out."""

from dataclasses import replace
from typing import NamedTuple

from codexlens.engine.api.answers import PageHit
from codexlens.engine.api.frames import LOCATION_SOURCE, Frame
from codexlens.engine.api.results import Location
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.pasted.matching import FrameMatcher, Match, Matches
from codexlens.engine.search.present.groups import first_of_each
from codexlens.engine.search.present.hits import line_hit
from codexlens.engine.search.query.request import Request


class Locations(NamedTuple):
    """All frames in the text's order, and a row for each place in the project's own code."""

    frames: tuple[Frame, ...]
    hits: list[PageHit]


def locate_frames(snapshot: Snapshot, request: Request, written: list[Frame]) -> Locations:
    matcher = FrameMatcher(snapshot)
    matched = [matcher.match(frame) for frame in written]
    frames = tuple(_opened(snapshot, frame, matches) for frame, matches in zip(written, matched, strict=True))
    # A library's file that the project holds a copy of comes after the project's own.
    order = sorted(range(len(frames)), key=lambda at: (frames[at].is_library, frames[at].depth))
    allowed = [(at, match) for at in order for match in matched[at].best if request.allows(match.file)]
    distinct = first_of_each(allowed, key=lambda pair: (pair[1].file.id, pair[1].anchor.line))
    hits = [_hit(snapshot, frames[at], at, match) for at, match in distinct[: request.fetched(request.limit)]]
    return Locations(frames, hits)


def _opened(snapshot: Snapshot, frame: Frame, matches: Matches) -> Frame:
    if not matches.best:
        return replace(frame, is_library=matches.is_library)
    match = matches.best[0]
    return replace(
        frame,
        location=Location(snapshot.root, match.file.path, match.anchor.line, _column(frame, match)),
        is_library=matches.is_library,
        match=match.anchor.match,
        certainty=match.certainty,
        note=match.anchor.note,
    )


def _hit(snapshot: Snapshot, frame: Frame, at: int, match: Match) -> PageHit:
    line = None if match.anchor.match == "file" else match.anchor.line
    hit = line_hit(snapshot, match.file, line, _column(frame, match), match.certainty, LOCATION_SOURCE)
    if frame.end_line and match.anchor.match == "line" and frame.end_line >= hit.line:
        hit = replace(hit, start_line=hit.line, end_line=min(frame.end_line, len(snapshot.lines(match.file))))
    return replace(hit, frame=at, note=match.anchor.note)


def _column(frame: Frame, match: Match) -> int | None:
    return frame.column if match.anchor.match in ("line", "source") else None
