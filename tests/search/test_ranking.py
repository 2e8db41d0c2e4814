"""The order of an answer, its groups, and the lines that it lands on."""

import time

import pytest

from codexlens.engine import PageHit, SearchOptions, SymbolHit
from codexlens.engine.search.query.legs import Leg
from codexlens.engine.search.rank.scoring import OF_CHUNKS, OF_FILES, fitted_weights
from codexlens.engine.search.rank.signals import OF_FILE
from tests.conftest import run_git, write_files
from tests.sample import FILES


def kinds(answer):
    return "".join("s" if isinstance(hit, SymbolHit) else "p" for hit in answer.results)


def many(count):
    return {
        f"m{n}.py": f'def load_item():\n    """Read one stored record {n}."""\n    pass\n'
        for n in range(count)
    }


def test_an_identifier_puts_its_definition_first_and_then_the_pages_that_use_it(project):
    answer = project.search("authenticate_user")
    assert answer.exact_match
    assert answer.note is None
    assert (answer.results[0].symbol.symbol_id, answer.results[0].exact) == (
        "src/shop/auth.py::authenticate_user",
        True,
    )
    assert [(hit.path, hit.line) for hit in answer.pages] == [
        ("src/shop/auth.py", 15),
        ("src/shop/orders.py", 22),
        ("tests/test_auth.py", 5),
    ]


def test_near_names_are_marked_as_such(project):
    answer = project.search("authenticate_usr")
    assert answer.exact_match is False
    assert "near names" in answer.note
    assert not answer.results[0].exact
    assert project.search("check the password").exact_match is None


def test_the_querys_shape_shares_out_the_limit(indexed):
    project = indexed(many(12))
    eight = SearchOptions(limit=8)
    assert kinds(project.search("load_item", eight)) == "sssspppp"
    assert kinds(project.search("where is load_item called", eight)) == "sssspppp"
    assert kinds(project.search("read a stored record", eight)) == "ppppppss"
    assert kinds(project.search("read a stored record", SearchOptions(limit=20))) == "p" * 12 + "s" * 8


def test_a_question_finds_the_function_that_answers_it(project):
    answer = project.search("how long to wait after a failed delivery")
    assert isinstance(answer.results[0], PageHit)
    assert (answer.results[0].path, answer.results[0].line) == ("worker/queue.go", 12)
    assert answer.symbols[0].symbol.name == "Retry"


def test_a_page_lands_on_code_and_not_on_its_licence_or_imports(indexed):
    head = "# Copyright: the parser project\nimport parser\n\n\n"
    project = indexed({"main.py": head + "def other():\n    pass\n\n\ndef run():\n    parser.go()\n"})
    assert [project.search(query).pages[0].line for query in ("parser", "the parser")] == [10, 10]


def test_what_several_legs_find_is_one_row(project):
    answer = project.search("hash_password")
    [hit] = [hit for hit in answer.symbols if hit.symbol.name == "hash_password"]
    assert {"exact", "fuzzy"} <= set(hit.sources)
    assert len({hit.path for hit in answer.pages}) == len(answer.pages)


def test_tests_and_decisions_rank_lower_unless_asked_for(project):
    assert project.search("authenticate a user").pages[0].path == "src/shop/auth.py"
    assert project.search("tests that authenticate a user").pages[0].path == "tests/test_auth.py"
    assert project.search("signed cookies for sessions").pages[0].path == "src/shop/session.py"
    assert project.search("why sessions in signed cookies").pages[0].page_type == "decision"


def test_docs_and_config_are_found(project):
    assert project.search("installation").pages[0].path == "README.md"
    assert project.search("project dependencies").pages[0].path == "pyproject.toml"


def test_recent_changes_settle_near_ties(make_repo, open_project):
    root = make_repo({})
    run_git(root, "init")
    for name, days in (("a.py", 200), ("b.py", 60), ("c.py", 1)):
        write_files(root, {name: "connect(socket)\n"})
        date = f"{int(time.time()) - days * 86400} +0000"
        run_git(root, "add", name)
        run_git(root, "commit", "-m", name, GIT_AUTHOR_DATE=date, GIT_COMMITTER_DATE=date)
    project = open_project(root)
    project.index()
    pages = project.search("connect socket", SearchOptions("exact")).pages
    assert [(hit.path, hit.shares.get("recency", 0)) for hit in pages] == [
        ("c.py", 0.03),
        ("b.py", 0.015),
        ("a.py", 0),
    ]


