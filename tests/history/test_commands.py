"""`blame`, `log` and `changes` on the command line."""

import pytest

from tests.cli.running import ask, run
from tests.conftest import run_git
from tests.history.repos import edit, save


@pytest.fixture(autouse=True)
def here(root, monkeypatch):
    monkeypatch.chdir(root / "src")


def test_blame_takes_a_path_from_here_and_needs_no_index(root):
    edit(root, "src/billing.py", "def tax", "def vat")
    new, old = ask("blame", "billing.py:4-5")["results"]
    assert (new["line"], new["commit"], new["text"]) == (4, None, "def vat(amount):")
    assert (old["path"], old["subject"], old["original_path"]) == (
        "src/billing.py",
        "Round the tax",
        "src/pay.py",
    )
    first, second = run("blame", "src/billing.py:4-5").out.splitlines()
    assert "Not committed yet" in first
    assert second.startswith(f"{old['commit'][:10]} {old['date'][:10]} Test ")


def test_log_flags_a_cut_and_adds_diffs():
    cut = run("log", "--json", "-n", "1", "billing.py")
    assert (cut.json["truncated"], len(cut.json["results"])) == (True, 1)
    assert "older commits" in cut.err
    ask("init", "--no-embeddings")
    log = ask("log", "tax", "--patch")
    assert (log["symbol_id"], log["truncated"]) == ("src/billing.py::tax", False)
    assert "\n+    return amount * RATE // 1\n" in log["results"][0]["files"][0]["patch"]
    assert "    Half cents upset the auditors.\n" in run("log", "tax", "--patch").out
    assert ask("log", "pay.py")["results"][0]["files"] == [{"path": "src/pay.py", "status": "deleted"}]


def test_changes_lists_symbols_and_true_totals(root):
    save(root, "Before", {"a.txt": "a\n"})
    edit(root, "src/billing.py", "mail(self)", "post(self)")
    (file,) = ask("changes")["results"]
    assert (file["added"], file["removed"], "patch" in file) == (1, 1, False)
    assert [(row["status"], row["symbol_id"]) for row in file["symbols"]] == [
        ("modified", "src/billing.py::Invoice::send")
    ]
    assert "+        return post(self)" in run("changes", "--patch").out
    cut = run("changes", "--json", "-n", "1", "HEAD~")
    assert (cut.json["total"], cut.json["truncated"]) == (2, True)
    assert "1 of 2 files" in cut.err


def test_control_characters_in_history_are_shown_as_symbols(root):
    save(root, "Clear \x1b[2J", {"src/a.txt": "\x1b]0;title\x07\n"})
    for argv in (["blame", "a.txt"], ["log", "--patch", "a.txt"], ["changes", "--patch", "HEAD~"]):
        out = run(*argv).out
        assert "␛" in out
        assert "\x1b" not in out


@pytest.mark.parametrize(
    ("argv", "status", "code"),
    [
        (["changes", "nope"], 1, "unknown_revision"),
        (["changes", "--", "--output=x"], 1, "unknown_revision"),
        (["blame", "gone.py"], 1, "not_found"),
        (["log", "gone.py"], 1, "not_found"),
        (["blame", "."], 1, "not_found"),
        (["blame", "/etc/passwd"], 1, "outside_root"),
        (["blame", "billing.py:99"], 2, "bad_value"),
    ],
)
def test_failures_follow_the_envelope(argv, status, code):
    ran = run(argv[0], "--json", *argv[1:])
    assert (ran.status, ran.json["error"]["code"], ran.json["results"]) == (status, code, [])


def test_a_workspace_member_answers_for_its_own_files(root, tmp_path, make_repo, monkeypatch):
    other = make_repo({"web.js": "a\n"}, git=True, name="web")
    run_git(other, "mv", "web.js", "app.js")
    monkeypatch.chdir(tmp_path)
    for member in (root, other):
        assert run("workspace", "add", member).status == 0
    assert ask("blame", "web/app.js")["index"]["root"] == str(other)
    assert [row["status"] for row in ask("changes", "--repo", "web")["results"]] == ["renamed"]
