"""The main states as pictures. Update them with `pytest tests/tui --snapshot-update`."""

from dataclasses import replace

import pytest

from codexlens.app.tui.app import ExplorerApp
from codexlens.engine.settings.config import load_config
from codexlens.engine.workspace.lens import Lens
from tests.tui.driving import User
from tests.tui.shop import TRACE

# Each query leaves the ranking little to decide.
STATES = {
    "start": ("", "auto", []),
    "search": ("add_tax file:tax.py kind:function", "auto", []),
    "regex": ("add_tax\\(", "regex", ["ctrl+s"]),
    "nothing": ("zzqqxx lang:go", "exact", []),
    "reading": ("shop/cart.py:18", "path", ["tab", "right"]),
    "page": ("shop/cart.py", "path", ["f2", "tab"]),
    "uses": ("shop/tax.py:6", "path", ["ctrl+f"]),
    "outline": ("shop/cart.py:14", "path", ["ctrl+o"]),
    "palette": ("shop/tax.py", "path", ["ctrl+p"]),
    "light": ("读取配置", "symbol", []),
}
READING_STATES = {
    "find": ("shop/cart.py:12", "path", ["tab", *"/prices"]),
    "peek": ("shop/cart.py:18", "path", ["tab", "K"]),
    "guess": ("shop/report.py:2", "path", ["tab", "right", "enter"]),
    "callers": ("shop/tax.py:6", "path", ["f9"]),
    "trace": (TRACE, "auto", []),
    "blame": ("shop/tax.py:8", "path", ["tab", "b"]),
    "commit": ("shop/tax.py:8", "path", ["tab", "d"]),
    "log": ("shop/tax.py:8", "path", ["tab", "L"]),
    "review": ("shop/tax.py:8", "path", ["ctrl+b", "down", "down", "right"]),
}


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])
@pytest.mark.parametrize("state", STATES)
def test_state(shop, snap_compare, monkeypatch, state, size):
    theme = "codexlens-light" if state == "light" else None
    assert looks_right(snap_compare, monkeypatch, shop, *STATES[state], size, theme)


@pytest.mark.parametrize(
    ("size", "theme"),
    [((80, 24), "codexlens-light"), ((120, 35), "codexlens-dark")],
    ids=["80x24-light", "120x35-dark"],
)
@pytest.mark.parametrize("state", READING_STATES)
def test_reading_state(branch, snap_compare, monkeypatch, state, size, theme):
    assert looks_right(snap_compare, monkeypatch, branch, *READING_STATES[state], size, theme)


def test_a_wide_review(branch, snap_compare, monkeypatch):
    assert looks_right(snap_compare, monkeypatch, branch, *READING_STATES["review"], (200, 50), None)


def looks_right(snap_compare, monkeypatch, shop, query, mode, keys, size, theme):
    search = Lens.search

    def steady_search(*given):
        answer = search(*given)
        hint = answer.grep_hint and answer.grep_hint.replace(str(shop), "/shop")
        if answer.frames:  # What follows them is up to the ranking.
            answer = replace(answer, results=tuple(hit for hit in answer.pages if hit.frame is not None))
        return replace(answer, timings={"total": 4.2}, grep_hint=hint)

    monkeypatch.setattr(Lens, "search", steady_search)

    async def reach(pilot):
        await User(pilot).press(*keys)

    config = replace(load_config(), theme=theme)
    with Lens.open(config=config) as lens:
        lens.project.index()
        return snap_compare(ExplorerApp(lens, query=query, mode=mode), terminal_size=size, run_before=reach)
