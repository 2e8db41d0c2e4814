"""Pasted text, its frames, and the second pass for questions."""

import threading

import pytest

from codexlens.engine import Lens
from tests.tui.shop import FILES, TRACE

QUESTION = "what does a customer have to pay in the end"


async def test_pasted_text_keeps_its_lines_behind_a_token(shop, explore):
    async with explore(shop, mode="regex") as user:
        await user.paste("The total is wrong\r\nwhen I call add_tax\r\n")
        request = user.explorer.loader.request
        assert (request.text, request.mode) == ("The total is wrong\nwhen I call add_tax", "auto")
        assert "[pasted 2 lines: The total is wrong" in user.lines[1] and "shop/tax.py" in user.paths()
        await user.press("backspace", *"RATE")
        assert user.explorer.loader.request.text == "RATE"


async def test_a_trace_is_a_list_of_frames_to_step_through(make_repo, explore):
    async with explore(make_repo(FILES), size=(200, 40)) as user:
        await user.paste(TRACE)
        frames = user.explorer.results.lists["pages"].items[:3]
        assert [(row.tag, row.dimmed) for row in frames] == [
            ("not found", True),
            ("frame", False),
            ("moved", False),
        ]
        assert user.here == "shop/tax.py:8" and "31" in user.lines[-2]
        await user.press("up")
        assert user.here == "shop/cart.py:18"
        await user.press("up", "enter")
        assert "not in the project" in user.screen


@pytest.fixture
def second_pass(rerank_folder, monkeypatch):
    """The real second pass, which starts only once the event is set."""
    monkeypatch.setenv("CODEXLENS_RERANK_MODEL", str(rerank_folder))
    search, may_run = Lens.search, threading.Event()

    def held(self, query, options, cancel):
        if options.deep:
            may_run.wait()
        return search(self, query, options, cancel)

    monkeypatch.setattr(Lens, "search", held)
    yield may_run
    may_run.set()


async def test_the_second_pass_follows_a_pause_and_delays_no_key(shop, explore, second_pass):
    async with explore(shop, query=QUESTION, settle=False) as user:
        await user.until(lambda: user.here and "up to date" in user.screen)
        user.send("ctrl+u", *"summarise")
        await user.until(lambda: user.here == "shop/report.py:1")
        second_pass.set()
        await user.search(QUESTION)
        assert "reranked" in user.lines[-2]


async def test_the_second_pass_leaves_a_selection_alone(shop, explore, second_pass):
    async with explore(shop, query=QUESTION, settle=False) as user:
        user.send("down")
        await user.until(lambda: user.explorer.results.touched)
        chosen, order = user.explorer.results.current, user.paths()
        second_pass.set()
        await user.settle()
        assert (user.explorer.results.current, user.paths()) == (chosen, order)
        assert "reranked" not in user.screen
