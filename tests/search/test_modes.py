"""What each mode finds."""

import shlex
from itertools import product

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from codexlens.engine import CodexlensError, IndexOptions, SearchOptions, UsageError
from codexlens.engine.api.vocabulary import MODES
from tests.sample import FILES

VERBS, NOUNS = ("open", "send", "draw", "stop"), ("door", "mail", "tree", "train", "song")


def search(project, query, mode="auto", **options):
    return project.search(query, SearchOptions(mode, **options))


def paths(answer):
    return [hit.path for hit in answer.results]


def names(answer):
    return [hit.symbol.name for hit in answer.symbols]


@pytest.mark.parametrize(
    ("query", "mode"),
    [
        ("session", "hybrid"),
        ("shop/auth.py", "path"),
        ("auth.py", "path"),
        ("Order.save", "hybrid"),
        ("no/such.py", "hybrid"),
    ],
)
def test_auto_takes_only_a_real_path_for_one(project, query, mode):
    assert search(project, query).mode == mode


def test_exact_tolerates_no_typo_and_fuzzy_does(project):
    assert not search(project, "authentcate", "exact").results
    assert names(search(project, "authentcate", "fuzzy"))[0] == "authenticate_user"
    assert names(search(project, "authentcate"))[0] == "authenticate_user"


def test_a_typo_that_runs_a_names_parts_together_still_finds_it(project):
    assert names(search(project, "totalxprice"))[0] == "total_price"


@pytest.mark.parametrize("query", ["thentic", "thtok"])
def test_fuzzy_finds_text_inside_names(project, query):
    answer = search(project, query, "fuzzy")
    assert query in answer.pages[0].snippet.lower()


def test_a_lone_identifier_has_to_occur_in_exact_mode(project):
    assert set(paths(search(project, "hash_password", "exact"))) == {"src/shop/auth.py"}
    assert not search(project, "user_authenticate", "exact").results


@pytest.mark.parametrize("mode", ["exact", "fuzzy", "hybrid", "symbol"])
def test_a_part_finds_the_whole_name(project, mode):
    assert "getAuthToken" in names(search(project, "token", mode))


@pytest.mark.parametrize("mode", ["exact", "hybrid"])
@pytest.mark.parametrize(
    ("query", "path"), [("配置", "zh.py"), ("配", "zh.py"), ("db", "db.py"), ("404", "http.py")]
)
def test_short_and_cjk_terms_are_found(indexed, mode, query, path):
    project = indexed({"zh.py": "# 读取配置文件\n", "db.py": "x = db.open()\n", "http.py": "MISSING = 404\n"})
    assert search(project, query, mode).results[0].path == path


@pytest.mark.parametrize("mode", ["pure-vector", "vector", "hybrid"])
def test_vectors_take_words_that_the_repository_never_uses(project, mode):
    assert not search(project, "purchase cost", "exact").results
    answer = search(project, "purchase cost", mode)
    assert answer.semantic
    assert "src/shop/orders.py" in paths(answer)[:2]


@pytest.mark.parametrize("mode", MODES)
def test_nonsense_gets_a_hint_and_no_results(project, mode):
    answer = search(project, "xqzjkwv", mode)
    assert not answer.results
    assert answer.grep_hint.startswith("rg ")
    assert "xqzjkwv" in answer.grep_hint


@pytest.mark.parametrize(
    "query",
    ["qqq_zzz_www", "xqzj_kwvv_123", "xqzj kwvv banana", "noSuchCookieAnywhereHere", "kwvv cookei xqzj"],
)
def test_nonsense_is_not_saved_by_one_real_word(project, query):
    assert not search(project, query).results


def test_an_unknown_name_gets_only_near_names(project):
    answer = search(project, "get_login_token")
    assert (names(answer), answer.exact_match) == (["getAuthToken"], False)
    assert {hit.path for hit in answer.pages} == {"web/client.ts"}


@pytest.mark.parametrize("query", ["merge_setting", "Merger"])
def test_a_name_gets_only_the_pages_that_use_it(indexed, query):
    project = indexed(
        {
            "defines.py": "def merge_setting():\n    pass\n\n\nclass Merger:\n    pass\n",
            "uses.py": "merge_setting(Merger())\n",
            "inside.py": "old_merge_setting_cache = old_merger\n",
            "parts.py": "setting = 1\nprint(value, merge)\n",
            "alike.py": "combine(join, options, fusion)\n",
        }
    )
    pages = {hit.path for hit in search(project, query, "vector").pages}
    assert pages == {"defines.py", "uses.py", "inside.py"}


@pytest.mark.parametrize("mode", ["hybrid", "exact"])
def test_a_qualified_name_opens_its_file_at_its_definition(indexed, mode):
    source = "class Session:\n    def run(self):\n        return 1\n\n\ndef session():\n    Session().run()\n"
    [page] = search(indexed({"a.py": source}), "Session.run", mode).pages
    assert (page.line, page.symbol_id) == (2, "a.py::Session::run")


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("token", "getAuthToken"),
        ("get_login_token", "getAuthToken"),
        ("authentcate", "authenticate_user"),
        ("retries", "MAX_RETRIES"),
        ("lonely walrus kind:function", "mascot"),
    ],
)
def test_a_definition_of_one_line_is_found_as_a_longer_one_is(indexed, query, name):
    python = [
        "MAX_RETRIES = 3",
        "def authenticate_user(): pass",
        "def mascot(): return 'lonely walrus'",
        "def other():\n    return 1\n",
    ]
    project = indexed({"a.py": "\n".join(python), "b.js": "function getAuthToken() { return 1; }\n"})
    assert names(search(project, query))[0] == name


