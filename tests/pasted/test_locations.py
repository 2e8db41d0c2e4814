"""Opening the places that a pasted text names."""

import pytest

from codexlens.app.envelope import answer_json
from codexlens.engine import SearchOptions
from tests.cli.running import ask
from tests.conftest import write_files
from tests.mcp_server.serving import serving

CART = """\
import json


def total(items):
    count = len(items)
    return sum(items) / count


def load(text):
    return total(json.loads(text))
"""

FILES = {
    "pyproject.toml": '[project]\nname = "shop"\n',
    "src/shop/__init__.py": "",
    "src/shop/cart.py": CART,
    "src/shop/minicart.py": "\n".join(f"x{n} = {n}" for n in range(20)),
    "src/shop/json/decoder.py": "def decode(text):\n    return text\n",
    "tools/cart.py": "def report():\n    pass\n",
    "jvm/Cart.kt": "package com.shop\n\nclass Cart {\n    fun total(): Int {\n        return 1\n    }\n}\n",
    "web/package.json": '{"name": "@shop/web"}',
    "web/lib/settle.js": "// Ends a request.\nfunction settle(response) {\n  throw response;\n}\n",
    "go.mod": "module example.com/Shop\n",
    "server.go": "package shop\n\nfunc Serve() {\n\tpanic(1)\n}\n",
    "Db/Pool.cs": "namespace Shop.Db;\nclass Pool {\n  void Take() {}\n}\n",
}


@pytest.fixture
def shop(indexed):
    return indexed(FILES, name="shop")


def located(answer):
    return [f"{hit.path}:{hit.line}" for hit in answer.results if hit.sources == ("location",)]


def python_frame(path, line, function, source=""):
    return (
        f'Traceback (most recent call last):\n  File "{path}", line {line}, in {function}\n    {source}\nBoom'
    )


@pytest.mark.parametrize("mode", ["auto", "path", "hybrid"])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("{root}/src/shop/cart.py", 1),
        ("file://{root}/src/shop/cart.py:5", 5),
        ("/app/shop/cart.py:5", 5),
        ("C:\\Users\\Some One\\Shop\\Cart.py:5:3", 5),
        ("b/src/shop/cart.py", 1),
        ("src/shop/cart.py:5-6", 5),
        ("src/shop/cart.py#L5", 5),
        ("https://github.com/o/shop/blob/fix/empty/src/shop/cart.py#L5", 5),
    ],
)
def test_a_place_from_anywhere_opens_at_its_line(shop, mode, text, line):
    first = shop.search(text.format(root=shop.root), SearchOptions(mode)).results[0]
    assert (first.path, first.line, first.note) == ("src/shop/cart.py", line, None)


def test_a_diagnostic_leads_the_results_for_its_words(shop):
    answer = shop.search("src/shop/cart.py:6:12: error: cannot settle")
    assert (answer.results[0].line, answer.results[0].column) == (6, 12)
    assert answer.results[1].path == "web/lib/settle.js"


def test_the_innermost_own_frame_leads_and_all_frames_are_kept(shop):
    answer = shop.search(
        """Traceback (most recent call last):
  File "/srv/shop/cart.py", line 10, in load
    return total(json.loads(text))
  File "/srv/shop/cart.py", line 6, in total
    return sum(items) / count
  File "/usr/lib/python3.11/json/decoder.py", line 2, in decode
ValueError: no"""
    )
    assert located(answer) == ["src/shop/cart.py:6", "src/shop/cart.py:10"]
    rows = answer_json(answer)["frames"]
    assert [(row["function"], row["library"]) for row in rows] == [
        ("load", False),
        ("total", False),
        ("decode", True),
    ]
    assert rows[1]["text"] == 'File "/srv/shop/cart.py", line 6, in total'
    assert answer.results[0].frame == 1


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (python_frame("/v/lib/python3.9/site-packages/shop/cart.py", 6, "total"), ["src/shop/cart.py:6"]),
        (python_frame("/v/lib/python3.9/site-packages/other/cart.py", 6, "total"), []),
        (python_frame("/v/lib/python3.9/site-packages/json/decoder.py", 2, "decode"), []),
        (python_frame("/opt/other/cart.py", 2, "checkout", "pay()"), []),
        (python_frame("/app/cart.py", 2, "report"), ["tools/cart.py:2"]),
        ("at com.shop.Cart.total(Cart.kt:5)", ["jvm/Cart.kt:5"]),
        ("at org.other.Cart.total(Cart.kt:5)", []),
        ("at settle (/a/node_modules/@shop/web/lib/settle.js:3:3)", ["web/lib/settle.js:3"]),
        ("at settle (/a/node_modules/@shop/web/dist/all.cjs:2019:3)", ["web/lib/settle.js:2"]),
        ("at settle (/a/node_modules/other/lib/settle.js:3:3)", []),
        ("/go/pkg/mod/example.com/!shop@v1.2.0/server.go:4 +0x1", ["server.go:4"]),
        ("/go/pkg/mod/example.com/other@v1.2.0/server.go:4 +0x1", []),
        ("/usr/local/go/src/net/http/server.go:4 +0x1", []),
        ("Exception: no\n   at Shop.Db.Pool.Take()", ["Db/Pool.cs:3"]),
        ("Exception: no\n   at Other.Db.Pool.Take()", []),
        ("https://github.com/o/other/blob/main/other/cart.py#L2", []),
    ],
)
def test_a_library_s_frame_is_the_project_s_only_if_the_project_is_that_library(shop, text, places):
    assert located(shop.search(text)) == places


