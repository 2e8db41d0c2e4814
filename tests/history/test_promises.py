"""History runs no program, shows no secret, fetches nothing, and says why when it cannot answer."""

import os
import shutil
import threading

import psutil
import pytest

from codexlens.engine import Cancelled, CodexlensError, Location, SearchOptions
from tests.conftest import run_git, write_files
from tests.history.repos import NO_MODEL, edit, save, subjects
from tests.systems import posix_only


def everything(project, path, base="HEAD~"):
    """Ask every question about a file, and return all the answers as one text."""
    answers = [
        project.blame(path),
        project.blame(path, "HEAD"),
        project.log(path, patch=True),
        project.log(f"{path}:1-99", patch=True),
        project.log(".", patch=True),
        project.commit("HEAD"),
        project.document_at(path, "HEAD"),
        project.before(Location(project.root, path, revision="HEAD")),
        project.changes(base),
        project.diff(path, base),
    ]
    return repr(answers)


@pytest.fixture
def tripwire(tmp_path):
    """A program that leaves a file named `ran` beside itself."""
    program = tmp_path / "tripwire"
    program.write_text(f"#!/bin/sh\n: > '{tmp_path}/ran'\ncat\n")
    program.chmod(0o755)
    return program


@posix_only
def test_nothing_in_a_repositorys_config_is_run(shop, root, tripwire):
    save(root, "Attributes", {".gitattributes": "* diff=x filter=x.y\n*.md filter=z\n"})
    keys = (
        "core.fsmonitor core.pager gpg.program diff.external diff.x.textconv diff.x.command filter.z.process"
    )
    for key in (*keys.split(), "filter.x.y.clean", "filter.x.y.smudge"):
        run_git(root, "config", key, tripwire)
    for key in ("log.showSignature", "filter.x.y.required"):
        run_git(root, "config", key, "true")
    shutil.copy(tripwire, root / ".git/hooks/post-index-change")
    edit(root, "src/billing.py", "EUR", "USD")
    os.utime(root / "README.md", (1, 1))
    index = (root / ".git/index").read_bytes()
    assert "USD" in everything(shop, "src/billing.py")
    assert not tripwire.with_name("ran").exists()
    assert (root / ".git/index").read_bytes() == index


def test_settings_that_change_gits_output_change_nothing(shop, root):
    edit(root, "src/billing.py", "EUR", "USD")
    plain = everything(shop, "src/billing.py")
    settings = (
        "color.ui=always diff.noprefix=true diff.mnemonicPrefix=true diff.renames=false log.showRoot=false "
        "log.decorate=full log.follow=true log.date=relative format.pretty=oneline core.abbrev=5 "
        "i18n.logOutputEncoding=UTF-16 blame.ignoreRevsFile=missing blame.showEmail=true diff.context=0 "
        "diff.suppressBlankEmpty=true diff.orderFile=missing"
    )
    for setting in settings.split():
        run_git(root, "config", "--global", *setting.split("="))
    assert everything(shop, "src/billing.py") == plain


def test_secret_values_are_masked_even_where_a_hunk_starts_inside_one(shop, root):
    body = [f"MIIEvQIBADANBgkqhkiG9w0BAQEFAASCBKcwggSjAgEAAoIBAQC7VJTUt9Us8cK{n:x}" for n in range(12)]
    key = "\n".join(["-----BEGIN " + "PRIVATE KEY-----", *body, "-----END " + "PRIVATE KEY-----"])
    token = "ghp_" + "R8k2LmQ9xTz4Vb7NcW1yHs6DfG3jPa5UeK0o"
    save(root, "Add", {"app.yml": f"password: hunter2-Zq8x\nkey: |\n{key}\n"})
    edit(root, "app.yml", body[6], body[6][::-1] + "\n" + body[0])
    edit(root, "app.yml", "hunter2-Zq8x", "hunter3-Zq8x-long")
    save(root, f"Rotate {token}")
    shop.index(NO_MODEL)
    answers = everything(shop, "app.yml") + repr(shop.search("rotate", SearchOptions("commits")))
    assert "password: " in answers
    assert not [secret for secret in ("hunter", "MIIEvQ", "QvEIIM", token[4:]) if secret in answers]
    stored = b"".join(file.read_bytes() for file in shop.config.index_dir.glob("*/commits.db"))
    assert (b"Rotate" in stored, token[4:].lower().encode() in stored.lower()) == (True, False)


