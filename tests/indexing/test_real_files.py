"""Secrets, links, odd names, encodings, sizes and hostile source, from the disk to an answer."""

import os
import sys
import threading

import pytest

from codexlens.engine.api.errors import Cancelled, CodexlensError
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.api.limits import MAX_FILE_BYTES, MAX_PARSE_BYTES, MAX_SNIPPET_CHARS
from codexlens.engine.api.vocabulary import MODES
from tests.cli.running import run
from tests.conftest import run_git, write_files
from tests.indexing.probes import (
    MANY,
    PLAIN,
    found,
    index_bytes,
    search,
    skipped,
)
from tests.systems import posix_only

SECRET = "quokkazygote"
SECRETS = {".env": f"TOKEN={SECRET}\n", "id_rsa": SECRET}


def assert_kept_secret(project, paths):
    for mode in MODES:
        assert not found(project, SECRET, mode) & set(paths)
    for path in paths:
        with pytest.raises(CodexlensError, match="secret"):
            project.document(path)
    assert SECRET[:-1].encode() not in index_bytes(project)


@posix_only
def test_secrets_are_in_no_answer_preview_or_index_file(indexed):
    project = indexed({**SECRETS, ".env.example": "TOKEN=placeholder\n"}, git=True)
    assert_kept_secret(project, SECRETS)
    assert found(project, "placeholder") == {".env.example"}


@posix_only
def test_secrets_that_are_made_while_watching(plain):
    plain.follow()
    assert found(plain, "scrypt")
    write_files(plain.root, SECRETS)
    assert_kept_secret(plain, SECRETS)


@posix_only
@pytest.mark.parametrize(
    "path", [".env", "settings.yml", "settings.txt"], ids=["withheld", "renamed", "edited"]
)
def test_a_value_that_becomes_a_secret_leaves_no_trace(indexed, path):
    project = indexed({"settings.txt": f"password: {SECRET}\n", "a.py": "x = 1\n"}, PLAIN)
    assert SECRET.encode() in index_bytes(project)
    if path == "settings.txt":
        (project.root / path).write_text(f"postgres://ann:{SECRET}@db/shop\n")
    else:
        (project.root / "settings.txt").rename(project.root / path)
    assert not found(project, SECRET, "regex")
    assert SECRET[:-1].encode() not in index_bytes(project)


@posix_only
def test_a_masked_value_is_in_no_answer_preview_or_index_file(indexed):
    project = indexed({"database.yml": f"adapter: postgresql\npassword: {SECRET}\n"})
    assert found(project, "postgresql") == {"database.yml"}
    for mode in MODES:
        assert SECRET not in repr(search(project, "password", mode))
    assert not found(project, SECRET, "regex")
    assert f"password: {'*' * len(SECRET)}" in repr(project.document("database.yml"))
    assert SECRET[:-1].encode() not in index_bytes(project)


def test_status_names_the_files_that_are_not_utf8(indexed):
    text = "# Größe\n"
    files = {"a.py": text.encode("cp1252"), "b.py": text.encode("utf-16"), "c.py": text.encode("utf-8-sig")}
    assert indexed(files, PLAIN).status().encodings == {"a.py": "cp1252", "b.py": "utf-16"}


HIDING = {
    ".gitignore": lambda project: write_files(project.root, {".gitignore": "notes/\n"}),
    ".codexlensignore": lambda project: write_files(project.root, {".codexlensignore": "*.txt\n"}),
    "exclude": lambda project: write_files(project.root, {".git/info/exclude": "notes\n"}),
    "languages": lambda project: project.index(IndexOptions(languages=("python",))),
    "deleted, then forced": lambda project: (
        (project.root / "notes/a.txt").unlink(),
        project.index(IndexOptions(force=True)),
    ),
}


@posix_only
@pytest.mark.parametrize("how", HIDING)
def test_a_file_that_is_left_out_from_now_on_leaves_no_trace(indexed, how):
    project = indexed({"a.py": "x = 1\n"}, PLAIN, git=True)
    for text in (f"{SECRET} at first", "something else", f"{SECRET} again"):
        write_files(project.root, {"notes/a.txt": text})
        assert found(project, text) == {"notes/a.txt"}
    assert SECRET.encode() in index_bytes(project)
    HIDING[how](project)
    assert not found(project, SECRET)
    assert SECRET[1:-1].encode() not in index_bytes(project)


@posix_only
def test_words_are_erased_even_if_the_update_was_cut_short(indexed):
    project, cancel = indexed({"a.py": "x = 1\n", "notes.txt": SECRET}, PLAIN), threading.Event()
    write_files(project.root, {".codexlensignore": "notes.txt\n", **MANY})
    with pytest.raises(Cancelled):
        project.index(None, lambda progress: progress.total and cancel.set(), cancel)
    assert not found(project, SECRET)
    assert SECRET[1:-1].encode() not in index_bytes(project)


@posix_only
def test_links_and_fifos_are_never_read(plain, tmp_path):
    write_files(tmp_path, {"outside/private.py": "zebra = 1\n"})
    (plain.root / "link.py").symlink_to(tmp_path / "outside/private.py")
    (plain.root / "folder").symlink_to(tmp_path / "outside")
    (plain.root / "loop").symlink_to("loop")
    (plain.root / "README.md").unlink()
    (plain.root / "README.md").symlink_to(tmp_path / "outside/private.py")
    os.mkfifo(plain.root / "pipe.py")
    assert not found(plain, "zebra", "regex")
    assert {"link.py", "README.md", "pipe.py"} <= skipped(plain).keys()
    for path in ("link.py", "folder/private.py", "pipe.py", "../outside/private.py"):
        with pytest.raises(CodexlensError):
            plain.document(path)


