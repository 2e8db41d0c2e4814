"""The main states as pictures. Update them with `pytest tests/tui --snapshot-update`."""

from dataclasses import replace

import pytest

from codexlens.app.tui.app import ExplorerApp
from codexlens.engine.settings.config import load_config
from codexlens.engine.workspace.lens import Lens
from tests.tui.driving import User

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


@pytest.mark.parametrize("size", [(80, 24), (120, 36)], ids=["80x24", "120x36"])
@pytest.mark.parametrize("state", STATES)
def test_state(shop, snap_compare, monkeypatch, state, size):
    query, mode, keys = STATES[state]
    search = Lens.search

    def steady_search(*given):
        answer = search(*given)
        hint = answer.grep_hint and answer.grep_hint.replace(str(shop), "/shop")
        return replace(answer, timings={"total": 4.2}, grep_hint=hint)

    monkeypatch.setattr(Lens, "search", steady_search)

    async def reach(pilot):
        await User(pilot).press(*keys)

    config = replace(load_config(), theme="codexlens-light" if state == "light" else None)
    with Lens.open(config=config) as lens:
        lens.project.index()
        assert snap_compare(ExplorerApp(lens, query=query, mode=mode), terminal_size=size, run_before=reach)
