"""A tool's answer, as text for a model and as data for a program, and fitting both into a budget."""

import json
from bisect import bisect_left
from collections.abc import Callable, Iterable
from typing import NamedTuple

from codexlens.app.envelope import Json
from codexlens.engine.api.results import Result

_ROOM_FOR_PARTIAL = 300
"""The server may yet add that an answer is partial, and why."""


class Reply(NamedTuple):
    lines: list[str]
    data: Json
    stale_warning: str | None = None

    @property
    def size(self) -> int:
        """A host shows its model either form, so the longer one counts."""
        return max(sum(len(line) + 1 for line in self.lines), len(json.dumps(self.data, ensure_ascii=False)))


def fitted(
    render: Callable[[int], Reply], most: int, budget: int, render_part: Callable[[int], Reply] | None = None
) -> Reply:
    """`render(amount)` for the largest amount, from 1 to `most`, that stays within the budget.

    Where even one is too much, `render_part(characters)` gives as much of that one as fits.
    """
    room = max(budget - _ROOM_FOR_PARTIAL, budget // 2)
    reply = render(most)
    if reply.size > room and most > 1:
        too_much = bisect_left(range(most), True, lo=1, key=lambda amount: render(amount).size > room)
        reply = render(max(too_much - 1, 1))
    return fitted(render_part, budget, budget) if render_part and reply.size > room else reply


def notes(*sentences: str | None) -> list[str]:
    """What the server says stands in brackets, so that it is not taken for code."""
    return [f"[{sentence}]" for sentence in sentences if sentence]


def origin_json(result: Result) -> Json:
    """The root that paths start from, and a warning if what was read there may be stale."""
    freshness = result.freshness
    stale = {"partial": True, "stale_warning": freshness.stale_warning} if freshness.stale_warning else {}
    return {"root": str(freshness.root), **stale}


def under_headings(rows: Iterable[tuple[str, str]]) -> list[str]:
    """Each row's line, after its heading wherever that changes."""
    lines: list[str] = []
    previous = None
    for heading, line in rows:
        lines += [line] if heading == previous else [heading, line]
        previous = heading
    return lines