@pytest.mark.parametrize(("query", "name"), [("operator==", "operator=="), ("v.cpp::V::size#2", "size")])
def test_an_operator_and_an_overloads_id_are_names(indexed, query, name):
    members = ["bool operator==(V) { return 1; }", "int size() { return 1; }", "int size(int) { return 2; }"]
    source = "\n".join(["struct V {", *members, "};"])
    answer = search(indexed({"v.cpp": source}), query)
    assert (answer.exact_match, answer.results[0].symbol.name) == (True, name)


def test_a_page_found_by_meaning_does_not_open_on_a_blank_line(indexed):
    project = indexed({"pets.txt": "\n\nThe dog barks.\n", "cash.txt": "Invoices and taxes.\n"})
    page = search(project, "animal", "pure-vector").pages[0]
    assert (page.path, page.line, page.snippet) == ("pets.txt", 3, "The dog barks.")


def test_initials_with_their_capitals_beat_a_prefix_and_a_typo(indexed):
    project = indexed(
        {"a.py": "def get(): ...\ndef gate(): ...\ndef getAuthTokenNow(): ...\ndef getAuthToken(): ...\n"}
    )
    assert names(search(project, "gAT", "symbol"))[0] == "getAuthToken"


@pytest.mark.parametrize(
    ("query", "symbol_id"),
    [
        ("Order.save", "src/shop/orders.py::Order::save"),
        ("session.py::save", "src/shop/session.py::Session::save"),
        ("Queue.Retry", "worker/queue.go::Queue::Retry"),
        ("total_p", "src/shop/orders.py::Order::total_price"),
        ("gAT", "web/client.ts::getAuthToken"),
        ("chekcout", "src/shop/orders.py::checkout"),
        ("format price", "web/client.ts::formatPrice"),
        ("hash_password()", "src/shop/auth.py::hash_password"),
    ],
)
def test_symbol_mode_finds_a_definition_by_any_form_of_its_name(project, query, symbol_id):
    assert search(project, query, "symbol").results[0].symbol.symbol_id == symbol_id


def test_regex_returns_every_line_and_says_when_the_limit_cut_it(project):
    answer = search(project, r"authenticate_user\(", "regex")
    assert [(hit.path, hit.line) for hit in answer.results] == [
        ("src/shop/auth.py", 15),
        ("src/shop/orders.py", 22),
        ("tests/test_auth.py", 4),
        ("tests/test_auth.py", 5),
    ]
    assert not answer.truncated
    assert search(project, r"authenticate_user\(", "regex", limit=3).truncated


def test_quoted_text_has_to_occur_and_is_landed_on(project):
    [hit] = search(project, '"wrong password"').results
    assert (hit.path, hit.line) == ("src/shop/auth.py", 18)
    assert "src/shop/auth.py" not in paths(search(project, 'password -"scrypt"'))
    assert paths(search(project, "=>")) == ["web/client.ts"]


@pytest.mark.parametrize("mode", ["vector", "pure-vector", "hybrid"])
def test_without_embeddings_full_text_answers_and_says_so(indexed, mode):
    project = indexed(FILES, IndexOptions(model="none"))
    answer = search(project, "signed cookie", mode)
    assert "src/shop/session.py" in paths(answer)
    assert answer.warnings[0].startswith("No embedder configured for this repo.")
    assert "codexlens reindex" in answer.warnings[0]
    assert (search(project, "cookie").mode, search(project, "cookie").warnings) == ("exact", ())


def test_the_command_in_that_warning_adds_the_embeddings(indexed):
    project = indexed(FILES, IndexOptions(model="none"))
    *_, flag, model = shlex.split(search(project, "cookie", "vector").warnings[0])
    assert flag == "--embedding-model"
    project.index(IndexOptions(model=model))
    assert search(project, "cookie", "vector").semantic


ODD = [
    "x=",
    "a.b",
    "std::vec",
    '"',
    "NOT",
    "*",
    "",
    "_",
    "a AND",
    "(",
    "\0",
    "\udcff",
    "%",
    "{}",
    "-",
    "'",
    "^a$",
]


@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(ODD) | st.text(max_size=6), max_size=3).map(" ".join), st.sampled_from(MODES))
def test_any_text_is_answered_or_is_a_bad_regex(project, query, mode):
    try:
        answer = search(project, query, mode)
    except UsageError as error:
        assert (mode, error.code) == ("regex", "bad_regex")
    else:
        assert all(0 <= hit.score <= 1 and hit.path in FILES for hit in answer.results)
        assert all(0 <= start < end <= len(query) for start, end in answer.marker(query))


def test_regex_finds_every_line_of_a_file_of_many_blocks(indexed):
    lines = [f"needle_{n}(é)" if n % 701 == 0 else f"filler = {n} * other" for n in range(1, 9814 + 1)]
    project = indexed({"big.txt": "\r\n".join(lines)})
    for pattern in (r"^needle_\d+", r"needle_\d+\(é\)$"):
        found = search(project, pattern, "regex", limit=100).results
        assert [hit.line for hit in found] == list(range(701, 9814 + 1, 701))


def test_a_search_of_nothing_says_why(make_repo, open_project):
    project = open_project(make_repo({}))
    with pytest.raises(CodexlensError, match="is empty"):
        project.index()
    assert search(project, "anything").warnings == (f"{project.root} is empty.",)


def test_a_rare_word_is_not_padded_with_every_other_file(indexed):
    others = {
        f"f{n}.py": f"def {verb}_{noun}(): pass\n" for n, (verb, noun) in enumerate(product(VERBS, NOUNS))
    }
    answer = search(indexed({**others, "zh.py": "# 計算\n"}), "計算", limit=40)
    assert answer.results[0].path == "zh.py"
    assert len(answer.pages) <= 5
