"""Typing, modes, the lists and their selection."""

import threading

import pytest
from textual import events

from codexlens.app.tui.lists.search import SearchRequest
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.api.vocabulary import MODES

MANY = {f"notes/{number:02}.txt": f"needle {number}\n" for number in range(40)}


async def test_a_name_selects_its_definition_and_previews_it(shop, explore):
    async with explore(shop) as user:
        await user.search("add_tax")
        assert (user.explorer.results.active, user.here) == ("symbols", "shop/tax.py:6")
        assert "return amount * (1 + RATE)" in user.screen
        assert "auto → hybrid" in user.screen
        assert "shop/cart.py" in user.paths()


async def test_prose_selects_a_page(shop, explore):
    async with explore(shop, query="ask nicely for refunds") as user:
        assert user.explorer.results.active == "pages"
        assert "README.md" in user.paths()


async def test_an_empty_query_shows_where_to_start(shop, explore):
    async with explore(shop) as user:
        await user.search("add_tax")
        disk = threading.Event()  # Holds the history's write back until the start screen is up.
        user.explorer.threads.writes.run(disk.wait)
        user.send("ctrl+y", "ctrl+u")
        await user.until(lambda: "modules" in user.screen)
        disk.set()
        await user.settle()
        rows = user.explorer.results.lists["pages"].items
        assert {row.group for row in rows} == {"searched", "modules", "changed"}
        assert user.paths("symbols")
        await user.press("pageup", "enter")
        assert user.explorer.bar.value == "add_tax"


async def test_the_start_screen_leads_with_the_main_package_and_its_main_types(make_repo, explore):
    methods = "".join(f"func (e *Engine) Step{n}() {{\n}}\n" for n in range(3))
    files = {
        "doc.go": "// Package web serves pages.\npackage web\n",
        "web.go": f"package web\nfunc Version() {{\n}}\ntype Engine struct{{}}\n{methods}",
        "a_test.go": "package web\nfunc TestEngine() {}\n",
        "render/text.go": "package render\nfunc Text() {}\n",
    }
    async with explore(make_repo(files, git=True)) as user:
        symbols = user.explorer.results.lists["symbols"].items
        assert [row.title for row in symbols] == ["Engine", "Version", "Text"]
        assert user.paths()[:2] == ["", "render"]
        pages = "\n".join(line[:48] for line in user.lines)
        assert "Package web serves pages." in pages
        assert "Engine, Version" in pages
        assert "repo › page" in user.screen


async def test_ctrl_t_goes_round_the_modes(shop, explore):
    async with explore(shop, query="cart") as user:
        for mode in (*MODES[1:], "commits", "auto"):
            await user.press("ctrl+t")
            assert user.explorer.loader.request == SearchRequest(text="cart", mode=mode)
            assert user.explorer.results.content.mode == mode or mode == "auto"


async def test_arrows_and_page_keys_move_while_the_query_keeps_the_focus(make_repo, explore):
    async with explore(make_repo(MANY), query="needle", mode="regex") as user:
        pages = user.explorer.results.lists["pages"]
        await user.press("up", "down", "down", "up")
        assert pages.selected == 1
        await user.press("pagedown")
        assert pages.selected == 1 + pages.page_size
        assert user.here == f"{pages.current.location.path}:1"
        assert f"▌ {user.here[:-2]}" in user.screen
        await user.press("pageup", "pageup", *" 7")
        assert user.paths() == ["notes/07.txt"]


async def test_down_leads_from_one_list_into_the_other(shop, explore):
    async with explore(shop, query="add_tax") as user:
        results = user.explorer.results
        await user.press(*["down"] * len(user.paths("symbols")))
        assert (results.active, results.active_list.selected) == ("pages", 0)
        await user.press("up")
        assert results.active == "symbols"


async def test_tab_reaches_the_preview_from_either_list(shop, explore):
    async with explore(shop, query="add_tax") as user:
        seen = []
        for key in ("tab", "tab", "shift+tab", "tab", "i", "alt+down", "alt+down", "alt+up"):
            await user.press(key)
            seen.append("preview" if user.preview.has_focus else user.explorer.results.active)
        assert seen == ["preview", "symbols", "pages", "preview", "pages", "symbols", "preview", "symbols"]


async def test_no_results_says_why_and_what_to_try(shop, explore):
    async with explore(shop, size=(200, 40)) as user:
        await user.search("zzqqxx lang:go")
        assert "No results matching 'zzqqxx lang:go'" in user.screen
        assert "Try it without lang:go" in user.screen
        assert "rg " in user.screen
        await user.press(
            "enter", "tab", "down", "ctrl+o", "ctrl+f", "ctrl+l", "ctrl+s", "ctrl+y", "f2", "f3", "f4"
        )
        assert user.here is None


@pytest.mark.parametrize(("mode", "good", "rest"), [("regex", "add_tax", "("), ("auto", "cart ", "lang:zz")])
async def test_a_half_typed_query_is_reported_quietly(shop, explore, editor, mode, good, rest):
    calls = editor()
    async with explore(shop, query=good, mode=mode) as user:
        await user.press(*rest)
        assert user.explorer.loader.error[:20] in user.lines[-2]
        assert user.paths() and not user.messages
        await user.press("enter")
        assert calls() == []
        await user.search(good)
        assert not user.explorer.loader.error


async def test_filters_are_highlighted_and_completed(shop, explore):
    async with explore(shop) as user:
        bar = user.explorer.bar
        for typed, completed in [
            ("la", "lang:"),
            ("pyt", "lang:python"),
            (" -kind:cl", "lang:python -kind:class"),
        ]:
            await user.press(*typed)
            await user.until(lambda completed=completed: completed in user.lines[1])
            await user.press("right")
            assert bar.value == completed
        coloured = {bar.value[span.start : span.end] for span in bar.highlighter(bar.value).spans}
        assert {"lang:python", "-kind:class"} <= coloured
        await user.search("cart kind:")
        assert "function  method" in user.lines[-2]
        await user.press(*"cla", "tab")
        assert bar.value == "cart kind:class"


async def test_near_names_and_missing_vectors_are_explained(shop, explore):
    async with explore(shop, query="add_tux", size=(200, 40)) as user:
        assert "add_tux" in user.lines[-2] and "near" in user.lines[-2]
        user.explorer.lens.project.index(IndexOptions(model="none"))
        await user.press("ctrl+t")
        assert "No embedder configured for this repo" in user.screen


async def test_editing_keys_in_a_burst_keep_their_order(shop, explore):
    async with explore(shop) as user:
        user.send(*"adx", "backspace", *"d_", "home", "end")
        user.app.post_message(events.Paste("tax\n"))
        await user.settle()
        assert user.explorer.bar.value == "add_tax"


async def test_the_mouse_selects_opens_and_switches(shop, explore, editor):
    calls = editor()
    async with explore(shop, query="add_tax") as user:
        await user.click("invoice.py")
        assert user.here.startswith("shop/invoice.py")
        await user.click("tax.add_tax", times=2)
        assert calls() == [["+6", str(shop / "shop/tax.py")]]
        await user.click("regex")
        assert user.explorer.loader.request.mode == "regex"
        await user.click("Help")
        assert "Letters work in the preview" in user.screen
