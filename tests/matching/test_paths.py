"""Fuzzy path ranking."""

import pytest
from hypothesis import given, strategies as st

from codexlens.engine.api.highlights import marked_spans
from codexlens.engine.search.paths.finder import PathFinder, PathHighlight, PathMatch
from codexlens.engine.search.paths.typed import looks_like_path

PATHS = [
    "README.md",
    "src/app.py",
    "src/app/views.py",
    "src/application.py",
    "src/wrapper.py",
    "src/web_app.py",
    "src/a_pretty_page.py",
    "src/alphap.py",
    "tests/deep/app.py",
    "homes/hue/config_flow.py",
    "homes/nest/config_flow.py",
    "java/UserAccountController.java",
    "java/Unreachable.java",
    "pages/[slug].tsx",
    "源码/配置.py",
    "odd\udcff\nname.txt",
]


def found(text: str, paths: list[str] = PATHS, limit: int = 10) -> list[str]:
    return [match.path for match in PathFinder(paths).find(text, limit)]


def test_better_kinds_of_match_come_first() -> None:
    assert found("app", limit=8) == [
        "src/app.py",
        "tests/deep/app.py",
        "src/application.py",
        "src/web_app.py",
        "src/app/views.py",
        "src/wrapper.py",
        "src/a_pretty_page.py",
        "src/alphap.py",
    ]


@pytest.mark.parametrize(
    ("text", "best"),
    [
        ("deep/app.py", "tests/deep/app.py"),
        ("deep\\app.py", "tests/deep/app.py"),
        ("readme", "README.md"),
        ("flow nest", "homes/nest/config_flow.py"),
        ("nest conflo", "homes/nest/config_flow.py"),
        ("nest/cf", "homes/nest/config_flow.py"),
        ("uac", "java/UserAccountController.java"),
        ("wrpr", "src/wrapper.py"),
        ("wrappre.py", "src/wrapper.py"),
        ("applicetion", "src/application.py"),
        ("[slug]", "pages/[slug].tsx"),
        ("配置", "源码/配置.py"),
        ("odd\udcff", "odd\udcff\nname.txt"),
    ],
)
def test_the_meant_file_is_first(text: str, best: str) -> None:
    assert found(text)[0] == best


@pytest.mark.parametrize("text", ["", " ", "zzzz", "app zzzz", ":12", ".*", "a" * 2000])
def test_nonsense_finds_nothing(text: str) -> None:
    assert found(text) == []


@pytest.mark.parametrize("text", ["src/app.py:12", "./src/app.py:12:5", "src/app.py:12:"])
def test_a_line_may_follow_the_path(text: str) -> None:
    column = 5 if text.endswith(":5") else None
    assert PathFinder(PATHS).find(text, 1) == [PathMatch("src/app.py", 1.0, 12, True, column)]


def test_only_a_real_part_of_the_path_is_literal() -> None:
    finder = PathFinder(PATHS)
    assert finder.find("hue/config", 1)[0].literal
    assert not finder.find("hue/flow", 1)[0].literal


def test_the_best_is_found_behind_many_shallower_matches() -> None:
    crowd = [f"{name}{number}.c" for number in range(300) for name in ("planet", "net", "xaxbxc")]
    assert found("net", [*crowd, "a/b/c/net.c"], limit=1) == ["a/b/c/net.c"]
    assert found("abc", [*crowd, "x/y/z/any_big_cat.c"], limit=1) == ["x/y/z/any_big_cat.c"]


def test_a_filter_applies_before_the_limit() -> None:
    finder = PathFinder([*(f"a{number}.c" for number in range(300)), "deep/er/a.py"])
    assert [match.path for match in finder.find("a", 1, lambda path: path.endswith(".py"))] == [
        "deep/er/a.py"
    ]


def test_the_typed_case_settles_a_tie() -> None:
    assert found("Makefile", ["a/makefile", "b/Makefile"]) == ["b/Makefile", "a/makefile"]


@given(st.lists(st.text("abA_/.İ", min_size=1, max_size=8), unique=True), st.text("abA_/. (İ", max_size=5))
def test_ranking_ignores_the_order_of_the_list(paths: list[str], text: str) -> None:
    matches = PathFinder(paths).find(text, 5)
    assert matches == PathFinder(paths[::-1]).find(text, 5)
    assert [match.score for match in matches] == sorted((match.score for match in matches), reverse=True)
    for match in matches:
        edges = [edge for span in marked_spans([PathHighlight(text)], match.path) for edge in span]
        assert edges == sorted(set(edges))
        assert all(0 <= edge <= len(match.path) for edge in edges)


def test_the_marker_shows_what_fitted() -> None:
    assert marked_spans([PathHighlight("app")], "app/app.py") == [(4, 7)]
    assert marked_spans([PathHighlight("hue conflo:3")], "hue/config_flow.py") == [(0, 3), (4, 7), (11, 14)]


@pytest.mark.parametrize(
    "text", ["src/app", "app.py", "app.py:12", "./a", "Makefile", "README", ".gitignore", "my docs/a.md"]
)
def test_what_looks_like_a_path(text: str) -> None:
    assert looks_like_path(text)


@pytest.mark.parametrize(
    "text",
    ["Flask.run", "app", "Profile", "what is in app.py", "read/write lock", "http://a/b", "/", "a.py::run"],
)
def test_what_does_not_look_like_a_path(text: str) -> None:
    assert not looks_like_path(text)
