"""The action registry, and what comes from it: keys, the footer, help, the palette and the manual."""

from pathlib import Path

import pytest

from codexlens.app.tui.actions import ACTIONS
from codexlens.app.tui.keymap import Keymap
from codexlens.engine.settings.config import load_config

MANUAL = Path(__file__).parents[2] / "docs" / "explorer.md"


@pytest.mark.parametrize("action", ACTIONS)
def test_the_manual_has_each_action_with_its_keys(action):
    rows = [line for line in MANUAL.read_text(encoding="utf-8").splitlines() if f"| `{action}` |" in line]
    assert len(rows) == 1
    assert rows[0].startswith(f"| {Keymap({}).spelt(action)} |")


async def test_help_and_the_palette_list_every_action(shop, explore):
    async with explore(shop, size=(120, 110)) as user:
        await user.press("f1")
        assert all(action.help in user.screen for action in ACTIONS.values())
        assert set(user.explorer.handlers) == set(ACTIONS)
        await user.press("escape", "ctrl+p")
        assert {action.title for action in ACTIONS.values()} <= set(user.choices)


async def test_the_palette_runs_actions_and_sets_modes(shop, explore):
    async with explore(shop, query="add_tax") as user:
        await user.press("ctrl+p", *"mode: sym", "enter", "ctrl+p", *"bottom", "enter")
        assert (user.explorer.loader.request.mode, user.here) == ("symbol", "shop/tax.py:8")


async def test_the_footer_follows_the_focus(shop, explore):
    async with explore(shop, query="add_tax", size=(80, 24)) as user:
        assert "^F Uses" in user.lines[-1] and "F1 Help" in user.lines[-1]
        await user.press("tab")
        assert "Enter Definition  u Uses" in user.lines[-1]


async def test_keys_come_from_the_config(shop, explore):
    keys = {"uses": "Ctrl+O", "edit": "x", "nonsense": "f9", "help": "ctrl+"}
    async with explore(shop, query="add_tax", config={"keys": keys}, pick=True) as user:
        assert "^O Uses" in user.lines[-1] and "Outline" not in user.lines[-1]
        assert "Unknown action in [keys]: nonsense" in user.messages and "keys.help" in user.messages
        await user.press("ctrl+f")
        assert "Uses of" not in user.screen
        await user.press("ctrl+o")
        assert "Uses of add_tax" in user.screen
        await user.press("tab", "x")
        assert user.app.return_value


@pytest.mark.parametrize("keys", [["ctrl+c"], ["ctrl+q"], ["f1", "ctrl+c"], ["ctrl+p", "ctrl+q"]])
async def test_quitting(shop, explore, keys):
    async with explore(shop) as user:
        for key in keys:
            await user.press(key)
        assert (user.app.return_code, user.app.return_value) == (0, None)


async def test_the_theme_is_chosen_and_saved_and_the_preview_follows(shop, explore):
    async with explore(shop, query="add_tax", config={"theme": "nope"}) as user:
        assert "Unknown theme: nope" in user.messages
        dark = user.preview.render_line(0)
        await user.press("f7", *"codexlens-light", "enter")
        assert load_config().theme == user.app.theme == "codexlens-light"
        await user.until(lambda: user.preview.render_line(0) != dark)
        assert all(sum(part.style.bgcolor.triplet) > 600 for part in user.preview.render_line(0))
        await user.press("f7", *"ansi-dark", "enter")
        await user.until(lambda: user.app.theme == "ansi-dark" and "def add_tax" in user.screen)
