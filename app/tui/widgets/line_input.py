"""A line of text whose keys take effect in the order in which they were typed."""

from dataclasses import replace
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widgets import Input

from codexlens.app.text import printable
from codexlens.engine.api.limits import MAX_QUERY_CHARS


class LineInput(Input):
    """Textual runs an Input's bindings only after the key has bubbled up, by when later letters are in.

    Here the app calls `type_text` itself and the bindings have priority, so neither overtakes the other.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        replace(binding, priority=True) for binding in Binding.make_bindings(Input.BINDINGS)
    ]
    virtual_size = Reactive(Size(0, 0), layout=False)

    def __init__(self, placeholder: str) -> None:
        super().__init__(placeholder=placeholder, select_on_focus=False)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return printable(value[:MAX_QUERY_CHARS])

    def type_text(self, text: str) -> None:
        self.replace(text, *self.selection)

    def set_text(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
