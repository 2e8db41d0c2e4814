"""Filters apply in every mode, before the limit."""

import shlex
from contextlib import closing

import pytest

from codexlens.engine import Project, SearchOptions, UsageError, load_config
from codexlens.engine.api.limits import MAX_QUERY_CHARS, MAX_RESULTS


def found(project, query, **options):
    return {hit.path for hit in project.search(query, SearchOptions(**options)).results}


@pytest.mark.parametrize("mode", ["hybrid", "exact", "fuzzy", "pure-vector", "symbol", "regex", "path"])
def test_a_filter_reaches_past_the_limit_and_the_rerank(indexed, mode):
    files = {f"parse{n}.py": "def parse():\n    return parse\n" for n in range(90)}
    project = indexed({**files, "deep/down/parse_more.go": "package a\n\nfunc parseMore() {}\n"})
    for query in ("parse lang:go", "parse file:deep/", "parse -lang:python", "parse file:*.go"):
        assert found(project, query, mode=mode, limit=1) == {"deep/down/parse_more.go"}


def test_roles_page_types_and_languages(project):
    assert (
        found(project, "authenticate kind:test")
        == found(project, "authenticate", kind="test")
        == {"tests/test_auth.py"}
    )
    assert "tests/test_auth.py" not in found(project, "authenticate -kind:test")
    assert found(project, "session", page_type="decision") == {"docs/adr/0001-session-storage.md"}
    assert found(project, "password", languages=("ts",)) == {"web/client.ts"}


def test_a_symbol_kind_leaves_only_such_symbols(project):
    for answer in (
        project.search("kind:class"),
        project.search("a signed in visit", SearchOptions(symbol_kind="class")),
    ):
        assert {hit.symbol.name for hit in answer.results} == {"Order", "Session"}
    assert not project.search("save -kind:method", SearchOptions("symbol")).results


def test_module_pages_are_folders(project):
    hit = project.search("check the password", SearchOptions(page_type="module_page")).results[0]
    assert (hit.path, hit.page_type) == ("src/shop", "module_page")


def test_a_filter_alone_lists_its_files_and_nothing_lists_none(project):
    assert found(project, "lang:go") == {"worker/queue.go"}
    assert not found(project, "  ")


def test_a_path_below_the_root_narrows(project):
    narrowed = Project.find(project.root / "web", load_config())
    assert (narrowed.root, found(narrowed, "password")) == (project.root, {"web/client.ts"})
    narrowed.close()


@pytest.mark.parametrize(
    ("query", "options", "message"),
    [
        ("a kind:thing", {}, "Valid values: implementation"),
        ("a lang:cobolt", {}, "python"),
        ("a", {"mode": "deep"}, "pure-vector"),
        ("a", {"limit": 0}, "between 1 and"),
        ("a", {"limit": MAX_RESULTS + 1}, "between 1 and"),
        ("a", {"weights": (0, 0, 0)}, "at least one"),
        ("a", {"weights": (1, float("nan"), 0)}, "at least one"),
        ("a" * (MAX_QUERY_CHARS + 1), {}, "longer than"),
    ],
)
def test_a_wrong_value_is_refused_with_what_is_valid(project, query, options, message):
    with pytest.raises(UsageError, match=message):
        project.search(query, SearchOptions(**options))


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ('load -"legacy"', "symbol"),
        ('load "modern"', "symbol"),
        ('load -"legacy"', "path"),
        ('load.py -"legacy"', "auto"),
        ('lang:python -"legacy"', "auto"),
    ],
)
def test_quoted_text_filters_names_paths_and_listings(indexed, query, mode):
    project = indexed(
        {"load.py": "def load():\n    legacy()\n", "new/load.py": "def load():\n    modern()\n"}
    )
    assert found(project, query, mode=mode, limit=1) == {"new/load.py"}


def test_filters_that_let_nothing_through_still_get_a_hint(project):
    assert project.search("lang:zig").grep_hint.startswith("rg --files ")


def test_the_hint_keeps_to_the_folder_that_was_searched(project):
    with closing(Project(project.root, project.config, "web")) as narrowed:
        assert shlex.split(narrowed.search("xqzjkwv").grep_hint)[-1] == str(project.root / "web")
