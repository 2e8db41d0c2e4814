"""Driving the explorer as a user would, and reading its screen."""

import asyncio
from collections.abc import Callable

from textual import events
from textual.keys import _character_to_key
from textual.pilot import Pilot

from codexlens.app.tui.app import ExplorerApp
from codexlens.app.tui.overlays.base import Overlay
from codexlens.app.tui.overlays.dialogs import Confirm

PATIENCE_SECONDS = 60


class User:
    def __init__(self, pilot: Pilot) -> None:
        self.pilot = pilot
        self.app: ExplorerApp = pilot.app
        self.explorer = self.app.explorer
        self.preview = self.explorer.previewer.pane

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                await asyncio.sleep(0.005)

    async def settle(self) -> None:
        """Wait until every key has had its effect, and the screen shows it."""
        idle_turns = 0
        while idle_turns < 2:  # A message that bubbles up may take a second turn to start any work.
            await self.until(self._is_idle)
            await self.pilot.pause(0)
            idle_turns = idle_turns + 1 if self._is_idle() else 0

    def send(self, *keys: str) -> None:
        """Send keys in one burst, faster than anything can answer."""
        for key in keys:
            name = _character_to_key(key) if len(key) == 1 else key
            self.app.post_message(events.Key(name, key if len(key) == 1 else None))

    async def press(self, *keys: str) -> None:
        self.send(*keys)
        await self.settle()

    async def paste(self, text: str) -> None:
        self.app.post_message(events.Paste(text))
        await self.settle()

    async def search(self, query: str) -> None:
        await self.press("ctrl+u", *query)

    async def read(self, location: str) -> None:
        """Put the preview's cursor on `path:line`."""
        await self.search(location)
        await self.press("tab")
        assert (self.explorer.panes.reading, self.here) == (True, location)

    @property
    def here(self) -> str | None:
        place = self.explorer.previewer.location
        return place and f"{place.path}:{place.line}"

    @property
    def lines(self) -> list[str]:
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self) -> str:
        return "\n".join(self.lines)

    @property
    def messages(self) -> str:
        toasts = (notification.message for notification in self.app._notifications)
        return "\n".join([self.explorer.status.line.flashed, *toasts])

    @property
    def choices(self) -> list[str]:
        return [fit.choice.label for fit in self.app.screen.choices.items]

    @property
    def titles(self) -> list[str]:
        return [row.title for row in self.explorer.results.lists["pages"].items]

    def paths(self, pane: str = "pages") -> list[str]:
        return [row.location.path for row in self.explorer.results.lists[pane].items]

    def place_of(self, text: str) -> tuple[int, int]:
        """The last place where the screen shows `text`."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        return line.rindex(text), y

    async def click(self, text: str, times: int = 1) -> None:
        await self.pilot.click(offset=self.place_of(text), times=times)
        await self.settle()

    def _is_idle(self) -> bool:
        if self.app._exit:
            return True
        screen = self.app.screen
        if isinstance(screen, Overlay) and not screen.ready:
            return False
        asking = isinstance(screen, Confirm)
        return not self.app.typed_ahead and (asking or not self.explorer.busy)
