"""The frames of a pasted trace, as a list to step through."""

from pathlib import Path

from codexlens.app.text import counted
from codexlens.app.tui.state import ListContent, ListRow
from codexlens.engine.api.answers import Answer
from codexlens.engine.api.frames import Frame
from codexlens.engine.api.results import Location


def with_frames(content: ListContent, answer: Answer) -> ListContent:
    """Put the frames first, in their pasted order, and select the innermost one of the project's own."""
    frames, hits = answer.frames, answer.pages
    others = [row for row, hit in zip(content.pages.rows, hits, strict=True) if hit.frame is None]
    sources = {hit.frame: hit.snippet for hit in hits}
    root = answer.freshness.root
    rows = (*(_row(frame, sources.get(number), root) for number, frame in enumerate(frames)), *others)
    own = next((hit.frame for hit in hits if hit.frame is not None), None)
    best_other = len(frames) if others else 0
    return content._replace(
        pages=content.pages._replace(
            title="Frames and pages" if others else "Frames", rows=rows, names_rows=True
        ),
        highlights=(),  # A trace has so many words that nearly every line would be marked.
        lead="pages",
        selected=best_other if own is None else own,
        summary=f"{counted(len(frames), 'frame')} · {content.summary}",
    )


def _row(frame: Frame, source: str | None, root: Path) -> ListRow:
    if frame.location is None:
        tag = "not found"
    elif frame.match in ("source", "function"):
        tag = "moved"
    elif frame.note:
        tag = "a guess"
    else:
        tag = "library" if frame.is_library else "frame"
    return ListRow(
        frame.location or Location(root, frame.path, frame.line or 1),
        title=frame.function or "",
        detail=source or frame.text,
        group=frame.repo or "",
        tag=tag,
        shows="source" if frame.location else "nothing",
        note=frame.note or "",
        dimmed=frame.is_library or frame.location is None,
        opens_in_preview=frame.is_library,
    )
