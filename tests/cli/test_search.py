"""`search`: the JSON envelope, the flags and the formats."""

import io
import os
import re
import shlex
import shutil
import subprocess

import pytest

from codexlens.engine.api.vocabulary import MODE_ALIASES, MODES
from tests.cli.running import ask, paths, run
from tests.systems import posix_only


def test_the_envelope_of_an_identifier(shop):
    envelope = ask("search", "total_price")
    first = envelope["results"][0]
    assert 0 < first.pop("score") <= 1
    assert first == {
        "type": "symbol",
        "name": "total_price",
        "qualified_name": "shop.orders.Order.total_price",
        "kind": "method",
        "path": "src/shop/orders.py",
        "file": "src/shop/orders.py",
        "line": 12,
        "end_line": 14,
        "symbol_id": "src/shop/orders.py::Order::total_price",
        "signature": first["signature"],
    }
    page = next(row for row in envelope["results"] if row["type"] == "page")
    assert {"score", "title", "page_type", "path", "line", "start_line", "end_line", "snippet"} <= page.keys()
    assert page["start_line"] <= page["line"] <= page["end_line"]
    assert (envelope["query"], envelope["mode"], envelope["exact_match"]) == ("total_price", "hybrid", True)
    assert envelope["candidates"] == [{"path": path} for path in dict.fromkeys(paths(envelope))]
    assert envelope["index"] == {"root": str(shop), "index_age_days": 0, "index_behind": False}
    assert not {"note", "grep_hint", "_meta", "files", "error"} & envelope.keys()


def test_prose_puts_pages_first_and_near_names_are_marked(shop):
    prose = ask("search", "check", "the", "password")
    assert (prose["query"], prose["results"][0]["type"]) == ("check the password", "page")
    assert "exact_match" not in prose
    near = ask("search", "authentcate_user")
    assert near["exact_match"] is False
    assert "near names" in near["note"]


def test_every_mode_and_alias_reports_the_mode_that_ran(shop):
    expected = {mode: mode for mode in MODES} | MODE_ALIASES | {"auto": "hybrid", "EXACT": "exact"}
    for name, mode in expected.items():
        envelope = ask("search", "session", "-m", name)
        assert envelope["mode"] == mode
        assert "src/shop/session.py" in paths(envelope)
    assert ask("search", "shop/auth.py")["mode"] == "path"


def test_no_results_is_an_answer_with_a_hint_that_runs(shop):
    envelope = ask("search", "-m", "exact", "--", "-zqx'$(wvk)")
    assert envelope["results"] == []
    assert "No symbols matching 'zqxwvk'" in run("search", "-m", "symbol", "zqxwvk").out
    assert shlex.split(envelope["grep_hint"])[0] == "rg"
    if shutil.which("rg"):
        assert subprocess.run(shlex.split(envelope["grep_hint"])).returncode == 1


@pytest.mark.parametrize(
    "query", ["--force", "", " ", '"', "NOT", "*", "std::vec", 'foo("', "caf\udce9", "[/x]"]
)
def test_odd_queries_get_an_answer(shop, query):
    assert ask("search", "--", query)["query"] == query
    assert run("search", "--", query).status == 0


def test_a_querys_words_may_lie_between_flags(shop):
    envelope = ask("search", "check", "-file:auth", "-n", "3", "password", "-kind:test", "--", "--all")
    assert envelope["query"] == "check password --all -file:auth -kind:test"


def test_filters(shop):
    assert set(paths(ask("search", "password", "--lang", "ts"))) == {"web/client.ts"}
    assert set(paths(ask("search", "authenticate_user", "--kind", "test"))) == {"tests/test_auth.py"}
    assert {row["kind"] for row in ask("search", "session", "--symbol-kind", "class")["results"]} == {"class"}
    assert paths(ask("search", "session", "--page-type", "decision")) == ["docs/adr/0001-session-storage.md"]
    assert len(ask("search", "password", "-n", "2")["results"]) == 2


def test_a_subfolder_searches_the_whole_project_unless_it_is_named(shop, monkeypatch):
    monkeypatch.chdir(shop / "web")
    assert "src/shop/auth.py" in paths(ask("search", "password"))
    assert "../src/shop/auth.py" in run("search", "password").out
    assert set(paths(ask("search", "password", "-p", "."))) == {"web/client.ts"}


def test_a_search_catches_up_first(shop):
    (shop / "refunds.py").write_text("def refund_payment():\n    pass\n")
    assert paths(ask("search", "refund_payment"))[0] == "refunds.py"


