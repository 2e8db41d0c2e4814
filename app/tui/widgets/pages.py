"""The Pages pane: files at their best line."""

from rich.cells import cell_len
from rich.text import Text

from codexlens.app.tui.outline import kind_role
from codexlens.app.tui.state import ListRow
from codexlens.app.tui.widgets.fitting import (
    around_match,
    cut_end,
    cut_parts,
    marked,
    marked_path,
    plain,
    spread,
)
from codexlens.app.tui.widgets.rows import RowList

MAX_GROUP_WIDTH = 14
MIN_DETAIL_WIDTH = 20
TAG_ROLES = {
    "definition": "keyword",
    "call": "function",
    "import": "string",
    "test": "string",
    "frame": "function",
    "moved": "warning",
    "added": "success",
    "modified": "warning",
    "deleted": "error",
}
TREE_SIGNS = {"open": "▾", "closed": "▸", "leaf": " "}


class PageList(RowList):
    _group_width = 0
    _path_column = 0

    def measure(self) -> None:
        # A second line is needed in a thin pane, and welcome in a high one if there are names to show.
        thin, high = self.width < 70, self.size.height >= 10 and not self.screen.has_class("-narrow")
        if self.section.brief or self.section.titled:
            two_lines = thin and high and self.section.summarised
        else:
            two_lines = thin or (high and self.width < 120 and any(row.title for row in self.items))
        self.row_height = 2 if two_lines else 1
        groups = max((cell_len(row.group) for row in self.items), default=0)
        self._group_width = min(groups, MAX_GROUP_WIDTH) + 2 if groups else 0
        self._path_column = max(map(_heading_width, self.items), default=0)

    def draw(self, index: int, width: int) -> list[Text]:
        row, palette = self.items[index], self.palette
        tag_role = "warning" if row.tag.endswith("guess") else TAG_ROLES.get(row.tag, "faint")
        tag = plain(f" {row.tag} " if row.tag else " ", palette[tag_role])
        room = width - self._group_width
        if self.section.titled:
            return self._draw_titled(row, tag, width)
        if self.row_height == 2:
            name = f" › {row.title}" if row.title and not row.search else ""
            title = marked(name, self.highlights, palette, "function")
            heading_room = room - tag.cell_len
            least = cell_len("…/" + "/".join(_path(row).split("/")[-2:]) + _line(row))
            heading = self._heading(row, min(heading_room, max(heading_room - title.cell_len, least))) + title
            snippet = around_match(row.detail, row.highlights or self.highlights, palette, room - 3)
            return [
                self._group(index) + spread(heading, tag, room),
                Text.assemble(" " * (self._group_width + 2), snippet),
            ]
        column = min(self._path_column, room * 9 // 20)
        if self.section.brief:  # Here the path matters more than what follows it.
            column = min(max(column, _heading_width(row)), room - tag.cell_len)
        line = cut_end(self._heading(row, column), column, pad=True)
        if (rest := room - column - 2 - tag.cell_len) >= MIN_DETAIL_WIDTH:
            if self.section.names_rows and row.title:
                title = cut_parts(plain(row.title, palette["function"]), rest // 2, ".")
                line, rest = Text.assemble(line, "  ", title), rest - title.cell_len - 2
            line = Text.assemble(
                line, "  ", around_match(row.detail, row.highlights or self.highlights, palette, rest)
            )
        return [self._group(index) + spread(line, tag, room)]

    def _draw_titled(self, row: ListRow, tag: Text, width: int) -> list[Text]:
        """A commit or a node of a tree: its title, and its detail after it or underneath."""
        palette = self.palette
        title = marked(
            row.title, self.highlights, palette, kind_role(row.symbol.kind) if row.symbol else "plain"
        )
        detail = marked(row.detail, self.highlights, palette, "muted")
        if self.row_height == 2:
            return [spread(title, tag, width), Text.assemble("  ", cut_end(detail, width - 3))]
        lead = f"{'  ' * (len(row.tree.path) - 1)}{TREE_SIGNS[row.tree.state]} " if row.tree else ""
        room = width - len(lead) - tag.cell_len
        detail_room = max(room * 2 // 5, room - title.cell_len) - 2
        detail = cut_parts(detail, detail_room, "/") if row.tree else cut_end(detail, room * 2 // 5, pad=True)
        if row.tree:
            title = cut_parts(title, room - detail.cell_len - 1, "/" if "/" in row.title else ".")
        return [
            spread(Text.assemble((lead, palette["faint"]), title), Text.assemble(" ", detail, tag), width)
        ]

    def _heading(self, row: ListRow, width: int) -> Text:
        if row.search:
            return plain(row.title, self.palette["string"])
        line = _line(row)
        path = marked_path(_path(row), self.highlights, self.palette, width - len(line), "strong")
        return path.append(line, self.palette["faint"])

    def _group(self, index: int) -> Text:
        """The row's repo; or in a brief list, the name of the run of rows that it starts."""
        if not self._group_width:
            return Text()
        group = self.items[index].group
        if self.section.brief and index and self.items[index - 1].group == group:
            group = ""
        label = cut_end(plain(group, self.palette["keyword"]), self._group_width - 2, pad=True)
        return Text.assemble(label, "  ")


def _heading_width(row: ListRow) -> int:
    return cell_len(row.title if row.search else _path(row) + _line(row))


def _path(row: ListRow) -> str:
    return f"{row.location.path or '.'}/" if row.shows == "folder" else row.location.path


def _line(row: ListRow) -> str:
    return f":{row.location.line}" if row.location.line > 1 else ""
