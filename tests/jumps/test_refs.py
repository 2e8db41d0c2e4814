"""The uses of a name."""

import pytest

from codexlens.engine import UseOptions
from codexlens.engine.api.limits import MAX_SNIPPET_CHARS
from codexlens.engine.symbols.uses import finding

USER = '''\
from store import (
    load,
)

class Shop:
    def open(self):
        """Calls
        load() once.
        """
        é = load()  # load()
        print("load()", unload(), load_all(), Load())
        return f"{load()}", load
'''


def places(found):
    return [(each.kind, each.path) for each in found.references]


def test_each_line_has_its_kind_and_its_enclosing_symbol(browse):
    found = browse({"a.py": USER, "store.py": "def load():\n    pass\n", "a.md": "Call load().\n"}).refs(
        "load"
    )
    assert [
        (each.kind, each.path, each.line, each.column, each.enclosing and each.enclosing.name)
        for each in found.references
    ] == [
        ("definition", "store.py", 1, 5, "load"),
        ("import", "a.py", 2, 5, None),
        ("call", "a.py", 10, 13, "open"),
        ("call", "a.py", 12, 19, "open"),
        ("mention", "a.py", 8, 9, "open"),
        ("mention", "a.py", 11, 16, "open"),
        ("mention", "a.md", 1, 6, None),
    ]
    assert not found.truncated


@pytest.mark.parametrize(
    ("path", "text", "kind"),
    [
        ("a.c", "/* one\n load(); */", "mention"),
        ("a.c", 'void f() { g(\'"\', "//"); load(); }', "call"),
        ("a.ts", "const a = `\nload()`", "mention"),
        ("a.ts", "const a = `${load()}`", "call"),
        ("a.ts", "load<Map<string, number>>(a)", "call"),
        ("a.ts", "const a = new load", "call"),
        ("a.ts", "run(load)", "mention"),
        ("a.rs", "fn f<'a>(a: &'a str) { load::<u8>(a) }", "call"),
        ("a.rs", "fn f() { load![1] }", "call"),
        ("a.go", "package a\nvar a = `\\`\nvar b = load()", "call"),
        ("a.rb", "def load\nend\nstore.load 1", "call"),
        ("a.rb", "def load\nend\nsend :load", "mention"),
        ("a.kt", "fun load() {}\nfun f() { load { 1 } }", "call"),
        ("a.sh", "load() { :; }\necho $#; load a", "call"),
        ("a.lua", "--[[\nload()\n]]", "mention"),
        ("a.hs", 'load a = a\nf = load "a"', "call"),
    ],
)
def test_calls_are_told_from_comments_and_strings(browse, path, text, kind):
    assert browse({path: text + "\n"}).refs("load").references[-1].kind == kind


def test_a_place_an_id_or_a_qualified_name_means_one_symbol(browse):
    files = {f"{name}/lib.py": "def run():\n    pass\n" for name in "ab"}
    files |= {f"use_{name}.py": f"from {name}.lib import run\n" for name in "ab"}
    project = browse(files | {"local.py": "def f(run):\n    return run\n"})
    for target in ("b.lib.run", "b/lib.py::run", "b/lib.py:2", "use_b.py:1:19"):
        assert places(project.refs(target)) == [("definition", "b/lib.py"), ("import", "use_b.py")]
    assert places(project.refs("run", near="use_b.py")) == [
        ("definition", "b/lib.py"),
        ("definition", "a/lib.py"),
        ("import", "use_b.py"),
        ("import", "use_a.py"),
    ]
    assert places(project.refs("local.py:2:12")) == [("definition", "local.py"), ("mention", "local.py")]


def test_guesses_and_text_are_marked_and_come_last(browse):
    doors = "class Door:\n    def close(self): pass\nclass Tap:\n    def close(self): pass\n"
    user = "from doors import *\n# close it\n"
    user += "def f(door, tap):\n    door.close()\n    tap.close()\n    Door().close()\n"
    project = browse({"doors.py": doors, "user.py": user})
    found = project.refs("Door.close")
    assert [(each.line, each.resolution) for each in found.references] == [
        (2, "exact"),
        (6, "exact"),
        (4, "likely"),
        (2, "text"),
    ]
    assert found.notes[0].startswith("1 more")
    assert project.refs("close").counts == {"definition": 2, "call": 3, "mention": 1}


