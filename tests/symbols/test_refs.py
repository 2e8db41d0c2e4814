"""The uses of a name."""

import pytest

from codexlens.engine.api.limits import MAX_SNIPPET_CHARS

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
        ("mention", "a.py", 8, 9, "open"),
        ("call", "a.py", 10, 13, "open"),
        ("mention", "a.py", 11, 16, "open"),
        ("call", "a.py", 12, 19, "open"),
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


def test_a_qualified_name_puts_its_own_users_first(browse):
    files = {f"{name}/lib.py": "def run():\n    pass\n" for name in "ab"}
    files |= {f"use_{name}.py": f"from {name}.lib import run\n" for name in "ab"}
    project = browse(files)
    for target in ("b.lib.run", "b/lib.py::run"):
        assert places(project.refs(target)) == [
            ("definition", "b/lib.py"),
            ("import", "use_b.py"),
            ("import", "use_a.py"),
            ("definition", "a/lib.py"),
        ]
    assert places(project.refs("run", near="use_b.py"))[:3] == [
        ("definition", "b/lib.py"),
        ("definition", "a/lib.py"),
        ("import", "use_b.py"),
    ]


def test_many_definitions_leave_room_for_uses_within_the_limit(browse):
    project = browse({f"m{number}.py": "def run():\n    run()\n" for number in range(5)})
    found = project.refs("run", limit=4)
    assert [each.kind for each in found.references] == ["definition", "definition", "call", "call"]
    assert found.truncated
    assert not project.refs("run", limit=10).truncated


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
