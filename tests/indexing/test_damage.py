"""Damaged files, a full disk and a read-only index."""

import json
import random
import subprocess
from contextlib import closing

import pytest

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.indexing import IndexOptions
from codexlens.engine.store.database import LOCK, connect
from tests.cli.running import ask, paths, run
from tests.conftest import write_files
from tests.indexing.probes import (
    PLAIN,
    database_of,
    eventually,
    folder_of,
    found,
    full_disk,
    run_unprivileged,
    search,
    unprivileged,
    workers,
)
from tests.systems import posix_only

NOISE = random.Random(0).randbytes(200)


def execute(file, statement):
    with closing(connect(file.parent)) as db:
        return db.execute(statement).get


def overwrite(file, offset, data=NOISE):
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(data)


def spoil_blobs(file, table):
    """Change the end of a page, where only a blob's own bytes lie."""
    page = execute(file, f"SELECT max(pgoffset + pgsize) FROM dbstat WHERE name = '{table}'")
    overwrite(file, page - 60, NOISE[:40])


DAMAGE = {
    "emptied": lambda file: file.write_bytes(b""),
    "halved": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "a byte short": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "deleted": lambda file: file.unlink(),
    "header": lambda file: overwrite(file, 18, b"\7\7"),
    "another format": lambda file: execute(file, "PRAGMA user_version = 9999"),
    "no table": lambda file: execute(file, "DROP TABLE files"),
    "blob": lambda file: spoil_blobs(file, "grams"),
}


@pytest.fixture
def closed(plain, monkeypatch):
    """An index that nothing has open, in the current folder."""
    plain.close()
    monkeypatch.chdir(plain.root)
    return plain


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_next_search_says_so_and_recovers(closed, damage):
    DAMAGE[damage](database_of(closed))
    first, second = (run("search", "scrypt", "-m", "regex", "--json") for _ in range(2))
    assert paths(first.json) == paths(second.json) == ["src/shop/auth.py"]
    assert ("so it was rebuilt" in first.err, second.err) == (True, "")


@pytest.mark.parametrize(
    "argv", [["symbol", "Order"], ["refs", "Order"], ["page", "src"], ["status"], ["reindex"]]
)
def test_every_command_says_so(closed, argv):
    DAMAGE["halved"](database_of(closed))
    ran = run(*argv)
    assert (ran.status, ran.err) == (0, "The index was damaged, so it was rebuilt.\n")


def test_damaged_vectors(project):
    before = search(project, "check the password", "hybrid").results
    project.close()
    spoil_blobs(database_of(project), "vectors")
    answer = ask("search", "check the password", "-n", 1000, "-p", project.root)
    assert "rebuilt" in answer["warnings"][0] and paths(answer) == [hit.path for hit in before]


def test_damage_that_only_a_write_runs_into(closed):
    spoil_blobs(database_of(closed), "grams")
    (closed.root / "src/shop/auth.py").write_text("def zebra(): pass\n")
    ran = run("symbol", "zebra")
    assert "def zebra" in ran.out and "rebuilt" in ran.err


@pytest.mark.parametrize("table", ["grams", "words", "symbols_by_name", "postings_data"])
def test_force_finds_damage_anywhere(closed, table):
    spoil_blobs(database_of(closed), table)
    assert "rebuilt" in run("reindex", "--force").err
    assert execute(database_of(closed), "PRAGMA integrity_check") == "ok"


def test_damage_beside_the_database_is_harmless(closed):
    for name in (LOCK, "index.db-wal", "index.db-shm", "draft.db", "codexlens-project.json"):
        (folder_of(closed) / name).write_bytes(NOISE)
    write_files(closed.root, {"new.py": "zebra = 1\n"})
    assert paths(ask("search", "zebra", "-m", "regex")) == ["new.py"]
    assert ask("clean", "--all")["removed"] and not folder_of(closed).exists()


def test_a_running_reader_moves_on_to_a_rebuilt_index(plain):
    assert found(plain, "scrypt")
    database_of(plain).unlink()
    write_files(plain.root, {"new.py": "zebra = 1\n"})
    ask("reindex", plain.root)
    assert found(plain, "zebra") == {"new.py"}


@pytest.mark.parametrize("room", [0, 40_000])
def test_a_full_disk_keeps_the_last_good_index(closed, open_project, room):
    project = open_project(closed.root)
    write_files(project.root, {"new.py": "zebra = 1\n"})
    with full_disk(room):
        with pytest.raises(CodexlensError, match="Cannot write the index"):
            project.index(IndexOptions(force=True))
        answer = search(project, "scrypt")
    assert answer.results and "Cannot write the index" in answer.freshness.stale_warning
    assert found(project, "zebra") == {"new.py"} and not project.notices()


def test_a_full_disk_at_the_first_index(sample, open_project):
    project = open_project(sample)
    with full_disk(40_000), pytest.raises(CodexlensError, match="Cannot write the index"):
        project.index(PLAIN)
    assert not project.indexed
    assert project.index(PLAIN).files


def test_a_follower_waits_out_a_full_disk(plain):
    plain.follow()
    assert found(plain, "scrypt")
    write_files(plain.root.parent, {"new.py": "zebra = 1\n"})
    with full_disk(40_000):
        (plain.root.parent / "new.py").rename(plain.root / "new.py")
        assert "Cannot write" in search(plain, "zebra").freshness.stale_warning
        for worker in workers():
            worker.kill()
        eventually(lambda: not workers())
        for _ in range(5):
            assert "Cannot write" in search(plain, "zebra").freshness.stale_warning
        assert not workers()
    eventually(lambda: search(plain, "zebra").results)


@posix_only
def test_a_read_only_index_answers_and_says_when_it_is_behind(closed):
    folder = folder_of(closed)

    def set_writable(writable):
        for path in (folder, *folder.iterdir()):
            path.chmod(0o700 if writable else 0o500)

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    set_writable(False)
    with subprocess.Popen([*unprivileged(), "search", "--batch", "-m", "symbol"], **pipes) as reader:

        def answer(query):
            print(query, file=reader.stdin, flush=True)
            envelope = json.loads(reader.stdout.readline())
            return paths(envelope)[:1], envelope["index"]["index_behind"]

        assert answer("Retry") == (["worker/queue.go"], False)
        write_files(closed.root, {"new.py": "def zebra(): pass\n"})
        assert answer("zebra") == ([], True)
        failed = run_unprivileged("reindex")
        assert failed.status == 1 and "Cannot write the index" in failed.err
        set_writable(True)
        ask("reindex")
        assert answer("zebra") == (["new.py"], False)


def test_clean_removes_only_indexes(closed):
    keep = [closed.config.index_dir / "notes/index.db", folder_of(closed) / "mine.txt"]
    write_files(closed.config.index_dir, dict.fromkeys(keep, "mine"))
    ask("clean", "--all")
    assert {path for path in closed.config.index_dir.rglob("*") if path.is_file()} == set(keep)
