"""Reading a file: finding, moving, the room that code gets, the trail, the last place and links."""

import pytest

from tests.tui.shop import FILES

GUIDE = """\
# Guide

See [tax](../shop/tax.py#L6), [below](#whats-new-1), [the shop][s] and [refunds](/README.md#refunds).
Not [there](#nowhere) or https://example.org/a.

## What's new?

## What's new?

[s]: ../shop
"""
STEPS = "".join(f"def step_{number}():\n    return {number}\n\n" for number in range(100))


async def test_find_counts_steps_and_can_be_called_off(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:11")
        await user.press(*"/PRICES")
        await user.until(lambda: "No matches" in user.screen)
        await user.press("escape", *"/prices")
        await user.until(lambda: "2 of 5" in user.screen and "/prices" in user.lines[-1])
        await user.press("escape")
        assert user.here == "shop/cart.py:11"
        await user.press(*"/prices", "enter", "n", "n")
        assert (user.here, user.lines[-2].split()[:3]) == ("shop/cart.py:18", ["4", "of", "5"])
        await user.press("g", "N")
        assert user.here == "shop/cart.py:21"


async def test_star_finds_the_whole_name_only(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:12")
        await user.press("$", "*")
        assert (user.here, user.preview.name_at_cursor) == ("shop/cart.py:14", "price")
        assert "2 of 2" in user.lines[-2]


async def test_a_searched_name_is_stepped_through_whole(shop, explore):
    async with explore(shop, query="add_tax") as user:
        await user.press("tab", "n")
        assert "1 of 1" in user.lines[-2]


async def test_a_second_click_at_one_place_counts_after_scrolling(make_repo, explore):
    async with explore(make_repo({"steps.py": STEPS}), query="steps.py") as user:
        await user.press("tab")
        place = user.place_of("step_4(")
        await user.pilot.click(offset=place)
        await user.press("shift+down")
        await user.pilot.click(offset=place)
        assert user.preview.name_at_cursor == "step_5"


async def test_lines_half_pages_and_definitions(make_repo, explore):
    async with explore(make_repo({"steps.py": STEPS}), query="steps.py") as user:
        await user.press("tab", *":152", "enter")
        assert user.here == "steps.py:152"
        await user.press("]")
        assert (user.preview.name_at_cursor, user.preview.visible_lines.start) == ("step_51", 152)
        await user.press("[", "[", "ctrl+d")
        assert user.preview.cursor.y == 147 + user.preview.size.height // 2
        await user.press("ctrl+u")
        assert user.here == "steps.py:148"
        await user.press(*":999", "enter")
        assert "The file ends at line" in user.messages
        await user.press(*":x", "enter")
        assert "Not a line number: x" in user.messages


async def test_a_cut_line_is_marked_and_its_end_can_be_reached(make_repo, explore):
    root = make_repo({"wide.py": f"first = [{'1, ' * 60}last]\n"})
    async with explore(root, query="wide.py", size=(80, 24)) as user:
        await user.press("tab")
        await user.until(lambda: any("first" in line and line.rstrip().endswith("›") for line in user.lines))
        await user.press("$")
        assert any("1 ‹" in line and "last]" in line for line in user.lines)


async def test_the_cursor_stops_on_members_that_look_like_keywords(make_repo, explore):
    root = make_repo({"a.ts": "const x = $fetch(type).catch(e.type)\n"})
    async with explore(root, query="a.ts") as user:
        await user.press("tab")
        names = [user.preview.name_at_cursor]
        for _ in range(5):
            await user.press("right")
            names.append(user.preview.name_at_cursor)
        assert names == ["x", "$fetch", "type", "catch", "e", "type"]


@pytest.mark.parametrize(("size", "lines"), [((120, 35), 24), ((80, 24), 12)])
async def test_code_gets_the_rows_that_the_lists_do_not_need(make_repo, explore, size, lines):
    root = make_repo({"steps.py": "def lonely():\n" + "    pass\n" * 50})
    async with explore(root, query="lonely", size=size) as user:
        await user.until(lambda: user.preview.size.height >= lines)
        assert "Qualified Name" in user.screen and "Pages" in user.screen


async def test_the_trail_is_shown_and_the_last_place_is_offered(shop, explore):
    async with explore(shop) as user:
        await user.read("shop/cart.py:18")
        await user.press("enter", "u")
        assert "total → add_tax → uses of add_tax" in user.lines[0]
        await user.press("escape", "down")
        assert "total → add_tax ─" in user.lines[0]
    async with explore(shop) as user:
        assert "last place" in user.screen
        await user.press("enter")
        assert (user.here, user.explorer.panes.reading) == ("shop/tax.py:7", True)


async def test_overloads_show_their_parameters_and_names_keep_their_room(make_repo, explore):
    overloads = "".join(f"  void close({kind} x) {{}}\n" for kind in ("int", "String", *"ABCDEFGHIJ"))
    root = make_repo({"Pipe.java": f"class Pipe {{\n{overloads}  void closeAllOfTheValvesNow() {{}}\n}}\n"})
    async with explore(root, query="close", mode="symbol", size=(200, 50)) as user:
        await user.until(lambda: " closeAllOfTheValvesNow " in "".join(line[:40] for line in user.lines))
        assert "Pipe.close(String x)" in user.screen


async def test_markdown_links_and_anchors_are_followed(make_repo, explore):
    async with explore(make_repo({**FILES, "docs/guide.md": GUIDE})) as user:
        await user.read("docs/guide.md:3")
        for steps, place in [(1, "shop/tax.py:6"), (1, "docs/guide.md:8"), (1, "shop/"), (2, "README.md:5")]:
            await user.press(*["right"] * steps, "enter")
            assert user.here.startswith(place)
            await user.press("escape")
        await user.press("right", "right", "enter")
        assert "no heading or anchor #nowhere" in user.messages
        await user.press("$", "enter")
        assert user.app.clipboard == "https://example.org/a"


async def test_the_released_keys_can_be_bound_again(shop, explore):
    keys = {"next_pane": "tab", "previous_pane": "shift+tab", "query": "/", "escape_or_quit": "escape"}
    async with explore(shop, query="add_tax", config={"keys": keys}) as user:
        await user.press("tab", "tab")
        assert (user.explorer.results.active, user.explorer.panes.reading) == ("pages", False)
        await user.press("shift+tab", "/")
        assert user.explorer.bar.has_focus
        await user.press("escape")
        assert user.app.return_code == 0
