"""Callers, callees, implementations, and the tests that reach a function."""

import pytest

from codexlens.engine import CodexlensError, UsageError, UseOptions
from tests.cli.running import ask, run
from tests.mcp_server.serving import serving

FILES = {
    "store.py": """\
import json


class Store:
    def save(self, item):
        raise NotImplementedError


class Disk(Store):
    def __init__(self):
        self.items = []

    def save(self, item):
        return encode(item)


class Cached(Disk):
    def save(self, item):
        return super().save(item)


class Draft:
    def save(self):
        pass


def encode(item):
    return json.dumps([encode(part) for part in item])
""",
    "shop.py": """\
from store import Disk, Draft, Store


def checkout(store: Store):
    store.save(1)


def backup():
    Disk().save(2)
    Draft().save()
""",
    "tests/test_shop.py": """\
from shop import backup


def prepare():
    backup()


def test_backup():
    prepare()


def test_nothing():
    pass
""",
}


def outline(found):
    return [
        (depth, each.symbol.symbol_id.partition("::")[2] if each.symbol else each.name, each.via)
        for top in found.results
        for depth, each in top.walk()
    ]


def test_callers_include_and_mark_those_through_a_base(browse):
    project = browse(FILES)
    assert outline(project.callers("Disk.save")) == [
        (0, "Cached::save", None),
        (0, "backup", None),
        (0, "checkout", "Store.save"),
    ]
    assert outline(project.callers("Disk.__init__")) == [(0, "backup", None)]
    assert outline(project.callers("backup", 3)) == [(0, "prepare", None), (1, "test_backup", None)]
    recursive, _ = project.callers("encode", 2).results[::-1]
    assert (recursive.name, recursive.repeated, recursive.children) == ("encode", True, ())


def test_callees_include_overrides_and_name_libraries(browse):
    project = browse(FILES)
    assert outline(project.callees("checkout")) == [
        (0, "Store::save", None),
        (0, "Disk::save", "Store.save"),
        (0, "Cached::save", "Store.save"),
    ]
    assert outline(project.callees("Disk.save", 2)) == [
        (0, "encode", None),
        (1, "encode", None),
        (1, "dumps", "json"),
    ]


def test_the_tests_that_reach_a_function(browse):
    project, tests = browse(FILES), UseOptions(role="test")
    (test,) = project.callers("encode", options=tests).results
    assert (test.name, test.chain, test.resolution) == ("test_backup", ("prepare", "backup", "save"), "exact")
    assert (
        project.callers("encode", 2, options=tests).total
        == project.callers("checkout", options=tests).total
        == 0
    )


def test_implementations_go_down_and_up(browse):
    project = browse(FILES)
    assert outline(project.implementations("Store")) == [(0, "Disk", None), (0, "Cached", "Disk")]
    assert outline(project.implementations("Cached", bases=True)) == [(0, "Disk", None), (0, "Store", "Disk")]
    assert outline(project.implementations("store.py:5:9")) == [
        (0, "Disk::save", None),
        (0, "Cached::save", None),
    ]
    assert outline(project.implementations("Disk.save", bases=True)) == [(0, "Store::save", None)]


SHAPES = {
    "a.go": "package a\ntype Shape interface { Area(scale int) int }\ntype Disc struct{}\n"
    "func (d *Disc) Area(scale int) int { return 1 }\ntype Farm struct{}\n"
    "func (f Farm) Area() int { return 2 }\nfunc draw(s Shape) { s.Area(1) }\n",
    "a.rs": "trait Shape { fn Area(&self) -> i32; }\nstruct Disc;\nimpl Shape for Disc {\n"
    "fn Area(&self) -> i32 { 1 }\n}\nstruct Farm;\nimpl Farm { fn Area(&self) -> i32 { 2 } }\n"
    "fn draw(s: &dyn Shape) { s.Area(); }\n",
    "A.java": "interface Shape {\nint Area();\n}\n"
    "class Disc implements Shape {\npublic int Area() { return 1; }\n}\n"
    "class Farm {\nint Area() { return 2; }\nvoid draw(Shape s) { s.Area(); }\n}\n",
    "a.ts": "interface Shape {\nArea(): number\n}\nclass Disc implements Shape {\nArea() { return 1 }\n}\n"
    "class Farm {\nArea() { return 2 }\n}\nfunction draw(s: Shape) { s.Area() }\n",
}


@pytest.mark.parametrize("path", SHAPES)
def test_interfaces_and_traits(browse, path):
    project = browse({path: SHAPES[path]})
    assert outline(project.implementations("Shape")) == [(0, "Disc", None)]
    assert outline(project.implementations("Disc", bases=True)) == [(0, "Shape", None)]
    assert outline(project.implementations("Shape.Area")) == [(0, "Disc::Area", None)]
    assert [(each.name, each.via) for each in project.callers("Disc.Area").results] == [
        ("draw", "Shape.Area")
    ]
    assert not project.callers("Farm.Area").results