@posix_only
def test_nothing_in_a_repository_is_run(make_repo, monkeypatch, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    root = make_repo(
        dict.fromkeys(("pickle.py", "sitecustomize.py", "codexlens/__init__.py"), trap), git=True
    )
    run_git(root, "config", "core.fsmonitor", f"touch {tmp_path / 'ran'}")
    monkeypatch.chdir(root)
    assert run("init", "--no-embeddings").status == 0
    assert not (tmp_path / "ran").exists()


def test_the_files_are_gits_own(indexed):
    paths = ("lib/mine/a.py", "lib/other/a.py", "src/build/a.ts", ".github/ci.yml", "private/a.py")
    rules = {".gitignore": "lib/*\n!lib/mine\n", ".codexlensignore": "private\n"}
    project = indexed(dict.fromkeys(paths, "zebra\n") | rules, PLAIN, git=True)
    assert found(project, "zebra") == {"lib/mine/a.py", "src/build/a.ts", ".github/ci.yml"}


@pytest.mark.parametrize(
    ("files", "cause"),
    [({}, "empty"), ({".gitignore": "/*\n", "a.py": "x"}, ".gitignore"), ({"a.bin": b"\0\1"}, "binary")],
)
def test_nothing_to_index_names_the_cause(indexed, files, cause):
    with pytest.raises(CodexlensError, match=cause):
        indexed(files, PLAIN)


def test_odd_names(indexed):
    names = ["源码/a.py", "with space/a b.py", "[slug].py", "-c.py", "it's 100%?#.py"]
    names += ["caf\udce9.py", "new\nline.py"] * (sys.platform == "linux")
    project = indexed(dict.fromkeys(names, "def zebra(): pass\n"), git=True, name="root #1 100%?")
    for mode in ("hybrid", "symbol", "regex"):
        assert found(project, "zebra", mode) == set(names)
    for name in names:
        assert list(project.document(name).lines) == ["def zebra(): pass"]
        assert name in found(project, name, "path")


def test_encodings_give_the_same_symbols_and_lines(indexed):
    source = "# {}\n\ndef load():\n    pass\n"
    chinese, french = "读取配置文件，然后返回其中所有的设置和默认的选项", "Très général: déjà créé à côté"
    comments = {"utf-8": "日本語", "utf-8-sig": chinese, "utf-16": chinese, "gbk": chinese, "cp1252": french}
    files = {
        f"{name}.py": source.format(text).replace("\n", "\r\n").encode(name)
        for name, text in comments.items()
    }
    project = indexed(files, PLAIN)
    assert {(symbol.path, symbol.line) for symbol in project.definitions("load")} == {(p, 3) for p in files}
    for name, text in comments.items():
        assert list(project.document(f"{name}.py").lines) == source.format(text).splitlines()
    assert found(project, "配置") == {"utf-8-sig.py", "utf-16.py", "gbk.py"}


def test_sizes(indexed):
    minified = "var a=1;" * 56_000 + "zebra();" + "var b=2;" * 56_000
    long = "def okapi(): pass\n" + f"#{'.' * 999}\n" * (MAX_PARSE_BYTES // 1000)
    project = indexed(
        {"app.min.js": minified, "long.py": long, "huge.txt": b"x" * (MAX_FILE_BYTES + 1)}, PLAIN
    )
    reasons = skipped(project)
    assert "too large" in reasons["huge.txt"] and "plain text" in reasons["long.py"]
    assert found(project, "okapi") == {"long.py"}
    for mode in ("exact", "regex"):
        (hit,) = search(project, "zebra", mode).pages
        assert "zebra" in hit.snippet and len(hit.snippet) <= MAX_SNIPPET_CHARS


def test_hostile_source_stays_searchable(indexed):
    files = {
        "broken.py": "def (:\n  zebra ]]\n",
        "nested.js": f"zebra = {'(' * 3000}1{')' * 3000}\n",
        # This many levels and then a string make some versions of the grammar segfault.
        "deep.py": "".join(f"{' ' * n}if zebra:\n" for n in range(520)) + f"{' ' * 520}'text'\n",
        "fine.py": "def zebra(): pass\n",
    }
    project = indexed(files, PLAIN)
    assert found(project, "zebra") == set(files)
    assert "fine.py" in found(project, "zebra", "symbol")


def test_queries_that_trip_other_tools(indexed):
    project = indexed({"a.py": f"def getAuthToken(db):\n    x='{'a' * 40}b'\n"})
    for mode in set(MODES) - {"regex"}:
        for query in ("x=", "a.b", "std::vec", '"', "NOT", "*", "", "a:b", "\0", "\udce9"):
            assert not search(project, query, mode).warnings
    assert found(project, "token") == found(project, "db") == {"a.py"}
    assert not found(project, "(a+)+$", "regex")
    with pytest.raises(CodexlensError, match=r"missing \)"):
        search(project, "foo(", "regex")
    assert any(len(hit.sources) > 1 for hit in search(project, "getAuthToken", "hybrid").symbols)
