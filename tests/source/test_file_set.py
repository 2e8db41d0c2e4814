"""Which files a project has, in every layout."""

import os
import stat
import subprocess
import sys
from types import SimpleNamespace

import pytest

from codexlens.engine.source.tree import KnownFiles, compare, explain_empty
from tests.source.trees import commit, git, gits_files, listed, write
from tests.systems import linux_only, posix_only

RULES = {
    ".gitignore": "lib/*\n!lib/mine\n*.log\n!keep.log\n/out/\nbuild\n{a,b}.py\ndocs/**/*.tmp\n\\#x\n",
    "src/.gitignore": "!build\n/local.py\n!debug.log\n",
    "only/.gitignore": "*\n!*/\n!*.py\n",
}
FILES = (
    *("lib/mine/a.py", "lib/other/a.py", "lib/a.py", "x.log", "keep.log", "out/a.py", "src/out/a.py"),
    *("build/a.ts", "src/build/a.ts", "src/local.py", "src/deep/local.py", "src/debug.log", "a.py", "#x"),
    *("docs/a/b/c.tmp", "only/a/b.py", "only/a/b.c", ".github/ci.yml", "vendor/a.js", "源码/a b.py"),
    *("[slug].tsx", "-c"),
)


def test_the_files_are_gits_own_with_or_without_a_repository(root):
    write(root, *FILES, files=RULES)
    plain = listed(root)
    git(root, "init")
    assert plain == listed(root) == gits_files(root)
    assert {"lib/mine/a.py", "src/build/a.ts", ".github/ci.yml", "vendor/a.js"} <= plain
    assert not {"lib/a.py", "x.log", "src/local.py"} & plain


@pytest.mark.parametrize("count", [1, 80])
def test_tracked_files_count_though_a_rule_matches_them(root, count):
    write(root, "dist/deep/kept.js", "gone.py", *(f"{n}.log" for n in range(count)))
    commit(root)
    write(root, "dist/deep/new.js", "new.log", files={".gitignore": "dist/\n*.log\n"})
    (root / "gone.py").unlink()
    assert listed(root) == gits_files(root)
    assert {"dist/deep/kept.js", "0.log"} <= listed(root)


def test_gits_exclude_files_apply(root, home):
    write(root, "a.py", "local.py", "global.py", "named.py")
    git(root, "init")
    write(root, files={".git/info/exclude": "local.py\n"})
    write(home, files={".config/git/ignore": "global.py\n", "mine": "named.py\n"})
    assert listed(root) == {"a.py", "named.py"}
    git(root, "config", "--global", "core.excludesFile", "~/mine")
    assert listed(root) == {"a.py", "global.py"}


def test_submodules_and_nested_repositories_follow_their_own_rules(root, tmp_path):
    write(tmp_path / "library", "lib.py", "notes.log", files={".gitignore": "*.tmp\n"})
    commit(tmp_path / "library")
    commit(root)
    git(root, "submodule", "add", str(tmp_path / "library"), "vendor/library")
    write(
        root,
        "vendor/library/a.tmp",
        "nested/b.log",
        "hidden/c.py",
        files={".gitignore": "*.log\nvendor\nhidden"},
    )
    git(root / "nested", "init")
    git(root / "hidden", "init")
    assert listed(root) == {
        *(".gitignore", ".gitmodules", "nested/b.log"),
        *("vendor/library/.gitignore", "vendor/library/lib.py", "vendor/library/notes.log"),
    }


def test_a_sparse_worktree_has_what_is_checked_out(root, tmp_path):
    write(root, "top.py", "a/a.py", "b/b.py")
    commit(root)
    write(root, files={".git/info/exclude": "*.log\n"})
    git(root, "worktree", "add", str(tmp_path / "twin"))
    git(tmp_path / "twin", "sparse-checkout", "set", "--sparse-index", "a")
    write(tmp_path / "twin", "a/x.log")
    assert listed(tmp_path / "twin") == {"top.py", "a/a.py"}


def test_a_root_below_the_top_obeys_the_rules_above_it(root):
    write(root, "other.py", "pkg/a.py", "pkg/tracked.log", "pkg/gen/b.py")
    git(root, "init")
    git(root, "add", "pkg/tracked.log")
    write(root, "pkg/x.log", files={".gitignore": "*.log\n/pkg/gen\n"})
    assert listed(root / "pkg") == gits_files(root / "pkg") == {"a.py", "tracked.log"}


