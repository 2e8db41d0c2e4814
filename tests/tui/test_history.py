"""The history of searches that led somewhere."""

from concurrent.futures import ThreadPoolExecutor

from codexlens.app.tui.history import MAX_ENTRIES, PastSearch, SearchHistory


def entry(query):
    return PastSearch(query, "auto", "a.py", 1)


async def test_only_searches_that_led_somewhere_outlast_the_explorer(shop, explore, editor):
    editor()
    async with explore(shop, mode="symbol") as user:
        await user.search("Cart")
        await user.search("add_tax")
        await user.press("enter")
        await user.search("Invoice")
        await user.press("ctrl+f")
    async with explore(shop) as user:
        await user.press("ctrl+r")
        assert user.choices == ["Invoice", "add_tax"]
        await user.press("down", "enter")
        assert (user.explorer.bar.value, user.explorer.loader.request.mode) == ("add_tax", "symbol")


def test_each_project_has_its_own(tmp_path):
    SearchHistory(tmp_path / "one").add(entry("x"))
    assert SearchHistory(tmp_path / "two").entries() == []


def test_a_repeated_search_moves_to_the_front_and_old_ones_drop_off(tmp_path):
    history = SearchHistory(tmp_path)
    for query in (*map(str, range(MAX_ENTRIES + 1)), "7"):
        history.add(entry(query))
    queries = [each.query for each in history.entries()]
    assert (queries[0], queries[-1], len(queries)) == ("7", "1", MAX_ENTRIES)


def test_damage_costs_only_the_damaged_lines(tmp_path):
    history = SearchHistory(tmp_path)
    history.add(entry("kept \udcff"))
    history.file.write_bytes(b'\xff\x00\n[1]\n{"query": 3}\n' + history.file.read_bytes() + b'{"query": "cut')
    history.add(entry("new"))
    assert history.entries() == [entry("new"), entry("kept \udcff")]


def test_writers_at_once_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: SearchHistory(tmp_path).add(entry(str(number))), range(12)))
    assert len(SearchHistory(tmp_path).entries()) == 12
