"""Git's history in the explorer: the gutter, blame, commits, logs and the review."""

import threading

import pytest

from codexlens.engine import Cancelled, Project
from tests.tui.shop import FILES


async def test_from_a_line_to_its_commit_to_the_blame_before_and_back(branch, explore, editor):
    calls = editor()
    async with explore(branch) as user:
        await user.read("shop/tax.py:8")
        assert "3▎RATE = 0.25" in user.screen
        await user.press("b")
        assert "Ada: Round tax to cents" in user.lines[-2] and "not committed" in user.screen
        blamed = user.screen
        await user.press("d")
        assert "Tills cannot take less." in user.screen
        assert "8 -     return amount * (1 + RATE)" in user.screen and "8 +     return round(" in user.screen
        await user.press(",")
        assert "Ada: Open the shop" in user.lines[-2] and "RATE = 0.2 " in user.screen
        await user.press(",")
        assert "that commit added shop/tax.py" in user.messages
        await user.press("up", "up", "e")
        assert calls() == [["+6", str(branch / "shop/tax.py")]]
        await user.press("escape", "escape")
        assert user.screen == blamed
        await user.press("alt+right")
        assert "Tills cannot take less." in user.screen


async def test_the_history_of_a_symbol_is_listed_and_narrowed(branch, explore):
    async with explore(branch, query="add_tax") as user:
        await user.press("tab", "L")
        assert user.titles == ["Round tax to cents", "Open the shop"]
        assert "History of add_tax" in user.screen and "Tills cannot take less." in user.screen
        await user.press(*"open", "enter")
        assert (user.titles, user.explorer.panes.reading) == (["Open the shop"], True)
        await user.press("enter")
        assert user.here == "shop/tax.py:6" and "An old revision" in user.lines[-2]


async def test_the_commits_mode_previews_the_commit(branch, explore):
    async with explore(branch, query="cents", mode="commits") as user:
        assert user.titles == ["Round tax to cents"] and "return round(" in user.screen


async def test_the_review_lists_changed_symbols_with_their_diffs(branch, explore):
    async with explore(branch) as user:
        await user.press("ctrl+b")
        assert user.titles == ["shop/tax.py", "RATE", "add_tax"] and "Changes since main" in user.screen
        await user.press("down", "down")
        assert "+     return round(" in user.screen and "0.25" not in user.screen
        await user.press("right")
        assert sorted(user.titles[3:]) == ["Cart.total", "Invoice.shipping", "test_adds"]
        await user.press("left", "left", "left")
        assert user.titles == ["shop/tax.py"]
        await user.press("ctrl+p", *"review since", "enter", *"nowhere", "enter")
        assert "nowhere" in user.screen and not user.titles


async def test_without_git_each_key_says_so(make_repo, explore):
    async with explore(make_repo(FILES), query="add_tax") as user:
        await user.press("tab", "b")
        assert "git" in user.messages and user.preview.annotations.blame is None
        await user.press("R")
        assert "git" in user.screen


@pytest.mark.parametrize(("key", "method"), [("F", "log"), ("d", "blame")])
async def test_slow_work_says_so_and_escape_calls_it_off(branch, explore, monkeypatch, key, method):
    cancelled = threading.Event()

    def endless(self, target, revision, cancel, *rest, **options):
        cancel.wait()
        cancelled.set()
        raise Cancelled

    monkeypatch.setattr(Project, method, endless)
    async with explore(branch) as user:
        await user.read("shop/tax.py:8")
        user.send(key)
        await user.until(lambda: "Working…" in user.screen)
        await user.press("escape")
        await user.until(cancelled.is_set)
        assert (user.here, user.explorer.panes.reading) == ("shop/tax.py:8", True)
        assert "Working…" not in user.screen
