"""The Symbols table: Name, Qualified Name, Kind, File and Line, and Repo when there are several."""

from rich.cells import cell_len
from rich.text import Text

from codexlens.app.tui.outline import kind_role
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

    def measure(self) -> None:
        cells = [
            (row.group, each.name, each.qualified_name, each.kind, each.path, str(each.line))
            for row in self.items
            if (each := row.symbol)
        ]
        needs = [max(map(cell_len, column)) for column in zip(HEADINGS, *cells, strict=True)]
        repo = min(needs[REPO], MAX_REPO_WIDTH) if any(row.group for row in self.items) else 0
        self._gap = "  " if self.width >= 90 else " "
        gaps = len(self._gap) * (5 if repo else 4) + 1
        room = self.width - GUTTER - gaps - repo - needs[KIND] - needs[LINE]
        # One long name far down should not squeeze the best rows.
        best = [max(map(cell_len, column)) for column in zip(HEADINGS, *cells[:BEST_ROWS], strict=True)]
        name, qualified, file = share([best[NAME], best[QUALIFIED], best[FILE]], room)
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
            cut_parts(plain(symbol.qualified_name, palette["muted"]), widths[QUALIFIED], "."),
            plain(symbol.kind, palette[kind_role(symbol.kind)]),
            marked_path(symbol.path, self.highlights, palette, widths[FILE]),
            plain(str(symbol.line), palette["muted"]),
        ]
        return [self._join(cells)]

    def _join(self, cells: list[Text]) -> Text:
        cells[LINE].pad_left(self._widths[LINE] - len(cells[LINE]))
        fitted = [
            cut_end(cell, width, pad=True) for cell, width in zip(cells, self._widths, strict=True) if width
        ]
        return Text(self._gap).join(fitted)