def test_a_library_method_has_its_namesakes_as_guesses(browse):
    source = (
        'package a\nimport "net/http"\ntype Mux struct{}\nfunc (m *Mux) ServeHTTP() {}\n'
        "func run(h http.Handler) {\nh.ServeHTTP()\n}\n"
    )
    found = browse({"a.go": source}).implementations("a.go:6:3").results
    assert [(each.line, each.resolution) for each in found] == [(4, "likely")]


def test_bad_targets_and_depths_are_refused(browse):
    project = browse(FILES)
    with pytest.raises(CodexlensError, match="not defined"):
        project.callees("nothing_here")
    with pytest.raises(UsageError, match="depth"):
        project.callers("encode", 99)
    with pytest.raises(UsageError, match="no name"):
        project.callers("store.py:2:1")


def test_on_the_command_line(browse, monkeypatch):
    monkeypatch.chdir(browse(FILES).root)
    assert run("callers", "Disk.save").out.splitlines()[-1] == "shop.checkout  shop.py:5  (via Store.save)"
    assert ask("callers", "backup", "--depth", 2)["results"][0]["children"][0]["name"] == "test_backup"
    assert [row["name"] for row in ask("callers", "encode", "--kind", "test")["results"]] == ["test_backup"]
    assert ask("callees", "encode")["results"][-1]["library"] == "json"
    assert (
        run("implementations", "Disk", "--bases", "--format", "vimgrep").out == "store.py:4:1:class Store\n"
    )

    cut = run("refs", "backup", "-f", "-n", 1)
    assert cut.out == "shop.py\n" and "1 of 2 files" in cut.err
    narrowed = ask("refs", "backup", "-p", "tests", "--ref-kind", "call")
    assert [(row["path"], row["line"], row["resolution"]) for row in narrowed["results"]] == [
        ("tests/test_shop.py", 5, "exact")
    ]


def test_refs_looks_in_the_member_that_defines_the_name(make_repo, monkeypatch):
    files = {"api/a.py": "def serve(): pass\n", "web/b.py": "def render(): pass\nrender()\n"}
    monkeypatch.chdir(make_repo(files | {".codexlens-workspace.toml": '[repos]\napi = "api"\nweb = "web"\n'}))
    ask("init", "--no-embeddings")
    assert [row["kind"] for row in ask("refs", "render")["results"]] == ["definition", "call"]


async def test_for_agents(browse):
    async with serving(browse(FILES).root) as server:

        async def text(target, **arguments):
            return await server.text("find_references", target=target, **arguments)

        assert "shop.py::checkout  [via Store.save]\n 5: store.save(1)" in await text(
            "Disk.save", relation="callers"
        )
        assert "tests/test_shop.py::test_backup  [through prepare" in await text("encode", relation="tests")
        assert "store.py::Disk  line 9" in await text("Store", relation="implementations")
        assert "store.py::encode" in await text("Disk.save", relation="callees")
        assert "shop.py" in await text("store.py:14", relation="related")
        first, data = await server.both("find_references", target="backup", limit=2)
        assert (data["total"], data["truncated"]) == (3, True) and "offset=2" in first
        assert (
            await text("backup", offset=2)
            == "backup: 1 definition, 1 import, 1 call\ntests/test_shop.py::prepare\n 5: backup()"
        )
        assert (await server.text("get_symbol", symbol_id="shop.py:9:12")).startswith(
            "store.py::Disk::save\n13:"
        )
        assert "belongs to json" in await server.refusal("get_symbol", symbol_id="store.py:28:17")


@pytest.mark.parametrize(
    ("path", "source"),
    [
        ("b.py", "from a import Base as Root\nMiddle = Root\nclass Leaf(Middle): ...\n"),
        ("b.py", "import a\ndef make():\n    Local = a.Base\n    class Leaf(Local): ...\n"),
        ("b.py", "from a import Base\ndef make():\n    class Leaf(Base): ...\n"),
        (
            "b.ts",
            'import { Base as Root } from "./a";\ntype Middle = Root;\ninterface Leaf extends Middle {}\n',
        ),
    ],
)
def test_a_subtype_is_found_through_aliases_and_inside_functions(browse, path, source):
    project = browse({"a.py": "class Base: ...\n", "a.ts": "export interface Base {}\n", path: source})
    assert [each.name for each in project.implementations(f"a{path[1:]}:1").results] == ["Leaf"]