def test_an_index_that_cannot_catch_up_says_so(shop, monkeypatch):
    monkeypatch.setattr("codexlens.engine.indexing.catching_up.MAX_CATCH_UP_FILES", 0)
    (shop / "refunds.py").write_text("pass\n")
    ran = run("search", "Order", "--json")
    assert ran.json["index"]["index_behind"] is True
    assert ran.json["index"]["stale_warning"] in ran.err


def test_full_explains_scores_and_a_zero_weight_turns_a_leg_off(shop):
    envelope = ask("search", "check the password", "--full", "--weights", "1,0,1")
    assert envelope["_meta"]["semantic_search"] is True
    assert envelope["_meta"]["model"]
    assert envelope["_meta"]["timings"]["total"] > 0
    for row in envelope["results"]:
        assert row["sources"]
        assert "fuzzy" not in row["sources"]
        assert row["confidence_score"] == row["score"]
        assert row["path"] in row["page_id"]
        assert sum(row["shares"].values()) == pytest.approx(row["score"], abs=0.01)
    assert " from exact" in run("search", "check the password", "--full").out


def test_files_only(shop):
    files = ask("search", "password", "-f", "-n", "3")["files"]
    assert len(set(files)) == 3
    assert run("search", "password", "-f", "-n", "3").out.splitlines() == files


def test_vimgrep_and_a_regex_that_is_cut_short(shop):
    ran = run("search", "-m", "regex", r"MAX_\w+|Sleep", "--format", "vimgrep")
    first, second = ran.out.splitlines()
    assert first == "src/shop/auth.py:7:1:MAX_ATTEMPTS = 3"
    assert second.startswith("worker/queue.go:13:7:")
    assert "--limit" in run("search", "-m", "regex", "def", "-n", "1").err
    assert run("search", "-m", "regex", "def", "-n", "1", "--format", "json").json["truncated"] is True


def test_tables_are_grouped_by_type(shop):
    out = run("search", "hash_password").out
    assert re.search(
        r"(?s)Name +Qualified Name +Kind +File +Line\n.*Score +Title +Type +Path +Snippet\n", out
    )
    assert re.search(r"\nMode: hybrid \| Searched 10 files in \d+ directories in [\d.]+ms\n$", out)


def test_a_table_cuts_snippets_but_json_does_not(shop):
    (row,) = ask("search", "-m", "regex", "scrypt")["results"]
    snippet = row["snippet"].strip()
    assert snippet.endswith("p=1)")
    assert f" {snippet[:49]}…\n" in run("search", "-m", "regex", "scrypt").out


@posix_only
def test_terminal_text_and_markup_are_shown_as_text(here):
    (here / "[bold]a\x1b[2J.py").write_text("def wipe():  # \x1b[2J [/x] :smile:\n    pass\n")
    ask("init")
    name = "[bold]a\x1b[2J.py"
    for argv in (
        ["search", "wipe"],
        ["search", "wipe", "--format=vimgrep"],
        ["symbol", "wipe"],
        ["refs", "wipe"],
    ):
        out = run(*argv).out
        assert "[bold]a␛[2J.py" in out
        assert "␛[2J [/x] :smile:" in out
        assert "\x1b" not in out
    assert "\x1b" not in run("page", name).out + run("search", "\x1b[2Jzqxwvk").out + run("page", "\x1b").err
    assert name in paths(ask("search", "wipe"))


def test_odd_names_come_out_as_they_can_be_opened(here):
    names = {"源码/a b.py", "[slug].tsx", os.fsdecode(b"caf\xe9.py"), "deep/" * 30 + "a.py"}
    for name in names:
        (here / name).parent.mkdir(parents=True, exist_ok=True)
        (here / name).write_text("zebra = 1\n")
    ask("init")
    assert set(run("search", "-m", "exact", "zebra", "-f").out.splitlines()) == names
    assert set(paths(ask("search", "-m", "exact", "zebra"))) == names
    assert "deep/" * 30 + "a.py" in run("search", "-m", "exact", "zebra").out


def test_a_dash_reads_the_whole_query_from_stdin(shop, monkeypatch):
    text = 'The total is wrong\r\nwith a "discount" on an order\r\n'
    for encoding in ("utf-8", "utf-16"):
        monkeypatch.setattr(
            "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(text.encode(encoding))))
        )
        envelope = ask("search", "-")
        assert envelope["query"] == 'The total is wrong\nwith a "discount" on an order'
        assert envelope["results"][0]["path"] == "src/shop/orders.py"


def test_a_cut_list_of_files_says_so(shop):
    done = run("search", "-f", "-n", "2", "authenticate_user")
    assert (len(done.out.splitlines()), "2 of 3 matching files" in done.err) == (2, True)
    envelope = ask("search", "-f", "-n", "2", "authenticate_user")
    assert (envelope["truncated"], envelope["total"]) == (True, 3)
