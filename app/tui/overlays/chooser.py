"""A list to filter and choose from: definitions, an outline, history, repos, themes or commands."""

import re
from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content

from codexlens.app.text import printable
from codexlens.app.tui.messages import OfferChoices
from codexlens.app.tui.overlays.base import Overlay
from codexlens.app.tui.state import ListPosition, MenuChoice
from codexlens.app.tui.widgets.fitting import cut_end, cut_middle, plain, spread
from codexlens.app.tui.widgets.line_input import LineInput
from codexlens.app.tui.widgets.rows import RowClicked, SelectList

MAX_ROWS = 24


class ChoiceMatch(NamedTuple):
    """A choice that passes the filter: how well, and the parts of its label that match."""

    rank: tuple[int, int]
    choice: MenuChoice
    marks: Sequence[tuple[int, int]] = ()
    lead: str = ""
    """What stands before the label: its indentation, or its parent once a filter has broken up the tree."""


def filter_choices(choices: Sequence[MenuChoice], typed: str) -> list[ChoiceMatch]:
    """The choices that hold what was typed, best first: in the label, scattered in it, or in the detail."""
    typed = typed.strip()
    if not typed:
        return [ChoiceMatch((0, 0), choice, lead="  " * len(choice.parents)) for choice in choices]
    whole = re.compile(re.escape(typed), re.IGNORECASE)
    scattered = re.compile(
        "".join(f"[^{letter}]*+({letter})" for letter in map(re.escape, typed)), re.IGNORECASE
    )
    fits = []
    for choice in choices:
        name, lead = choice.label, f"{choice.parents[-1]} › " if choice.parents else ""
        if found := whole.search(name):
            fits.append(ChoiceMatch((1 if found.start() else 0, len(name)), choice, [found.span()], lead))
        elif whole.search(choice.detail):
            fits.append(ChoiceMatch((3, 0), choice, (), lead))
        elif found := scattered.match(name):
            letters = [found.span(group + 1) for group in range(len(typed))]
            fits.append(ChoiceMatch((2, len(name)), choice, letters, lead))
    return sorted(fits, key=lambda fit: fit.rank)


class ChoiceList(SelectList[ChoiceMatch]):
    _label_width = 0

    def measure(self) -> None:
        self._label_width = min(
            max((cell_len(fit.lead + fit.choice.label) for fit in self.items), default=0), self.width // 2
        )

    def on_resize(self) -> None:
        self.fill(self.items, ListPosition(self.selected, self.selected - self.size.height // 2))

    def draw(self, index: int, width: int) -> list[Text]:
        (_, choice, marks, lead), palette = self.items[index], self.palette
        label = plain(choice.label, palette[choice.role])
        for start, end in marks:
            label.stylize(palette["match"], start, end)
        label = Text.assemble(plain(lead, palette["muted"]), label)
        label = cut_end(cut_middle(label, self._label_width), self._label_width, pad=True)
        line = Text.assemble(label, "  ", plain(choice.detail, palette["muted"]))
        return [spread(line, plain(f"  {choice.tag} ", palette["faint"]), width)]


class Chooser(Overlay):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)", id="down", priority=True),
        Binding("up", "move(-1)", id="up", priority=True),
        Binding("pagedown", "move_page(1)", id="page_down", priority=True),
        Binding("pageup", "move_page(-1)", id="page_up", priority=True),
        Binding("enter", "choose", priority=True),
    ]

    def __init__(self, offer: OfferChoices) -> None:
        super().__init__()
        self.heading = offer.title
        self.filter = LineInput(placeholder="Type to filter")
        self.choices = ChoiceList()
        self.choices.empty_message = "Nothing matches." if offer.choices else offer.empty_message
        self.choices.items, self.choices.selected = filter_choices(offer.choices, ""), offer.selected
        self._all = offer.choices
        self._typed = ""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as dialog:
            dialog.border_title = Content(printable(self.heading))
            dialog.border_subtitle = "Enter choose · Esc close"
            dialog.styles.height = min(max(len(self._all), 3), MAX_ROWS) + 4
            yield self.filter
            yield self.choices

    def on_input_changed(self) -> None:
        self._apply_filter()

    def on_row_clicked(self, click: RowClicked) -> None:
        self.choices.select(click.index)
        self.action_choose()

    def action_move(self, rows: int) -> None:
        self._apply_filter()
        self.choices.select(self.choices.selected + rows)

    def action_move_page(self, pages: int) -> None:
        self.action_move(pages * self.choices.page_size)

    def action_choose(self) -> None:
        self._apply_filter()
        if self.is_active and (fit := self.choices.current):
            self.action_close()
            fit.choice.run()

    def _apply_filter(self) -> None:
        """Keys can outrun the Input's messages, so each action calls this first."""
        if self.filter.value != self._typed:
            self._typed = self.filter.value
            self.choices.fill(filter_choices(self._all, self._typed), ListPosition(0, 0))
