"""Numbered lines of source that fit some room, and say exactly what they leave out."""

from collections.abc import Sequence
from dataclasses import dataclass

from codexlens.app.mcp.replies import notes
from codexlens.engine.api.answers import Symbol, between_columns

_LINES_DOWN_FOR_EACH_UP = 3
_LEAD_CHARS = 40


@dataclass(frozen=True)
class Extent:
    """Some lines of a file. Where code shares them, columns bound it; 0 means the line's own start or end."""

    first: int
    last: int
    start_column: int = 0
    end_column: int = 0

    @classmethod
    def of(cls, symbol: Symbol) -> "Extent":
        return cls(symbol.start_line, symbol.end_line, symbol.start_column, symbol.end_column)

    def __str__(self) -> str:
        start, end = (f":{column}" if column else "" for column in (self.start_column, self.end_column))
        return f"{self.first}{start}-{self.last}{end}"


@dataclass(frozen=True)
class Passage:
    """The part of some lines that is shown, and the parts before and after it that are not."""

    shown: Extent
    lines: Sequence[str]
    left_out: tuple[Extent, ...]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def rest(self, path: str) -> list[str]:
        """The targets for get_symbol that give what is left out."""
        return [f"{path}:{extent}" for extent in self.left_out]

    def numbered(self, path: str) -> list[str]:
        lines = [f"{number}: {line}".rstrip(" ") for number, line in enumerate(self.lines, self.shown.first)]
        rest = " and ".join(self.rest(path))
        return lines + notes(rest and f"Cut. get_symbol gives the rest: {rest}")


def passage(lines: Sequence[str], wanted: Extent, room: int, line: int = 0, column: int = 0) -> Passage:
    """Grow from `line`, or from the start, by whole lines. Only a line that is too long by itself is cut."""
    last = max(min(wanted.last, len(lines)), 1)
    first = min(wanted.first, last)
    own = between_columns(lines[first - 1 : last], wanted.start_column, wanted.end_column) or [""]
    centre = min(max(line, first), last)
    start = end = centre
    left = room - len(own[centre - first])
    while start > first or end < last:
        is_behind = (centre - start) * _LINES_DOWN_FOR_EACH_UP < end - centre
        upwards = start > first and (end == last or is_behind)
        left -= len(own[(start - 1 if upwards else end + 1) - first]) + 1
        if left < 0:
            break
        start, end = (start - 1, end) if upwards else (start, end + 1)

    shown = own[start - first : end - first + 1]
    start_column = wanted.start_column if start == first else 0
    end_column = wanted.end_column if end == last else 0
    before = [Extent(first, start - 1, wanted.start_column)] if start > first else []
    after = [Extent(end + 1, last, 0, wanted.end_column)] if end < last else []
    if len(shown[0]) > room:
        line_start = max(start_column, 1)
        skipped = min(max(column - line_start - _LEAD_CHARS, 0), len(shown[0]) - room)
        if skipped:
            start_column = line_start + skipped
            before = [Extent(first, start, wanted.start_column, start_column - 1)]
        if skipped + room < len(shown[0]):
            end_column = line_start + skipped + room - 1
            after = [Extent(end, last, end_column + 1, wanted.end_column)]
        shown = [shown[0][skipped : skipped + room]]
    return Passage(Extent(start, end, start_column, end_column), shown, (*before, *after))