@pytest.mark.parametrize(
    ("frame", "line", "match", "note"),
    [
        ((6, "total", "return sum(items) / count"), 6, "line", None),
        ((40, "total", "return sum(items) / count"), 6, "source", "quoted source is now at line 6"),
        ((40, "total", "return sum(item) / count"), 6, "source", "line 6 is most like the quoted source"),
        ((10, "total"), 4, "function", "not in total, which is now at line 4"),
        ((5, "total", "return 0"), 5, "line", "quoted source is no longer there"),
        ((5, "gone"), 5, "line", "the file has no gone"),
        ((9999, "<module>"), 1, "file", "has no line 9999"),
    ],
)
def test_a_line_that_has_moved_is_followed_and_said_to_have(shop, frame, line, match, note):
    answer = shop.search(python_frame("/srv/shop/cart.py", *frame))
    first = answer_json(answer)["results"][0]
    assert (first["line"], answer.frames[0].match) == (line, match)
    assert note in first["note"] if note else "note" not in first


@pytest.mark.parametrize("mode", ["auto", "path"])
def test_a_typed_line_goes_only_to_files_of_that_name_that_have_it(shop, mode):
    hits = {hit.path: hit for hit in shop.search("cart.py:6", SearchOptions(mode)).results}
    assert {path: hit.line for path, hit in hits.items()} == {
        "src/shop/cart.py": 6,
        "tools/cart.py": 1,
        "src/shop/minicart.py": 1,
    }
    assert "has no line 6" in hits["tools/cart.py"].note


def test_filters_hold_for_places(shop):
    assert located(shop.search("lang:go /srv/shop/cart.py:6 /srv/shop/server.go:4")) == ["server.go:4"]


def test_a_library_s_frame_opens_at_its_installed_source(shop):
    packages = ".venv/lib/python3.11/site-packages"
    write_files(
        shop.root, {".venv/pyvenv.cfg": "", f"{packages}/pay/card.py": "\n\ndef charge():\n    fail()\n"}
    )
    trace = python_frame("/srv/venv/lib/python3.9/site-packages/pay/card.py", 30, "charge", "fail()")
    (frame,) = shop.search(trace).frames
    place = frame.location
    assert (frame.is_library, frame.match, place.repo) == (True, "source", shop.root / packages)
    assert shop.document(place.path, library=place.repo).lines[place.line - 1] == "    fail()"
    assert shop.search(trace, SearchOptions(libraries=False)).frames[0].location is None


def test_each_frame_goes_to_the_workspace_s_member_that_fits_it_best(make_repo, tmp_path, monkeypatch):
    make_repo({"lib/pay.py": "def charge():\n    fail()\n", "app.py": "import lib\n\n"}, name="work/api")
    make_repo({"app.py": "def buy():\n    charge()\n"}, name="work/web")
    monkeypatch.chdir(tmp_path / "work")
    for command in (["workspace", "add", "api"], ["workspace", "add", "web"], ["init"]):
        ask(*command)
    trace = 'File "/srv/app.py", line 2, in buy\nFile "/srv/lib/pay.py", line 2, in charge\nKeyError: 1'
    answer = ask("search", trace, "--repo", "all")
    rows = [(row["repo"], row["path"], row.get("frame")) for row in answer["results"]]
    assert rows[:2] == [("api", "lib/pay.py", 1), ("web", "app.py", 0)]
    assert [frame for _, _, frame in rows[2:] if frame is not None] == []
    assert [frame["repo"] for frame in answer["frames"]] == ["web", "api"]


async def test_an_agent_reads_the_line_and_its_note_but_no_library(shop):
    async with serving(shop.root) as server:
        assert "6:     return sum" in await server.text("search_codebase", query="/srv/shop/cart.py:6")
        moved = python_frame("/srv/shop/cart.py", 40, "total")
        assert "has moved" in await server.text("search_codebase", query=moved)
        outside = python_frame("/usr/lib/python3.11/json/decoder.py", 2, "decode")
        (frame,) = (await server.call("search_codebase", query=outside))["frames"]
        assert frame["library"] and "path" not in frame