@pytest.mark.parametrize("query", ["check the password", "hash_password", '"import time"'])
def test_the_shares_add_up_to_the_score(project, query):
    for hit in project.search(query).results:
        assert sum(hit.shares.values()) == pytest.approx(hit.score)


def test_weights_change_the_order_and_zero_turns_a_leg_off(indexed):
    project = indexed(
        {
            "a.py": "def paint(car):\n    # Kernel socket thread mutex buffer compiler\n    return car\n",
            "b.py": "def drive():\n    # Vehicle automobile physician hospital nurse\n    pass\n",
        }
    )

    def first(weights):
        return project.search("car doctor", SearchOptions("hybrid", weights=weights)).pages[0]

    assert first((0.9, 0.1, 0.01)).path == "a.py"
    assert first((0.01, 0.01, 0.9)).path == "b.py"
    assert first((1, 0, 0)).sources == ("exact",)
    assert first((0, 0, 1)).sources == ("vector",)


def test_every_weight_has_the_sign_and_the_legs_of_its_signal():
    for profile, rankings in fitted_weights().items():
        for ranked, weights in rankings.items():
            signals = OF_FILES if ranked == "files" else OF_CHUNKS
            for name in weights.keys() - {OF_FILE}:
                assert weights[name] * signals[name].sign > 0, (profile, name)
                assert profile != "text" or Leg.VECTOR not in signals[name].legs


def test_matching_the_text_or_the_name_never_lowers_a_score(project):
    for hit in project.search("check a user's password").results:
        assert all(hit.shares.get(name, 0) >= 0 for name in ("text", "coverage", "name_fit", "file_name"))
    assert project.search("check a user's password").symbols[0].shares["coverage"] > 0


QUESTIONS = {
    "is this visit too old": "expired",
    "add up what the customer has to pay": "total_price",
    "derive a hash with a salt": "hash_password",
    "reject a wrong password": "authenticate_user",
    "store an order in the database": "save",
    "wait before sending mail again": "Retry",
    "get a bearer token in the browser": "getAuthToken",
    "sign in and buy": "checkout",
    "show cents as dollars": "formatPrice",
    "messages waiting to be sent": "Queue",
    "verify someone's login credentials": "authenticate_user",
    "reduce the cost by a rebate": "total_price",
}


@pytest.mark.parametrize(("mode", "least"), [("hybrid", 0.8), ("exact", 0.6), ("pure-vector", 0.7)])
def test_the_mean_reciprocal_rank_of_questions_holds(project, mode, least):
    ranks = []
    for question, name in QUESTIONS.items():
        names = [hit.symbol.name for hit in project.search(question, SearchOptions(mode, limit=40)).symbols]
        ranks.append(1 / (names.index(name) + 1) if name in names else 0)
    assert sum(ranks) / len(ranks) >= least, ranks


def test_a_lone_word_that_the_repository_lacks_gets_its_nearest_meanings(indexed):
    project = indexed({path: text for path, text in FILES.items() if "login" not in text})
    assert project.search("login").results
    assert not project.search("zxqvk").results


def test_a_snippet_of_a_minified_line_shows_the_match(indexed):
    project = indexed({"app.js": "var a=1;" * 100_000 + "sendBeacon(url);" + "var b=2;" * 10_000})
    [hit] = project.search("send beacon").pages
    assert "sendBeacon" in hit.snippet
    assert len(hit.snippet) <= 300
    assert hit.snippet_cut


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("token", "x = getAuthToken(tokens)", ["Token", "tokens"]),
        ("expiring sessions", "Session.expired", ["Session", "expired"]),
        ("authentcate", "authenticate_user()", ["authenticate"]),
        ("hashPassword", "hash_password(x)", ["hash_password"]),
    ],
)
def test_the_marker_finds_what_matched(project, query, text, marked):
    assert [text[start:end] for start, end in project.search(query).marker(text)] == marked


def test_a_sentence_does_not_land_on_an_import_that_has_more_of_its_words(indexed):
    source = "from retry_socket_pool import a\n\n\ndef other():\n    pass\n\n\ndef run():\n    a.retry()\n"
    assert indexed({"main.py": source}).search("retry the socket pool").pages[0].line in (8, 9)
