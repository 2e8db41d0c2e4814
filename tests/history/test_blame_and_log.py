"""Blame, logs and old revisions."""

import pytest

from codexlens.engine import CodexlensError, Location, UsageError
from tests.conftest import run_git, write_files
from tests.history.repos import NO_MODEL, changed_lines, edit, save, subjects


def blamed(blame):
    return [line.commit and line.commit.subject for line in blame.lines]


def test_blame_gives_each_line_its_commit_through_a_rename(shop):
    streamed = []
    blame = shop.blame("src/billing.py:4-5", on_lines=streamed.extend)
    assert blamed(blame) == ["Start", "Round the tax"]
    line = blame.lines[1]
    assert (line.line, line.text, line.commit.author) == (5, "    return amount * RATE // 1", "Test")
    assert line.origin == Location(shop.root, "src/pay.py", 5, revision=line.commit.hash)
    assert set(streamed) == set(blame.lines)


def test_uncommitted_edits_and_renames_shift_lines_but_keep_their_commits(shop, root):
    run_git(root, "mv", "src/billing.py", "src/money.py")
    edit(root, "src/money.py", "RATE = ", "import os\nRATE = ")
    assert blamed(shop.blame("src/money.py:1-6")) == [None, *["Start"] * 4, "Round the tax"]
    assert subjects(shop.log("src/money.py:6-6")) == ["Round the tax", "Start"]
    assert len(shop.log("src/money.py").entries) == 3
    assert not shop.log("src/money.py:1-1").entries
    write_files(root, {"new.py": "a\nb"})
    assert blamed(shop.blame("new.py")) == [None, None]


def test_from_a_line_to_its_commit_and_on_to_the_blame_before(shop):
    origin = shop.blame("src/billing.py:5").lines[0].origin
    details = shop.commit(origin.revision)
    assert (details.commit.subject, details.commit.body) == (
        "Round the tax",
        "Half cents upset the auditors.",
    )
    assert changed_lines(details.files[0]) == ["-    return amount * RATE", "+    return amount * RATE // 1"]
    before = shop.before(origin)
    assert before == Location(shop.root, "src/pay.py", 5, revision=details.parent)
    document = shop.document_at(before.path, before.revision)
    assert (document.lines[4], document.enclosing(5)[0].name) == ("    return amount * RATE", "tax")
    (line,) = shop.blame("src/pay.py:5", before.revision).lines
    assert line.commit.subject == "Start"
    assert shop.before(line.origin) is None


def test_the_place_before_a_commit_follows_its_renames_and_shifts(shop, root):
    edit(root, "src/billing.py", "RATE = ", "import os\nimport re\nRATE = ")
    run_git(root, "mv", "src/billing.py", "src/money.py")
    save(root, "Move")
    places = [shop.before(Location(root, "src/money.py", line, revision="HEAD")) for line in (2, 3, 17)]
    assert [(place.path, place.line) for place in places] == [("src/billing.py", n) for n in (1, 1, 15)]


def test_a_files_log_follows_renames_and_pages(shop):
    streamed = []
    log = shop.log("src/billing.py", on_entry=streamed.append, patch=True)
    assert subjects(log) == ["Rename pay to billing", "Round the tax", "Start"]
    assert [entry.files[0].status for entry in log.entries] == ["renamed", "modified", "added"]
    assert (log.entries[0].files[0].old_path, log.entries[2].files[0].added) == ("src/pay.py", 15)
    assert (tuple(streamed), log.truncated) == (log.entries, False)
    page = shop.log("src/billing.py", limit=1, offset=1)
    assert (subjects(page), page.truncated, page.entries[0].files[0].hunks) == (["Round the tax"], True, None)
    assert subjects(shop.log("src/pay.py"))[-1] == subjects(shop.log("src"))[-1] == "Start"


@pytest.mark.parametrize("target", ["tax", "src/billing.py::tax", "src/billing.py:4", "src/billing.py:4-5"])
def test_a_symbols_log_has_only_its_own_commits_and_lines(shop, root, target):
    edit(root, "src/billing.py", "EUR", "USD")
    save(root, "Bill in dollars")
    shop.index(NO_MODEL)
    log = shop.log(target, patch=True)
    assert (subjects(log), log.lines) == (["Round the tax", "Start"], (4, 5))
    assert [entry.files[0].patch for entry in log.entries] == [
        "@@ -4,2 +4,2 @@\n def tax(amount):\n-    return amount * RATE\n+    return amount * RATE // 1\n",
        "@@ -0,0 +4,2 @@\n+def tax(amount):\n+    return amount * RATE\n",
    ]


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8", "\r\n"), ("utf-8", "\r"), ("utf-16", "\r\n"), ("cp1252", "\n")]
)
def test_old_revisions_read_the_same_in_any_encoding(shop, root, encoding, line_end):
    def saved(*lines):
        return {"é a.txt": "".join(line + line_end for line in lines).encode(encoding)}

    first, last = "Le café était très réputé à Orléans", "où l'été dure"
    save(root, "One", saved(first, "old", last))
    save(root, "Two", saved(first, "new", last))
    assert shop.document_at("é a.txt", "HEAD~").lines == (first, "old", last)
    assert changed_lines(shop.commit("HEAD").files[0]) == ["-old", "+new"]
    assert changed_lines(shop.log("é a.txt:2-2", patch=True).entries[0].files[0]) == ["-old", "+new"]
    # To git, a file whose lines end in CR is one line.
    assert blamed(shop.blame("é a.txt")) == (["Two"] * 3 if line_end == "\r" else ["One", "Two", "One"])


def test_a_merge_shows_what_it_brought_and_a_binary_file_has_a_note(shop, root):
    run_git(root, "switch", "--create", "logo")
    save(root, "Add a logo", {"logo.png": b"\x89PNG\r\n\x1a\n" + bytes(range(256)) + bytes(99)})
    run_git(root, "switch", "main")
    run_git(root, "merge", "--no-ff", "logo")
    assert [(file.path, file.note) for file in shop.commit("HEAD").files] == [("logo.png", "binary file")]


def test_a_nested_repository_has_its_own_history(shop, root):
    (root / "vendor").mkdir()
    run_git(root / "vendor", "init")
    save(root / "vendor", "Theirs", {"lib.py": "a = 1\n"})
    (line,) = shop.blame("vendor/lib.py").lines
    assert (line.commit.subject, line.origin.path) == ("Theirs", "vendor/lib.py")
    assert shop.commit(line.commit.hash, near="vendor/lib.py").files[0].path == "vendor/lib.py"


@pytest.mark.parametrize("target", ["README.md:0", "README.md:3-2", "README.md:9", "", "a\0"])
def test_a_bad_range_is_refused(shop, target):
    with pytest.raises(UsageError):
        shop.blame(target)


def test_a_path_that_never_was_is_an_error(shop):
    for ask in (shop.blame, shop.log, shop.diff):
        with pytest.raises(CodexlensError, match=r"no/such\.py"):
            ask("no/such.py")