def test_ignored_and_secret_files_stay_hidden(shop, root):
    hidden = [".env", "dump.sql", "private/a.txt", "local.txt"]
    save(root, "Oops", dict.fromkeys(hidden, "HIDDEN=1\n") | {"private/moved.txt": "shared\n"})
    run_git(root, "rm", "local.txt")
    run_git(root, "mv", "private/moved.txt", "moved.txt")
    rules = {".codexlensignore": "*.sql\npriv*/\n", ".gitignore": "local.*\n"}
    save(root, "Tidy", rules | dict.fromkeys(hidden[:3], "HIDDEN=2\n"))
    answers = everything(shop, "moved.txt", "HEAD~2") + repr(shop.commit("HEAD~"))
    assert "shared" in answers
    assert not [text for text in ("HIDDEN", "private/", *hidden) if text in answers]
    for path in hidden:
        for ask in (lambda p: shop.document_at(p, "HEAD~"), lambda p: shop.blame(p, "HEAD~"), shop.diff):
            with pytest.raises(CodexlensError, match="hidden"):
                ask(path)
        with pytest.raises(CodexlensError, match="hidden"):
            shop.log(path, "HEAD")


def test_a_project_below_the_top_sees_only_its_own_files(root, open_project):
    (root / "README.md").rename(root / "src/README.md")
    save(root, "Both", {"outside.txt": "OUTSIDE\n", "src/billing.py": "a = 1\n"})
    write_files(root, {"outside.txt": "OUTSIDE again\n"})
    project = open_project(root / "src")
    assert "outside" not in everything(project, "billing.py").lower()
    assert [(f.path, f.status) for f in project.commit("HEAD").files] == [
        ("README.md", "added"),
        ("billing.py", "modified"),
    ]
    assert subjects(project.log("README.md")) == ["Both"]
    with pytest.raises(CodexlensError, match="outside the project"):
        project.document_at("../outside.txt", "HEAD")


@pytest.mark.parametrize(
    "revision", ["--output=made", "-h", "nope", "^HEAD", "HEAD:README.md", "a\0", "HEAD~..HEAD"]
)
def test_a_revision_is_only_ever_a_commit(shop, root, revision):
    for ask in (
        shop.changes,
        shop.commit,
        lambda r: shop.log("README.md", r),
        lambda r: shop.blame("README.md", r),
    ):
        with pytest.raises(CodexlensError, match="No branch, tag or commit is named"):
            ask(revision)
    assert not (root / "made").exists()


@posix_only
def test_a_partial_clone_fetches_nothing(root, tmp_path, tripwire, open_project):
    run_git(root, "config", "uploadpack.allowFilter", "true")
    run_git(tmp_path, "clone", "--filter=blob:none", root.as_uri(), "clone")
    run_git(tmp_path / "clone", "config", "remote.origin.uploadpack", tripwire)
    run_git(tmp_path / "clone", "config", "protocol.file.allow", "always")
    clone = open_project(tmp_path / "clone")
    assert len(clone.log("src/billing.py").entries) == 3
    for ask in (clone.blame, lambda path: clone.log(path, patch=True), lambda _: clone.changes("HEAD~2")):
        with pytest.raises(CodexlensError) as refusal:
            ask("src/billing.py")
        assert refusal.value.code == "partial_clone"
    assert not tripwire.with_name("ran").exists()


def test_a_shallow_clone_says_that_history_is_missing(root, tmp_path, open_project):
    run_git(tmp_path, "clone", "--depth=1", root.as_uri(), "clone")
    clone = open_project(tmp_path / "clone")
    assert all(
        "shallow" in answer.warnings[0] for answer in (clone.blame("README.md"), clone.log("README.md"))
    )
    with pytest.raises(CodexlensError, match="shallow"):
        clone.changes("HEAD~2")


def test_no_repository_no_commits_and_no_git_each_have_a_message(make_repo, open_project, monkeypatch):
    project = open_project(make_repo({"a.py": "a\n"}))
    with pytest.raises(CodexlensError, match="not in a git repository"):
        project.blame("a.py")
    run_git(project.root, "init")
    for ask in (project.blame, project.log, project.diff, lambda _: project.changes()):
        with pytest.raises(CodexlensError, match="no commits yet"):
            ask("a.py")
    monkeypatch.setenv("PATH", "")
    with pytest.raises(CodexlensError, match="git is not installed"):
        project.changes()


@posix_only
def test_cancelling_kills_a_git_that_is_still_working(shop, tmp_path, monkeypatch):
    write_files(tmp_path, {"bin/git": f"#!/bin/sh\necho $$ > '{tmp_path}/pid'\nexec sleep 600\n"})
    (tmp_path / "bin/git").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}{os.pathsep}{os.environ['PATH']}")
    cancel = threading.Event()

    def cancel_once_git_runs():
        while not ((tmp_path / "pid").exists() and (tmp_path / "pid").read_text()):
            cancel.wait(0.01)
        cancel.set()

    threading.Thread(target=cancel_once_git_runs, daemon=True).start()
    with pytest.raises(Cancelled):
        shop.log("README.md", cancel=cancel)
    assert not psutil.pid_exists(int((tmp_path / "pid").read_text()))
