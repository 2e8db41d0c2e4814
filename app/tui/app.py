"""The Textual app: themes, the keymap, and type-ahead."""

import asyncio
import signal
import sys
from collections import deque
from pathlib import Path

from textual import events
from textual.app import App

from codexlens import styles
from codexlens.app.tui.actions import Action
from codexlens.app.tui.explorer import Explorer
from codexlens.app.tui.lists.start import typed_request
from codexlens.app.tui.messages import Alert
from codexlens.app.tui.overlays.base import Overlay, Settled
from codexlens.app.tui.widgets.line_input import LineInput
from codexlens.engine import Lens
from codexlens.styles.themes import DARK, LIGHT

Typed = events.Key | events.Paste


class ExplorerApp(App[list[str]], inherit_bindings=False):
    """Its return value is the `path:line` of each pick, or None.

    Keys take effect strictly in turn. One that acts on results waits for those of the whole query, and
    later ones wait behind it, so a burst of keys does what the same keys would do slowly.
    """

    TITLE = "codexlens"
    CSS_PATH = Path(styles.__file__).with_name("explorer.tcss")
    ALLOW_SELECT = False
    ENABLE_COMMAND_PALETTE = False  # The explorer's own shows keys, and takes type-ahead.

    def __init__(
        self,
        lens: Lens,
        *,
        query: str = "",
        mode: str = "auto",
        pick: bool = False,
        allow_broad: bool = False,
    ) -> None:
        super().__init__()
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._wanted_theme = lens.config.theme or DARK.name
        self.theme = self._wanted_theme if self._wanted_theme in self.available_themes else DARK.name
        self.animation_level = "none"
        self._started = False
        self.typed_ahead: deque[Typed] = deque()
        self.explorer = Explorer(self, lens, typed_request(query, mode), pick=pick, allow_broad=allow_broad)

    def get_default_screen(self) -> Explorer:
        return self.explorer

    def on_load(self) -> None:
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP):  # Leaving this way restores the terminal.
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)

    def on_ready(self) -> None:
        self.set_keymap(self.explorer.keymap.remapped)
        self.explorer.start()
        self._started = True
        self.post_message(Settled())
        if self._wanted_theme not in self.available_themes:
            valid = ", ".join(sorted(self.available_themes))
            self.explorer.receive(Alert(f"Unknown theme: {self._wanted_theme}. Valid values: {valid}."))

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, Typed) or event.is_forwarded:
            await super().on_event(event)
        elif (action := self._action_of(event)) and action.id in ("quit", "suspend") and not _text_of(event):
            self.explorer.perform(action.id)  # These wait for nothing, and work under an overlay too.
        elif action and action.id == "escape" and self.screen is self.explorer and self.explorer.is_stuck:
            self.typed_ahead.clear()
            self.explorer.give_up()
        else:
            self.typed_ahead.append(event)
            await self.on_settled()

    async def on_settled(self) -> None:
        while self.typed_ahead and not self._must_wait(self.typed_ahead[0]):
            event = self.typed_ahead.popleft()
            text = _text_of(event)
            self.app_focus = True  # Focus is taken away while the terminal is in the background.
            if self.screen is self.explorer and (action := self._action_of(event)):
                self.explorer.perform(action.id)
            elif self.screen is self.explorer and isinstance(event, events.Paste):
                self.explorer.navigator.paste(event.text)
            elif text is not None and isinstance(self.focused, LineInput):
                self.focused.type_text(text)
            else:
                await super().on_event(event)

    def _action_of(self, event: Typed) -> Action | None:
        if isinstance(event, events.Paste):
            return None
        focus = self.explorer.navigator.focus if self.screen is self.explorer else "list"
        actions = (self.explorer.keymap.action(key, focus) for key in event.aliases)
        return next(filter(None, actions), None)

    def _must_wait(self, event: Typed) -> bool:
        explorer = self.explorer
        if isinstance(self.screen, Overlay):
            return not self.screen.ready or explorer.previewer.loading
        if not self._started or explorer.threads.lookups.busy:
            return True
        if explorer.panes.reading and explorer.previewer.loading:
            return True
        action = self._action_of(event)
        return action is not None and action.waits and explorer.behind


def _text_of(event: Typed) -> str | None:
    if isinstance(event, events.Paste):
        return " ".join(event.text.splitlines())
    return event.character if event.is_printable else None
