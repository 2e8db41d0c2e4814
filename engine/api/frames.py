"""The places that a pasted text names: a trace's frames, a compiler's diagnostics, paths and links."""

from dataclasses import dataclass
from typing import Literal

from codexlens.engine.api.results import Location

LOCATION_SOURCE = "location"
MESSAGE_SOURCE = "message"
"""The `sources` of a result that the text itself points at: a place that it names, or a message's origin."""

FrameMatch = Literal["line", "source", "function", "file", "none"]
"""What led to a frame's location.

"line" is the line as written. Where the code has moved, "source" is the line that the trace quotes and
"function" is the function that it names. "file" is the top of a file, for want of a line that fits.
"""


@dataclass(frozen=True, kw_only=True)
class Frame:
    """One place in a pasted text. The fields before `depth` are as written there."""

    text: str
    """The line as it was pasted, without colours."""
    path: str
    line: int | None = None
    end_line: int | None = None
    column: int | None = None
    function: str | None = None
    source: str | None = None
    """The line of source that the text quotes."""
    package: str | None = None
    """The package or namespace, where the path has no folders."""
    linked_repository: str | None = None
    depth: int = 0
    """Its place among the text's frames, counting from the innermost one of the root cause."""
    location: Location | None = None
    """Where it opens. A library's frame has that library's root, for `document(path, library=root)`."""
    is_library: bool = False
    match: FrameMatch = "none"
    certainty: float = 0.0
    """How well the path, the function and the source agree with the file, from 0 to 1."""
    note: str | None = None
    """A sentence for the user, if the location is not as written or is a guess."""
    repo: str | None = None
    """The workspace alias of the repository that opens it."""
