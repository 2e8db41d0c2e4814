"""The preview is loaded again whenever a file changes. That must not undo what the user does meanwhile."""

import threading
from contextlib import asynccontextmanager

import pytest

from codexlens.app.tui.messages import FilesChanged
from codexlens.app.tui.preview.finding import FileFinder
from codexlens.engine import Project
from tests.tui.shop import CART


class Gate:
    """Holds up the calls of a method until it is opened."""

    def __init__(self, monkeypatch, owner, name):
        self.reached, self.opened = threading.Event(), threading.Event()
        method = getattr(owner, name)

        def held(*arguments):
            self.reached.set()
            self.opened.wait()
            return method(*arguments)

        monkeypatch.setattr(owner, name, held)


@pytest.fixture
def reloading(monkeypatch):
    """What is done inside takes place between the start of a reload and its end."""

    @asynccontextmanager
    async def run(user):
        reading = Gate(monkeypatch, Project, "document")
        user.explorer.receive(FilesChanged())
        await user.until(reading.reached.is_set)
        yield
        reading.opened.set()
        await user.settle()

    return run


async def test_a_find_that_ends_during_a_reload_stays(shop, explore, monkeypatch, reloading):
    async with explore(shop) as user:
        await user.read("shop/cart.py:12")
        finding = Gate(monkeypatch, FileFinder, "_matches")
        user.send(*"/prices", "enter")
        await user.until(lambda: finding.reached.is_set() and not user.app.typed_ahead)
        await user.until(lambda: user.app.screen is user.explorer)
        async with reloading(user):
            finding.opened.set()
            await user.until(lambda: not user.explorer.threads.lookups.busy)
        assert (user.here, user.lines[-2].split()[:3]) == ("shop/cart.py:14", ["2", "of", "5"])
        await user.press("n")
        assert user.here == "shop/cart.py:17"


async def test_a_click_during_a_reload_stays(shop, explore, reloading):
    async with explore(shop) as user:
        await user.read("shop/cart.py:12")
        async with reloading(user):
            await user.pilot.click(offset=user.place_of("describe"))
            assert user.here == "shop/cart.py:20"
        assert (user.here, user.preview.name_at_cursor) == ("shop/cart.py:20", "describe")


async def test_a_double_click_with_a_reload_between_its_halves(shop, explore, reloading):
    async with explore(shop, query="shop/cart.py:18") as user:
        place = user.place_of("add_tax(sum")
        async with reloading(user):
            await user.pilot.click(offset=place)
        assert user.place_of("add_tax(sum") != place  # The first click has widened the pane.
        await user.pilot.mouse_down(offset=place)
        assert (user.here, user.preview.name_at_cursor) == ("shop/cart.py:18", "add_tax")


async def test_scrolling_during_a_reload_stays(make_repo, explore, reloading):
    async with explore(make_repo({"carts.py": CART * 10}), query="carts.py:1") as user:
        async with reloading(user):
            user.send("shift+down")
            await user.until(lambda: user.preview.visible_lines.start == 3)
        assert user.preview.visible_lines.start == 3


async def test_a_find_is_made_again_if_its_file_has_changed_meanwhile(shop, explore, monkeypatch):
    async with explore(shop) as user:
        await user.read("shop/cart.py:12")
        finding = Gate(monkeypatch, FileFinder, "_matches")
        user.send(*"/describe")
        await user.until(finding.reached.is_set)
        (shop / "shop/cart.py").write_text("# Edited\n" + CART)
        await user.until(lambda: user.preview.content.text(0) == "# Edited" and not user.app.typed_ahead)
        finding.opened.set()
        await user.settle()
        assert (user.here, user.preview.name_at_cursor) == ("shop/cart.py:21", "describe")


async def test_an_edit_to_another_file_leaves_the_count_of_matches(shop, explore):
    async with explore(shop, query="add_tax", mode="regex") as user:
        await user.press(*["down"] * user.paths().index("shop/cart.py"), "tab", *"/prices", "enter")
        (shop / "shop/till.py").write_text("add_tax(1)\n")
        await user.until(lambda: "shop/till.py" in user.paths())
        await user.settle()
        assert (user.here, user.lines[-2].split()[:3]) == ("shop/cart.py:10", ["1", "of", "5"])
