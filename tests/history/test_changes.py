"""What a branch has changed."""

import os

import pytest

from codexlens.engine import CodexlensError, Project
from tests.cli.running import ask, run
from tests.conftest import run_git, write_files
from tests.history.repos import NO_MODEL, changed_lines, edit, save


@pytest.fixture(autouse=True)
def branch(root):
    run_git(root, "switch", "--create", "feature")


def summary(changes):
    return {
        file.change.path: (file.change.status, [(c.status, c.symbol.name) for c in file.symbols])
        for file in changes.files
    }


def test_committed_staged_unstaged_and_untracked_work_all_count(shop, root):
    save(root, "Refund", {"src/refund.py": "def refund():\n    pass\n"})
    run_git(root, "switch", "main")
    save(root, "Meanwhile", {"other.py": "a = 1\n"})
    run_git(root, "switch", "feature")
    run_git(root, "rm", "README.md")
    edit(root, "src/billing.py", "self.net + ", "")
    edit(root, "src/billing.py", "def send", "def post")
    write_files(root, {"notes.txt": "todo\n", "node_modules/a/index.js": "a\n"})
    changes = shop.changes()
    assert (changes.base, changes.total_files) == ("main", 4)
    assert summary(changes) == {
        "README.md": ("deleted", [("deleted", "Shop")]),
        "notes.txt": ("added", []),
        "src/billing.py": ("modified", [("modified", "total"), ("added", "post"), ("deleted", "send")]),
        "src/refund.py": ("added", [("added", "refund")]),
    }
    assert "src/refund.py" not in summary(shop.changes("HEAD"))
    cut = shop.changes(limit=1)
    assert (len(cut.files), cut.total_files) == (1, 4)
    assert list(summary(Project(root, shop.config, "src").changes())) == ["src/billing.py", "src/refund.py"]


def test_touched_restored_and_converted_files_have_not_changed(shop, root):
    original = (root / "README.md").read_text()
    save(root, "Scribble", {"README.md": "scribble\n"})
    write_files(root, {"README.md": original})
    run_git(root, "config", "core.autocrlf", "true")
    (root / "src/billing.py").unlink()
    run_git(root, "checkout", "src/billing.py")
    os.utime(root / "src/billing.py", (1, 1))
    assert shop.changes().files == ()
    assert shop.diff("src/billing.py").change is None


def test_a_file_outside_a_sparse_checkout_is_not_deleted(shop, root):
    edit(root, "src/billing.py", "mail(", "post(")
    save(root, "Post")
    run_git(root, "sparse-checkout", "set", "docs")
    assert summary(shop.changes()) == {"src/billing.py": ("modified", [("modified", "send")])}


def test_a_renamed_file_has_only_its_edits(shop, root):
    run_git(root, "mv", "src/billing.py", "src/money.py")
    edit(root, "src/money.py", "EUR", "USD")
    (file,) = shop.changes().files
    assert (file.change.status, file.change.old_path, file.change.added) == ("renamed", "src/billing.py", 1)
    assert [change.symbol.name for change in file.symbols] == ["currency"]


def test_a_new_overload_or_a_moved_method_changes_no_other(shop, root):
    one, two, three = (
        f"    void f({kind} a) {{\n        g();\n    }}\n\n" for kind in ("int", "long", "char")
    )
    save(root, "Java", {"A.java": f"class A {{\n{one}{two}}}\n"})
    write_files(root, {"A.java": f"class A {{\n{three}{two}{one}}}\n"})
    (change,) = shop.changes("HEAD").files[0].symbols
    assert (change.status, change.symbol.signature.strip(" {")) == ("added", "void f(char a)")


def test_one_symbols_diff_and_the_gutter(shop, root):
    edit(root, "src/billing.py", "RATE = 0.2\n", "import os\nRATE = 0.2\n")
    edit(root, "src/billing.py", '    currency = "EUR"\n', "")
    edit(root, "src/billing.py", "mail(self)", "post(self)")
    assert shop.diff("src/billing.py").change.line_statuses() == {1: "added", 9: "deleted", 15: "modified"}
    change = shop.diff("src/billing.py::Invoice::send").change
    assert changed_lines(change) == ["-        return mail(self)", "+        return post(self)"]
    assert change.hunks[0].header == "@@ -14,2 +14,2 @@"
    assert shop.diff("src/billing.py::tax").change is None


def test_the_default_branch_is_the_remotes(root, tmp_path, open_project):
    run_git(root, "branch", "--move", "main", "stable")
    run_git(root, "branch", "--delete", "--force", "stable")
    with pytest.raises(CodexlensError, match="no default branch"):
        open_project(root).changes()
    run_git(tmp_path, "clone", root, "clone")
    assert open_project(tmp_path / "clone").changes().base == "origin/feature"


def test_each_symbol_has_its_callers_and_the_tests_that_reach_it(shop, root):
    test = "from src.billing import Invoice\n\n\ndef test_total():\n    assert Invoice().total()\n"
    tools = "def old_helper():\n    pass\n\n\ndef tidy():\n    old_helper()\n"
    save(root, "Test", {"tests/test_billing.py": test, "src/tools.py": tools})
    edit(root, "src/billing.py", "// 1", "// 2")
    edit(root, "src/tools.py", "def old_helper():\n    pass\n", "")
    assert "need an index" in shop.changes("HEAD").warnings[0]
    shop.index(NO_MODEL)
    tax, helper = (file.symbols[0].impact for file in shop.changes("HEAD").files)
    assert [caller.name for caller in (*tax.callers, *helper.callers)] == ["total", "tidy"]
    assert ([(test.name, test.chain) for test in tax.tests], tax.complete) == (
        [("test_total", ("total",))],
        True,
    )
    assert shop.changes("HEAD", callers=False).files[0].symbols[0].impact is None
    (row,) = ask("changes", "-p", root, "HEAD")["results"][0]["symbols"]
    assert (row["total_callers"], row["tests"][0]["name"], row["truncated"]) == (1, "test_total", False)
    assert "1 test: test_total (" in run("changes", "-p", root, "HEAD").out
