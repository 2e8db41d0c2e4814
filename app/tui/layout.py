"""How many rows each list gets. It depends on what the lists hold and on the focus; code gets the rest."""

from typing import NamedTuple

from codexlens.app.tui.state import ListName

MEDIUM_WIDTH = 100
WIDE_WIDTH = 160
TALL_HEIGHT = 22
IDLE_LINES = 2
"""What a list keeps while the keys are elsewhere: two pages, or the headings and one symbol."""


class ListHeights(NamedTuple):
    """Rows of the terminal, with the frame. A hidden list has none."""

    pages: int
    symbols: int


def stacked_heights(needs: ListHeights, room: int, active: ListName, frame: int) -> ListHeights:
    """Divide `room` between two lists. The active one comes first, and the other keeps two fifths."""
    active_need, other_need = needs if active == "pages" else reversed(needs)
    other = min(other_need, max(frame + IDLE_LINES, room * 2 // 5, room - active_need))
    first = max(0, min(active_need, room - other))
    return ListHeights(first, other) if active == "pages" else ListHeights(other, first)


def docked_symbols_height(needs: ListHeights, room: int, active: ListName | None, frame: int) -> int:
    """The height of Symbols underneath the preview. No list is `active` while the preview has the focus."""
    idle = frame + IDLE_LINES
    limits = {None: idle, "pages": room // 5, "symbols": room // 3 if needs.pages else room // 2}
    return min(needs.symbols, max(idle, limits[active]))
