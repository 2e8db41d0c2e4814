"""The Symbols table: Name, Qualified Name, Kind, File and Line, and Repo when there are several."""

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from codexlens.app.tui.outline import kind_role, overload_parameters
from codexlens.app.tui.widgets.fitting import cut_end, cut_parts, marked, marked_path, plain
from codexlens.app.tui.widgets.rows import GUTTER, RowList

HEADINGS = ("Repo", "Name", "Qualified Name", "Kind", "File", "Line")
REPO, NAME, QUALIFIED, KIND, FILE, LINE = range(6)
MAX_REPO_WIDTH = 12
BEST_ROWS = 10


def share(needs: list[int], room: int) -> list[int]:
    """Divide `room` evenly, passing on what a column does not need."""
    widths = [0] * len(needs)
    for done, column in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
        widths[column] = max(1, min(needs[column], room // (len(needs) - done)))
        room -= widths[column]
    return [width + max(0, room) // len(needs) for width in widths]


class SymbolTable(RowList):
    HEADER = 1
    _widths: tuple[int, ...] = (0,) * len(HEADINGS)
    _gap = " "
    _parameters: Sequence[str] = ()

    def measure(self) -> None:
        self._parameters = overload_parameters([row.symbol for row in self.items if row.symbol])
        cells = [
            (row.group, each.name, each.qualified_name + parameters, each.kind, each.path, str(each.line))
            for row, parameters in zip(self.items, self._parameters, strict=True)
            if (each := row.symbol)
        ]
        needs = [max(map(cell_len, column)) for column in zip(HEADINGS, *cells, strict=True)]
        repo = min(needs[REPO], MAX_REPO_WIDTH) if any(row.group for row in self.items) else 0
        self._gap = "  " if self.width >= 90 else " "
        gaps = len(self._gap) * (5 if repo else 4) + 1
        room = self.width - GUTTER - gaps - repo - needs[KIND] - needs[LINE]
        # One long name far down should not squeeze the best rows, nor their short names all the rest.
        best = [max(map(cell_len, column)) for column in zip(HEADINGS, *cells[:BEST_ROWS], strict=True)]
        any_name = max(best[NAME], min(needs[NAME], room // 4))
        name, qualified, file = share([any_name, best[QUALIFIED], best[FILE]], room)
        self._widths = (repo, name, qualified, needs[KIND], file, needs[LINE])

    def draw_header(self, width: int) -> Text:
        return self._join([plain(heading, self.palette["faint"]) for heading in HEADINGS])

    def draw(self, index: int, width: int) -> list[Text]:
        row, palette, widths = self.items[index], self.palette, self._widths
        symbol = row.symbol
        assert symbol is not None
        cells = [
            plain(row.group, palette["keyword"]),
            marked(symbol.name, self.highlights, palette, "strong"),
            self._qualified(symbol.qualified_name, self._parameters[index]),
            plain(symbol.kind, palette[kind_role(symbol.kind)]),
            marked_path(symbol.path, self.highlights, palette, widths[FILE]),
            plain(str(symbol.line), palette["muted"]),
        ]
        return [self._join(cells)]

    def _qualified(self, name: str, parameters: str) -> Text:
        """An overload's parameters are what tells it apart, so its name gives way to them."""
        room = self._widths[QUALIFIED] - cell_len(parameters)
        shown = plain(name if not parameters or room > cell_len(name.rpartition(".")[2]) else "…")
        shown.style = self.palette["muted"]
        return Text.assemble(cut_parts(shown, max(1, room), "."), plain(parameters))

    def _join(self, cells: list[Text]) -> Text:
        cells[LINE].pad_left(self._widths[LINE] - len(cells[LINE]))
        fitted = [
            cut_end(cell, width, pad=True) for cell, width in zip(cells, self._widths, strict=True) if width
        ]
        return Text(self._gap).join(fitted)
