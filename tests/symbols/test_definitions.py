"""Going from a name to its definitions."""

import os

import pytest

from codexlens.engine import SearchOptions, find_definitions

FILES = {
    "src/web/__init__.py": "from .app import App\n",
    "src/web/app.py": "class App:\n    def run(self):\n        pass\n\ndef run():\n    pass\n",
    "src/jobs/worker.py": "def run():\n    pass\n",
    "src/jobs/queue.py": "run()\n",
    "src/main.py": "from jobs.worker import run\n",
    "tests/test_app.py": "def run():\n    pass\n",
    "tool.go": "package main\nfunc run() {\n}\n",
    "other.go": "package main\n",
    "Sum.java": "class Sum {\n  int add(int a) {}\n  int add(long a) {}\n}\n",
    "guide.md": "# run\n\n## Version 1.2\n",
}


def ids(project, target, near=None):
    return [symbol.symbol_id for symbol in project.definitions(target, near)]


def test_a_target_is_a_name_a_qualified_name_or_an_id(browse):
    project = browse(FILES)
    method = "src/web/app.py::App::run"
    expected = {
        "App.run": [method],
        "App::run": [method],
        "web.app.App.run": [method],
        "app.py::App.run": [method],
        method: [method],
        "web.App": ["src/web/app.py::App"],
        "app.run": ["src/web/app.py::run"],
        "src/web/app.py::run": ["src/web/app.py::run"],
        "app.py::run": ["src/web/app.py::run", method],
        "Sum.add": ["Sum.java::Sum::add", "Sum.java::Sum::add#2"],
        "Sum.java::Sum::add#2": ["Sum.java::Sum::add#2"],
        "Version 1.2": ["guide.md::run::Version 1.2"],
    }
    assert {target: ids(project, target) for target in expected} == expected


def test_near_names_are_not_definitions(browse):
    project = browse(FILES)
    for target in ("ru", "r_un", "Sum.run", "nope.py::run", "../x.py::run", "", "::", "a.", "'\"%", "\udcff"):
        assert ids(project, target) == []


def test_another_case_counts_only_when_there_is_no_exact_name(browse):
    project = browse({"a.py": "class Cart:\n    pass\ndef cart():\n    pass\nclass Till:\n    pass\n"})
    assert ids(project, "cart") == ["a.py::cart"]
    assert ids(project, "till") == ["a.py::Till"]


@pytest.mark.parametrize(
    ("near", "path"),
    [
        ("tests/test_app.py", "tests/test_app.py"),
        ("src/main.py", "src/jobs/worker.py"),
        ("src/jobs/queue.py", "src/jobs/worker.py"),
        ("src/web/__init__.py", "src/web/app.py"),
        ("other.go", "tool.go"),
    ],
)
def test_the_definition_that_a_file_sees_comes_first(browse, near, path):
    assert browse(FILES).definitions("run", near)[0].path == path


def test_tests_and_headings_come_last(browse):
    assert ids(browse(FILES), "run")[-2:] == ["tests/test_app.py::run", "guide.md::run"]


def test_a_body_comes_before_its_prototype(browse):
    body = "int sum(int a)\n{\n  return a;\n}\n"
    project = browse({"a.c": '#include "z.h"\n', "b.c": body, "z.h": "int sum(int a);\n", "z.c": body})
    assert ids(project, "sum", "a.c") == ["z.c::sum", "b.c::sum", "z.h::sum"]


def test_definitions_that_share_a_line_have_their_own_source(browse):
    sources = {"a": 'function a(x){return"é€"}', "b": "function b(y,\nz){return 2}", "c": "function c(){}"}
    project = browse({"x.min.js": f"// About a.\n{''.join(sources.values())};{'call();' * 50}\n"})
    a, b, c = (project.definitions(name)[0] for name in sources)
    assert list(project.sources([a, b, c])) == [f"// About a.\n{sources['a']}", sources["b"], sources["c"]]
    assert (a.signature, b.signature, c.signature) == (
        sources["a"],
        "function b(y, z){return 2}",
        sources["c"],
    )
    assert (a.doc, b.doc) == ("About a.", "")


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no colon in a file's name")
def test_an_id_leads_back_to_its_symbol_whatever_the_path_holds(browse):
    paths = ("a.py", "a::b.py", "Mod::Sub/a.py::c.py")
    project = browse(dict.fromkeys(paths, "class A:\n    def run(self): ...\n"))
    for path in paths:
        _, found = find_definitions(f"{path}::A::run", [project])
        assert [symbol.symbol_id for symbol in found] == [f"{path}::A::run"]


def test_an_attribute_is_found_by_name_but_is_no_part_of_the_outline(browse):
    project = browse({"a.py": "class A:\n    def start(self):\n        self.x = 1\n    y: int\n"})
    assert ids(project, "A.x") == ["a.py::A::x"]
    assert [symbol.name for symbol in project.document("a.py").symbols] == ["A", "start", "y"]


@pytest.mark.parametrize("mode", ["symbol", "hybrid"])
def test_a_search_leads_with_the_definition_that_a_look_up_does(browse, mode):
    client = "<?php\nnamespace {};\nclass Client {{\n  function request() {{}}\n}}\n"
    project = browse(
        {**FILES, "a/Client.php": client.format("A"), "b/Client.php": client.format("Shop\\Web")}
    )
    assert ids(project, "Shop\\Web\\Client::request") == ["b/Client.php::Client::request"]
    for target in (
        "run",
        "RUN",
        "app.run",
        "web.App",
        "app.py::run",
        "Sum.add",
        "Sum.java::Sum::add#2",
        "Shop\\Web\\Client::request",
    ):
        first = project.search(target, SearchOptions(mode=mode)).symbols[0]
        assert (first.symbol.symbol_id, first.exact) == (ids(project, target)[0], True)


def test_fields_of_one_name_leave_room_for_functions_and_types(browse):
    structs = "".join(f"type T{number} struct {{ timeout int }}\n" for number in range(20))
    project = browse({"a.go": f"package a\n{structs}type Timeout int\nfunc timeoutFor() {{}}\n"})
    hits = project.search("timeout", SearchOptions(mode="symbol", limit=5)).symbols
    assert [hit.symbol.name for hit in hits] == ["timeout", "timeout", "Timeout", "timeoutFor", "timeout"]
