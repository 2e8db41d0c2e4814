"""A line to type in, in place of the footer, as in a pager."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Static

from codexlens.app.tui.messages import AskForText
from codexlens.app.tui.overlays.base import Overlay
from codexlens.app.tui.widgets.line_input import LineInput


class Prompt(Overlay):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "accept", priority=True)]

    def __init__(self, asked: AskForText) -> None:
        super().__init__()
        self._asked = asked
        self._input = LineInput(placeholder="")

    def compose(self) -> ComposeResult:
        yield Horizontal(Static(self._asked.sign, markup=False), self._input)

    def on_input_changed(self) -> None:
        if self.is_active:
            self._asked.on_change(self._input.value)

    def action_accept(self) -> None:
        super().action_close()
        self._asked.on_accept(self._input.value)

    def action_close(self) -> None:
        super().action_close()
        self._asked.on_cancel()