@pytest.mark.parametrize(
    "files",
    [
        {
            "a.py": "def weigh(): pass\n",
            "b.py": "from a import weigh as w\n",
            "c.py": "from b import w\nw()\n",
        },
        {"a.ts": "export function weigh() {}\n", "c.ts": "import { weigh as w } from './a'\nw()\n"},
        {
            "a.ts": "export function weigh() {}\n",
            "b.ts": "export { weigh as w } from './a'\n",
            "c.ts": "import { w } from './b'\nw()\n",
        },
        {"a.js": "export default function weigh() {}\n", "c.js": "import w from './a'\nw()\n"},
        {"src/lib.rs": "mod c;\npub fn weigh() {}\n", "src/c.rs": "use crate::weigh as w;\nfn f() { w() }\n"},
    ],
)
def test_uses_under_another_name_are_found(browse, files):
    calls = browse(files).refs("weigh", options=UseOptions(kinds=("call",))).references
    assert [(each.path, each.line) for each in calls] == [(list(files)[-1], 2)]


def test_totals_are_true_and_uses_stream_in_nearest_first(browse):
    project = browse({f"m{number:02}.py": "def run():\n    run()\n" for number in range(15)})
    streamed = []
    found = project.refs("run", "m07.py", limit=12, on_found=streamed.extend)
    assert [each.kind for each in found.references] == ["definition"] * 10 + ["call"] * 2
    assert (found.truncated, found.total, len(streamed), streamed[0].path) == (True, 30, 30, "m07.py")
    rest = project.refs("run", "m07.py", options=UseOptions(offset=12))
    assert not rest.truncated and {*found.references, *rest.references} == set(streamed)


def test_a_name_needs_no_definition(browse):
    project = browse({"a.py": "os.path.join(a)\njoin(b)\n配置 = _ <= 1\n"})
    lines = {
        "os.path.join": [1],
        "join": [1, 2],
        "配置": [3],
        "_": [3],
        "<=": [3],
        "nope": [],
        "": [],
        "\udcff": [],
    }
    assert {name: [each.line for each in project.refs(name).references] for name in lines} == lines


def test_a_very_long_line_is_cut_around_the_name(browse):
    (found,) = browse({"a.js": "a(1);" * 2000 + "load();" + "b(2);" * 2000}).refs("load").references
    assert (found.kind, found.column) == ("call", 10_001)
    assert "load()" in found.snippet
    assert len(found.snippet) <= MAX_SNIPPET_CHARS


FAR_FILES = {
    "core/cart.py": "class Cart:\n    def total(self): ...\n    def weigh(self): ...\n",
    "core/order.py": "class Order:\n    def total(self): ...\n",
    "shop/making.py": "from core.cart import Cart\ndef make() -> Cart: ...\n",
    "till/paying.py": "from shop.making import make\nmake().total()\n",
    "notes.md": "Call total.\n",
    **{f"other/far{n}.py": "# total\nthing.weigh()\n" for n in range(10)},
}


def test_far_code_is_read_only_where_imports_lead_to_one_of_several_namesakes(browse, monkeypatch):
    monkeypatch.setattr(finding, "_ALWAYS_READ_FILES", 1)
    project = browse(FAR_FILES)
    found = project.refs("Cart.total")
    assert places(found) == [
        ("definition", "core/cart.py"),
        ("call", "till/paying.py"),
        ("mention", "notes.md"),
    ]
    assert found.notes[0].startswith("10 far files that hold 'total' do not import this one")
    assert len(project.refs("total").references) == 14
    assert len(project.refs("Cart.weigh").references) == 11


def test_far_code_is_read_where_the_language_needs_no_import(browse, monkeypatch):
    monkeypatch.setattr(finding, "_ALWAYS_READ_FILES", 1)
    files = {"a/a.c": "int usage(void) { return 0; }\n", "b/b.c": "static int usage(void) { return 1; }\n"}
    files |= {f"c/c{n}.c": "int usage(void);\nint run(void) { return usage(); }\n" for n in range(6)}
    assert browse(files).refs("a/a.c:1:5").counts["call"] == 6


def test_a_field_of_c_is_told_from_variables_of_its_name(browse):
    source = """\
struct box { int data; };
int data;
#define DATA(it) ((struct box *)it)->data
int get(struct box *it) {
    int copy = data;
    return it->data;
}
"""
    found = browse({"a.c": source}).refs("a.c:1:18").references
    assert [(each.line, each.resolution) for each in found] == [(1, "exact"), (3, "exact"), (6, "exact")]
