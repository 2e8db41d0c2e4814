"""One pool of workers serves every project, and a file that kills a worker hurts no other file."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.store.registry import WORKER_LOG
from tests.cli.running import run
from tests.conftest import write_files
from tests.indexing.probes import PLAIN, folder_of, found, skipped, workers
from tests.systems import posix_only

FILES = dict.fromkeys(("a.py", "b.py", "c.py"), "def zebra(): pass\n")
FAULTY = """
import ctypes, os, resource, time
from codexlens.engine.api import limits
from codexlens.engine.{package} import {module} as module

limits.MAX_PARSE_SECONDS = 3
sound = module.{function}

def faulty(*arguments):
    if "b.py" in arguments:
        {fault}
    return sound(*arguments)

module.{function} = faulty
"""
IN_PARSING = {"package": "languages", "module": "parser", "function": "parse"}
IN_READING = {"package": "source", "module": "reading", "function": "read_source"}
FAULTS = {
    "Segmentation fault": "ctypes.string_at(0)",
    "MemoryError": "resource.setrlimit(resource.RLIMIT_AS, (2**33, 2**33)); bytes(2**34)",
    "ZeroDivisionError": "1 / 0",
    "exit status -9": "os.kill(os.getpid(), 9)",
}

pytestmark = posix_only


@pytest.fixture
def in_workers(tmp_path, monkeypatch):
    """Has each new worker run some code first."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    return (tmp_path / "sitecustomize.py").write_text


@pytest.mark.parametrize(
    ("trace", "fault"), [("Segmentation fault", "ctypes.string_at(0)"), ("Timeout", "time.sleep(600)")]
)
def test_a_grammar_that_fails_costs_one_file_its_symbols(indexed, in_workers, trace, fault):
    in_workers(FAULTY.format(fault=fault, **IN_PARSING))
    project = indexed(FILES, PLAIN)
    log = folder_of(project) / WORKER_LOG
    assert found(project, "zebra", "regex") == set(FILES)
    assert found(project, "zebra", "symbol") == {"a.py", "c.py"}
    assert skipped(project) == {"b.py": f"indexed as plain text: a worker failed to parse it (see {log})"}
    assert trace in log.read_text()


@pytest.mark.parametrize("trace", FAULTS)
def test_a_file_that_no_worker_survives_is_skipped_and_named(make_repo, open_project, in_workers, trace):
    in_workers(FAULTY.format(fault=FAULTS[trace], **IN_READING))
    project = open_project(make_repo(FILES))
    ran = run("init", project.root, "--no-embeddings")
    log = folder_of(project) / WORKER_LOG
    assert ran.status == 0 and "A worker failed on b.py" in ran.err
    assert found(project, "zebra", "symbol") == {"a.py", "c.py"}
    assert skipped(project) == {"b.py": f"a worker failed on it (see {log})"}
    assert "b.py" in log.read_text() and trace in log.read_text()


def test_workers_that_cannot_start_are_an_error_and_no_file_gets_the_blame(plain, in_workers):
    in_workers("import sys; sys.modules['numpy'] = None")
    write_files(plain.root, FILES)
    with pytest.raises(CodexlensError, match=f"cannot start: .*numpy.*{WORKER_LOG}"):
        plain.index()
    in_workers("")
    assert found(plain, "zebra", "symbol") == set(FILES) and not skipped(plain)


def test_projects_that_are_edited_together_share_one_worker(indexed):
    projects = [indexed({"a.py": "x = 1\n"}, PLAIN, name=f"repo{number}") for number in range(4)]
    for project in projects:
        project.follow()
        write_files(project.root, {f"{project.root.name}.py": "zebra = 1\n"})
    with ThreadPoolExecutor(len(projects)) as threads:
        answers = list(threads.map(lambda project: found(project, "zebra"), projects))
    assert answers == [{f"{project.root.name}.py"} for project in projects]
    assert len(workers()) == 1
    for project in projects:
        project.close()
    assert not workers()
