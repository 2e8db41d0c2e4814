"""Bulk data and logs are found by their text and path, and cost other searches nothing."""

import base64
import random
import subprocess
import sys

import pytest

from codexlens.engine.api.limits import MAX_DATA_BYTES, MAX_FILE_BYTES, MAX_LOG_BYTES
from codexlens.engine.generations import snapshot
from codexlens.engine.store.rows import BULK
from tests.cli.running import PROGRAM
from tests.conftest import write_files
from tests.indexing.probes import PLAIN, database_of, found, index_bytes, search, skipped, workers

LINE = "12:00:01 INFO served the password page in 3 ms\n"
LONG_LOG = LINE * (MAX_DATA_BYTES // len(LINE) + 1)
BASE64 = base64.encodebytes(random.Random(0).randbytes(MAX_DATA_BYTES)).decode()
BULK_FILES = {
    "logs/app.log.1": LINE * (MAX_LOG_BYTES // len(LINE) + 1),
    "output.txt": LONG_LOG,
    "font.js": f"const font = `\n{BASE64}`\n",
}


def append(file, text):
    with file.open("a") as stream:
        stream.write(text)


def assert_found_at(project, word, path, line):
    for query, mode in ((word, "regex"), (f'"{word}"', "hybrid"), (f'"{word}"', "exact")):
        answer = search(project, query, mode)
        assert [(hit.path, hit.line) for hit in answer.results] == [(path, line)]
        assert word in answer.results[0].snippet and answer.freshness.stale_warning is None


@pytest.mark.parametrize("path", BULK_FILES)
def test_bulk_is_found_by_regex_quoted_text_and_path(indexed, path):
    text = BULK_FILES[path]
    project = indexed({path: f"{text}// quokka\n", "a.py": "password = 1\n"})
    assert skipped(project) == {path: BULK}
    assert_found_at(project, "quokka", path, text.count("\n") + 1)
    assert found(project, path, "auto") == {path}
    assert found(project, "password", "hybrid") == {"a.py"}
    assert b"quokka" not in index_bytes(project)


def test_small_logs_and_long_source_are_not_bulk(indexed):
    source = "def handle(request):\n    return respond(request, 'quokka')\n" * (MAX_DATA_BYTES // 50)
    project = indexed({"small.log": "quokka\n", "long.py": source}, PLAIN)
    assert found(project, "quokka") == {"small.log", "long.py"} and not skipped(project)


@pytest.mark.parametrize("following", [False, True])
@pytest.mark.parametrize("path", ["nohup.out", "output.txt"])
def test_a_growing_log_is_neither_indexed_nor_read_for_other_searches(indexed, monkeypatch, path, following):
    project = indexed({path: LONG_LOG, "a.py": "password = 1\n"})
    if following:
        project.follow()
    for number, word in enumerate(("zebra", "okapi"), LONG_LOG.count("\n") + 1):
        append(project.root / path, f"{word}\n")
        assert_found_at(project, word, path, number)
        assert project.document(path).lines[-1] == word

    read, sound = [], snapshot.read_source
    monkeypatch.setattr(snapshot, "read_source", lambda *a, **k: read.append(a[1]) or sound(*a, **k))
    generation = project._index.newest()
    append(project.root / path, LINE)
    assert found(project, "password", "hybrid") == {"a.py"}
    assert project._index.newest() is generation and path not in read and not workers()


def test_a_log_that_is_cut_short_or_outgrows_the_limit(plain):
    write_files(plain.root, {"app.log": LONG_LOG})
    assert skipped(plain) == {"app.log": BULK}
    write_files(plain.root, {"app.log": "quokka\n"})
    assert found(plain, "quokka") == {"app.log"}
    write_files(plain.root, {"app.log": b"x" * (MAX_FILE_BYTES + 1)})
    assert "too large" in skipped(plain)["app.log"]
    generation = plain._index.newest()
    append(plain.root / "app.log", LINE)
    assert found(plain, "scrypt") and plain._index.newest() is generation


PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory in Linux's units")
@pytest.mark.parametrize("encode", [base64.b64encode, base64.encodebytes], ids=["one line", "wrapped"])
def test_31_megabytes_of_base64_take_little_memory(make_repo, open_project, encode):
    root = make_repo({"blob.txt": encode(random.Random(0).randbytes(23_000_000)), "a.py": "def zebra(): 1\n"})
    megabytes = int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, PROGRAM, "init", root]))
    project = open_project(root)
    assert megabytes < 400 and database_of(project).stat().st_size < 6_000_000
    assert found(project, "zebra", "symbol") == {"a.py"}