@pytest.mark.parametrize("in_git", [False, True])
def test_codexlensignore_only_takes_away(root, in_git):
    rules = {
        ".gitignore": "*.log",
        ".codexlensignore": "*.sql\n!*.log",
        "db/.codexlensignore": "!a.sql\n/old",
    }
    write(root, "x.log", "a.sql", "db/a.sql", "db/b.sql", "db/old/a.py", "old/a.py", files=rules)
    if in_git:
        commit(root)
    assert listed(root) == {*rules, "db/a.sql", "old/a.py"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_an_ignore_file_may_be_saved_on_windows(root, encoding):
    write(
        root,
        "a.py",
        "a.sql",
        "x.csv",
        files={".codexlensignore": "*.sql\r\n# café\r\n*.csv".encode(encoding)},
    )
    assert listed(root) == {".codexlensignore", "a.py"}


def test_version_control_folders_and_our_own_are_left_out(root):
    write(root, ".hg/store", ".svn/entries", ".git/broken", "cache/indexes/db", "cache/a.py", ".hidden")
    found = compare(root, KnownFiles({}, {}), exclude=[root / "cache/indexes", root.parent / "elsewhere"])
    assert set(found.changed) == {"cache/a.py", ".hidden"}


@linux_only
@pytest.mark.parametrize("in_git", [False, True])
def test_odd_names_are_found_and_judged(root, in_git):
    names = {"\udcff/\udcfe.py", ":(top)a.py", "new\nline.py", "back\\slash.py", "*.py"}
    write(root, *names, "\udcff/\udcfe.log", ":!x.log", files={".gitignore": "*.log\n"})
    if in_git:
        git(root, "init")
    assert listed(root) == {".gitignore", *names}


@posix_only
@pytest.mark.parametrize("in_git", [False, True])
def test_links_are_not_followed_and_fifos_not_opened(root, tmp_path, in_git):
    write(tmp_path, "outside/a.py")
    write(root, "a.py", "sub/b.py")
    if in_git:
        git(root, "init")
    (root / "out").symlink_to(tmp_path / "outside")
    (root / "loop").symlink_to(root)
    os.mkfifo(tmp_path / "pipe")
    (root / ".codexlensignore").symlink_to(tmp_path / "pipe")
    os.mkfifo(root / "sub/.gitignore")
    assert listed(root) == {"a.py", "sub/b.py", "out", "loop", ".codexlensignore", "sub/.gitignore"}


@posix_only
def test_a_git_that_does_not_answer_is_given_up_on(root, monkeypatch):
    monkeypatch.setattr("codexlens.engine.source.git_process._TIMEOUT_SECONDS", 0.5)
    write(root, "sub/a.py")
    commit(root)
    os.mkfifo(root / "sub/.gitignore")
    assert listed(root) == {"sub/a.py", "sub/.gitignore"}


def test_an_empty_project_names_the_cause(root):
    assert "is empty" in explain_empty(root)
    assert "cannot be read" in explain_empty(root / "missing")
    (root / "src").mkdir()
    assert "only empty folders" in explain_empty(root)
    write(root, "src/a.png")
    assert "binary" in explain_empty(root)
    write(root, files={".gitignore": "/*\n"})
    assert "rules in .gitignore" in explain_empty(root)
    git(root, "init")
    assert "rules in .gitignore" in explain_empty(root)
    assert "ignored by the git repository around it" in explain_empty(root / "src")
    write(root, files={".codexlensignore": "src"})
    assert "ignored by a .codexlensignore" in explain_empty(root / "src")
    write(root.parent, "app/node_modules/a.js")
    assert "'!node_modules/'" in explain_empty(root.parent / "app")


def test_a_junction_is_not_entered(root, monkeypatch):
    """Windows reports a junction as a folder with a reparse tag."""
    write(root, "a.py", "junction/outside.py")
    lstat = os.lstat

    def windows_lstat(path):
        junction = SimpleNamespace(st_mode=stat.S_IFDIR, st_reparse_tag=0xA0000003)
        return junction if os.path.basename(path) == "junction" else lstat(path)

    monkeypatch.setattr(os, "lstat", windows_lstat)
    assert listed(root) == {"a.py"}


@pytest.mark.skipif(sys.platform != "win32", reason="makes a real junction")
def test_a_real_junction_is_not_entered(root, tmp_path):
    write(tmp_path, "outside/a.py")
    subprocess.run(["cmd", "/c", "mklink", "/J", root / "junction", tmp_path / "outside"], check=True)
    assert listed(root) == {"junction"}
