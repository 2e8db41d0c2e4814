"""The Pages and Symbols lists as one list of results, with one selection and the user's marks."""

from dataclasses import replace

from codexlens.app.tui.marks import Marks
from codexlens.app.tui.state import ListContent, ListName, ListPosition, ListRow, ListSelection
from codexlens.app.tui.widgets.pages import PageList
from codexlens.app.tui.widgets.rows import RowList
from codexlens.app.tui.widgets.symbols import SymbolTable

TOP = ListPosition(0, 0)


class ListPair:
    def __init__(self) -> None:
        self.content = ListContent()
        self.marks = Marks()
        self.lists: dict[ListName, RowList] = {
            "pages": PageList(self.content.pages, self.marks),
            "symbols": SymbolTable(self.content.symbols, self.marks),
        }
        self.active: ListName = "pages"
        self.touched = False
        """The user has moved the selection since the list was filled."""

    @property
    def active_list(self) -> RowList:
        return self.lists[self.active]

    @property
    def current(self) -> ListRow | None:
        return self.active_list.current

    @property
    def rows(self) -> list[ListRow]:
        """Both lists, in the answer's order."""
        return [row for name in self._order for row in self.lists[name].items]

    @property
    def selection(self) -> ListSelection:
        return ListSelection(self.active, self.lists["pages"].position, self.lists["symbols"].position)

    @property
    def _order(self) -> tuple[ListName, ListName]:
        return ("pages", "symbols") if self.content.lead == "pages" else ("symbols", "pages")

    def show(self, content: ListContent, selection: ListSelection | None = None) -> None:
        """Fill the lists. Without a `selection`, the best result is selected."""
        self.content, self.touched = content, selection is not None
        selection = selection or ListSelection(content.lead, ListPosition(content.selected, 0), TOP)
        self.lists["pages"].show(content.pages, content.highlights, selection.pages)
        self.lists["symbols"].show(content.symbols, content.highlights, selection.symbols)
        self._activate(selection.active if self.lists[selection.active].items else content.lead)

    def refresh(self, content: ListContent) -> None:
        """Fill the lists with a newer answer to the same request, keeping what is selected."""
        pages = _same_row(self.lists["pages"], content.pages.rows)
        symbols = _same_row(self.lists["symbols"], content.symbols.rows)
        touched = self.touched
        self.show(content, ListSelection(self.active, pages, symbols) if self.current else None)
        self.touched = touched

    def select(self, name: ListName, index: int | None = None) -> None:
        self.touched = True
        self._activate(name)
        if index is not None:
            self.active_list.select(index)

    def move(self, rows: int) -> None:
        """Move the selection. A single step off the end of one list leads on to the other."""
        first, second = self._order
        index = self.active_list.selected + rows
        if rows == 1 and self.active == first and index == len(self.active_list.items):
            if self.lists[second].items:
                self.select(second, 0)
        elif rows == -1 and self.active == second and index < 0 and self.lists[first].items:
            self.select(first, len(self.lists[first].items) - 1)
        else:
            self.select(self.active, index)

    def repaint(self) -> None:
        for rows in self.lists.values():
            rows.refresh()

    def _activate(self, name: ListName) -> None:
        self.active = name
        for rows in self.lists.values():
            if rows.active != (rows is self.active_list):
                rows.active = rows is self.active_list
                rows.set_class(rows.active, "-active")
                rows.refresh()


def _identity(row: ListRow) -> object:
    """What stays the same about a row when its line moves."""
    if row.tree:
        return row.tree.path
    return (
        replace(row.location, line=1, column=None),
        row.group,
        row.search,
        row.symbol and row.symbol.symbol_id,
    )


def _same_row(old: RowList, rows: tuple[ListRow, ...]) -> ListPosition:
    """Where the selected row is among `rows`, scrolled so that it stays on its line of the screen."""
    before, selected = old.position, old.current
    same = [index for index, row in enumerate(rows) if selected and _identity(row) == _identity(selected)]
    if selected is None or not same:
        return before
    index = min(same, key=lambda index: abs(rows[index].location.line - selected.location.line))
    return ListPosition(index, before.top and max(0, before.top + (index - before.selected) * old.row_height))
