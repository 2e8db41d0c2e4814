"""The list of uses, and the trees of callers, callees and implementations."""

import threading

from codexlens.engine import Project
from tests.tui.shop import FILES

MORE = {
    "shop/till.py": "from shop.cart import Cart\n\ndef ring(cart: Cart):\n    return cart.total()\n",
    "shop/gift.py": "from shop.cart import Cart\n\nclass Gift(Cart):\n    def total(self): pass\n",
    "tests/test_tax.py": "from shop.tax import add_tax\n\ndef test_adds():\n    assert add_tax(1)\n",
}


async def test_calls_come_first_and_typing_and_subsets_narrow(make_repo, explore):
    async with explore(make_repo(FILES | MORE), query="add_tax") as user:
        rows = user.explorer.results.lists["pages"]
        await user.press("ctrl+f")
        assert [row.tag for row in rows.items] == ["call"] * 3 + ["import"] * 3 + ["definition"]
        await user.press(*["ctrl+t"] * 3)
        assert sorted(user.titles) == ["Cart.total", "Invoice.shipping"] and "2 of 7" in user.screen
        await user.press(*"invo")
        assert (user.titles, user.here) == (["Invoice.shipping"], "shop/invoice.py:11")
        await user.press("ctrl+n", *"summarise")
        assert user.here == "shop/report.py:1"
        await user.press("escape")
        assert (user.titles, user.explorer.bar.value) == (["Invoice.shipping"], "invo")


async def test_every_use_is_listed(make_repo, explore):
    async with explore(
        make_repo({"a.py": "def ping():\n    pass\n" + "ping()\n" * 749}), query="ping"
    ) as user:
        await user.press("ctrl+f")
        assert len(user.titles) == 750 and "749 calls" in user.lines[-2]


async def test_uses_stream_in_and_a_slow_search_blocks_nothing(shop, explore, monkeypatch):
    refs, cancelled = Project.refs, threading.Event()

    def endless(self, *given, cancel, on_found, **options):
        on_found(refs(self, *given, **options).references)
        cancel.wait()
        cancelled.set()
        return refs(self, *given, cancel=cancel)

    monkeypatch.setattr(Project, "refs", endless)
    async with explore(shop, query="add_tax") as user:
        user.send("ctrl+f", "down")
        await user.until(lambda: "so far" in user.screen and "def shipping" in user.screen)
        await user.press("escape")
        assert cancelled.is_set() and user.explorer.bar.value == "add_tax"


async def test_callers_open_level_by_level(make_repo, explore):
    async with explore(make_repo(FILES | MORE), query="add_tax") as user:
        await user.press("f9")
        assert sorted(user.titles) == ["Cart.total", "Invoice.shipping", "test_adds"]
        await user.press(*"Cart.t", "right", "right")
        assert (user.here, user.preview.name_at_cursor) == ("shop/till.py:4", "total")
        await user.press("tab", "enter", "escape", "tab", "left", "left")
        assert user.here == "shop/cart.py:18" and "ring" not in user.titles


async def test_callees_implementations_and_bases(make_repo, explore):
    async with explore(make_repo(FILES | MORE)) as user:
        await user.read("shop/cart.py:16")
        await user.press("C")
        assert sorted(user.titles) == ["add_tax", "sum"]
        await user.press("escape", "I")
        assert (user.titles, user.here) == (["Gift.total"], "shop/gift.py:4")
        await user.press("tab", "B")
        assert user.titles == ["Cart.total"]
