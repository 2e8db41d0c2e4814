"""A definition's signature and doc, shown without leaving the place."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from codexlens.app.text import printable
from codexlens.app.tui.messages import Peek
from codexlens.app.tui.overlays.base import Overlay

MAX_SIGNATURES = 6


class PeekBox(Overlay):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("K,q", "close"),
        Binding("enter", "go", priority=True),
    ]

    def __init__(self, peek: Peek) -> None:
        super().__init__()
        self._peek = peek

    def compose(self) -> ComposeResult:
        jump = self._peek.jump
        first = jump.results[0]
        shown = jump.results[: 1 if jump.resolution == "likely" else MAX_SIGNATURES]
        signatures = dict.fromkeys(each.signature or each.name for each in shown)
        lines = [Content.styled(printable(each), "bold $text-primary") for each in signatures]
        lines.append(Content.styled(printable(f"{first.kind} · {first.path}:{first.line}"), "dim"))
        doc = next((each.doc for each in shown if each.doc), "")
        lines += [Content(printable(line)) for line in (["", *doc.splitlines()] if doc else [])]
        title = f"A guess: {jump.name}" if jump.resolution == "likely" else jump.name
        with VerticalScroll(id="dialog") as dialog:
            dialog.border_title = Content(printable(title))
            dialog.border_subtitle = "Enter go there · Esc close"
            yield Static(Content("\n").join(lines))

    def action_go(self) -> None:
        self.action_close()
        self._peek.go()
