"""Help, and a yes-or-no question."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widgets import Static

from codexlens.app.text import printable
from codexlens.app.tui.actions import GROUPS
from codexlens.app.tui.keymap import Keymap
from codexlens.app.tui.messages import AskYesOrNo
from codexlens.app.tui.overlays.base import Overlay

QUERY_HELP = (
    ('"literal text"', "Only where this text occurs"),
    ("lang:python", "Only this language. Right accepts the completion"),
    ("file:src/*.ts", "Only paths with this substring or glob"),
    ("kind:class", "Only this symbol kind, or this role: test, config, doc"),
    ("repo:api", "Only this repo of the workspace"),
    ("changed:", "Only the files that this branch has changed"),
    ("-kind:test", "A minus negates a filter or quoted text"),
)


class HelpScreen(Overlay):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1,q,question_mark", "close")]

    def __init__(self, keymap: Keymap) -> None:
        super().__init__()
        self._keymap = keymap

    def compose(self) -> ComposeResult:
        sections = {
            title: [(self._keymap.spelt(action.id), action.help) for action in actions]
            for title, actions in GROUPS.items()
        }
        lines = [Content.styled("Letters work in the preview; in the query bar they are typed.", "dim")]
        for title, entries in {**sections, "Queries": list(QUERY_HELP)}.items():
            lines += [Content(), Content.styled(title, "bold")]
            lines += [Content.assemble((f"  {keys:<17} ", "$text-primary"), text) for keys, text in entries]
        with VerticalScroll(id="dialog") as dialog:
            dialog.border_title = "Help"
            dialog.border_subtitle = "↑↓ scroll · Esc close"
            yield Static(Content("\n").join(lines))


class Confirm(Overlay):
    """Only `y` agrees, so that an Enter meant for the query cannot."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y,Y", "agree", priority=True),
        Binding("n,N,enter", "close", priority=True),
    ]

    def __init__(self, asked: AskYesOrNo) -> None:
        super().__init__()
        self._asked = asked

    def compose(self) -> ComposeResult:
        headline, _, reason = self._asked.question.rpartition("\n")
        keys = Content.from_markup(
            "[b $text-primary @click=screen.agree]y[/] Yes    [b $text-primary]n[/] No"
        )
        with Vertical(id="dialog"):
            yield Static(Content.assemble((printable(headline), "bold"), "\n", reason, "\n\n", keys))

    def action_agree(self) -> None:
        super().action_close()
        self._asked.agree()

    def action_close(self) -> None:
        super().action_close()
        self._asked.refuse()
