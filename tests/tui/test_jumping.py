"""The preview's cursor, jumps, and going back and forward."""

from tests.tui.shop import FILES

LONG = "".join(f"def step_{number}():\n    return {number}\n\n" for number in range(10_000))


async def test_the_cursor_moves_over_names_and_lines(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:18")
        names = []
        for key in ("right", "l", "left", "h", "left"):
            await user.press(key)
            names.append(user.preview.name_at_cursor)
        assert names == ["sum", "self", "sum", "add_tax", "tax"]
        assert "cart.py › Cart › total" in user.screen
        for keys, line in [
            (("down", "j"), 19),
            (("up", "k"), 17),
            (("end",), 21),
            (("g",), 1),
            (("G", "home"), 1),
        ]:
            await user.press(*keys)
            assert user.here == f"shop/cart.py:{line}"


async def test_enter_goes_to_the_definition_and_back_restores_everything(shop, explore):
    async with explore(shop, size=(120, 24)) as user:
        await user.read("shop/cart.py:18")
        await user.press("shift+up", "right", "left")
        before = user.screen.splitlines()[:-2]
        await user.press("enter")
        assert (user.here, user.preview.name_at_cursor) == ("shop/tax.py:6", "add_tax")
        await user.press("u")
        assert "Uses of add_tax" in user.screen
        await user.press("alt+left", "alt+left")
        assert user.screen.splitlines()[:-2] == before
        await user.press("alt+right")
        assert user.here == "shop/tax.py:6"


async def test_a_guess_is_offered_as_a_guess(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/report.py:2")
        await user.press("right", "enter")
        assert "A guess" in user.screen
        assert sorted(user.choices) == ["Cart.describe(self)", "Invoice.describe(self)"]
        await user.press(*"invo", "enter")
        assert user.here == "shop/invoice.py:7"


async def test_a_sure_jump_has_no_chooser_and_locals_resolve(make_repo, explore):
    code = "from shop.cart import Cart\n\ndef show(cart: Cart):\n\tpass;\tcart.describe()\n"
    async with explore(make_repo({**FILES, "show.py": code})) as user:
        await user.read("show.py:4")
        await user.press("$", "enter")
        assert user.here == "shop/cart.py:20"
        await user.press("escape", "left", "enter")
        assert (user.here, user.preview.name_at_cursor) == ("show.py:3", "cart")


async def test_a_name_from_outside_or_from_nowhere_is_said_to_be_so(make_repo, explore):
    async with explore(make_repo({"a.py": "import absent\nabsent.run\n# mystery\n"})) as user:
        await user.read("a.py:2")
        await user.press("$", "enter")
        assert "run belongs to absent" in user.messages and user.explorer.navigator.behind == []
        await user.press("down", "enter")
        assert "No definition of mystery" in user.screen
        await user.press("enter")
        assert (user.explorer.bar.value, user.here) == ('"mystery"', "a.py:3")


async def test_peek_shows_the_signature_and_doc(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:18")
        await user.press("K")
        assert "def add_tax(amount)" in user.screen and "with sales tax on top" in user.screen
        await user.press("escape")
        assert user.here == "shop/cart.py:18"
        await user.press("K", "enter")
        assert user.here == "shop/tax.py:6"


async def test_ctrl_f_lists_the_uses_of_the_selected_symbol(shop, explore):
    async with explore(shop) as user:
        await user.press(*"add_tax", "ctrl+f")
        uses = {
            (row.location.path, row.location.line, row.tag)
            for row in user.explorer.results.lists["pages"].items
        }
        assert {("shop/tax.py", 6, "definition"), ("shop/cart.py", 18, "call")} <= uses
        assert "Uses of add_tax" in user.screen
        assert "Invoice.shipping" in user.screen


async def test_ctrl_f_on_a_page_takes_the_enclosing_symbol(shop, explore):
    async with explore(shop, query="shop/tax.py:8") as user:
        await user.press("ctrl+f")
        assert "Uses of add_tax" in user.screen


async def test_the_outline_is_filtered_and_followed(shop, explore):
    async with explore(shop, query="shop/cart.py:14") as user:
        await user.press("ctrl+o")
        assert user.choices == ["Cart", "__init__", "add", "total", "describe"]
        assert user.app.screen.choices.current.choice.label == "add"
        await user.press("escape", "ctrl+o", *"ttl", "enter")
        assert (user.here, user.explorer.bar.value) == ("shop/cart.py:16", "shop/cart.py:14")


async def test_a_filtered_outline_says_whose_method_each_is(shop, explore):
    async with explore(shop, query="shop/cart.py:14") as user:
        await user.press("ctrl+o", *"init")
        assert "Cart › __init__" in user.screen


async def test_a_page_shows_only_the_first_paragraph_of_a_long_doc_comment(make_repo, explore):
    root = make_repo({"till.py": 'class Till:\n    """Takes money.\n\n    Usage: at length.\n    """\n'})
    async with explore(root, query="till.py") as user:
        await user.press("f2")
        assert "Takes money." in user.screen
        assert "Usage" not in user.screen


async def test_a_long_summary_on_a_folders_page_is_cut_until_there_is_room(make_repo, explore):
    root = make_repo({"shop/till.py": f'"""Takes {"much " * 14}money."""\ndef ring():\n    pass\n'})
    async with explore(root) as user:
        await user.until(lambda: any("till.py  Takes" in line and "…" in line[60:] for line in user.lines))
        await user.press("tab", "f6")
        await user.until(lambda: "much money." in user.screen)


async def test_related_code_is_listed(make_repo, explore):
    root = make_repo({**FILES, "old/levy.py": FILES["shop/tax.py"].replace("add_tax", "add_sales_tax")})
    async with explore(root, query="shop/tax.py:8") as user:
        await user.press("ctrl+l")
        assert "Related code" in user.screen
        assert "old/levy.py" in user.paths() + user.paths("symbols")


async def test_escape_closes_then_goes_back_then_stays(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:18")
        await user.press("enter", "f1", "escape")
        assert user.here == "shop/tax.py:6"
        await user.press("escape")
        assert user.here == "shop/cart.py:18"
        await user.press("escape")
        await user.press("escape")
        assert user.explorer.bar.has_focus and user.app.return_code is None
    async with explore(shop, pick=True) as user:
        await user.press("escape")
        assert user.app.return_code == 0


async def test_n_steps_between_matches_and_wraps(shop, explore):
    async with explore(shop, query="file:cart.py add_tax", mode="regex") as user:
        await user.press("tab")
        lines = []
        for key in "nnN":
            await user.press(key)
            lines.append(user.preview.cursor.y + 1)
        assert lines == [18, 3, 18]


async def test_the_page_is_toggled_and_its_links_followed(shop, explore):
    async with explore(shop, query="shop/tax.py") as user:
        await user.press("f2")
        assert "Imported by 2" in user.screen
        await user.press("tab", "right", "right", "enter")
        assert user.here.startswith("shop/cart.py") and "Imports 1" in user.screen
        await user.press("right", "enter")
        assert (user.here, user.preview.content.numbered) == ("shop/cart.py:9", True)
        await user.press("p")
        assert "Outline 5" in user.screen


async def test_a_module_is_browsed_rather_than_opened(shop, explore, editor):
    calls = editor()
    async with explore(shop) as user:
        await user.press(*["down"] * user.paths().index("shop"), "enter")
        assert "Contents" in user.screen
        await user.press("enter")
        assert user.here.startswith("shop/") and user.preview.content.numbered
        assert calls() == []


async def test_a_double_click_goes_to_the_definition(shop, explore):
    async with explore(shop, query="shop/cart.py:18") as user:
        await user.click("add_tax(sum", times=2)
        assert user.here == "shop/tax.py:6"


async def test_a_long_file_is_centred_and_coloured_only_where_it_is_seen(make_repo, explore):
    async with explore(make_repo({"long.py": LONG}), query="long.py:15002") as user:
        preview = user.preview
        seen = preview.visible_lines
        assert abs(seen[len(seen) // 2] - 15_001) <= 1
        assert preview.content.spans(15_000) and preview.content.spans(100) is None
        await user.press("shift+down", "shift+down", "shift+up")
        assert preview.visible_lines.start == seen.start + 3
        await user.press("tab", "home", *["pagedown"] * 5)
        assert all(preview.content.spans(y) is not None for y in preview.visible_lines)
        assert preview.cursor.y in preview.visible_lines and preview.cursor.y > 50


async def test_a_huge_line_is_shown_cut(make_repo, explore):
    root = make_repo({"app.js": "var needle=1;" + "function f(a,b){};" * 50_000 + "\n"})
    async with explore(root, query="needle", mode="regex") as user:
        await user.press("tab", *["right"] * 60)
        assert len(user.preview.content.text(0)) < 3000
        assert user.preview.scroll_offset.x > 0 and "function f(a,b){};" in user.screen


async def test_a_library_opens_read_only_and_jumps_go_on_from_there(make_repo, explore, editor):
    files = {
        "main.js": "import { greet } from 'hello'\ngreet()\n",
        "node_modules/hello/package.json": '{"main": "index.js"}',
        "node_modules/hello/index.js": "import {shout} from './loud.js'\nexport function greet() {shout()}",
        "node_modules/hello/loud.js": "export function shout() {}\n",
    }
    calls = editor()
    async with explore(make_repo(files)) as user:
        await user.read("main.js:2")
        await user.press("enter", "e")
        assert user.here.endswith("index.js:2") and "read-only" in user.messages and calls() == []
        await user.press("right", "enter")
        assert user.here.endswith("loud.js:1") and "Library, read-only" in user.lines[-2]
