"""Fixtures for every test: a private home, a real model, and repositories."""

import os
import signal
import subprocess
import time
from contextlib import nullcontext
from dataclasses import replace

import pytest
from hypothesis import settings

from codexlens.engine.embedding.fetching import fetch_model
from codexlens.engine.embedding.models import NO_MODEL
from codexlens.engine.embedding.transformer.fetching import fetch_transformer
from codexlens.engine.embedding.transformer.models import local_transformer
from codexlens.engine.indexing.workers.pool import POOL
from codexlens.engine.project.local import Project
from codexlens.engine.settings.config import load_config
from tests.sample import FILES

RANKING_FOLDERS = ("cli", "indexing", "mcp_server", "search", "tests", "tui")

# A shell starts background jobs with Ctrl+C ignored, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def model_folder():
    """The real minilm model. It is downloaded once, into the user's own model folder."""
    return fetch_model("minilm", replace(load_config(), embedding_model=None))[0].folder


@pytest.fixture(scope="session")
def rerank_folder():
    """The real model of the second pass, downloaded in the same way."""
    config = replace(load_config(), rerank_model=None)
    fetch_transformer(config)
    return local_transformer(config).folder


@pytest.fixture(scope="module", autouse=True)
def warm_worker(request):
    """A module's tests share an index worker, unless they are about indexing and its processes."""
    with nullcontext() if request.path.parent.name == "indexing" else POOL.kept_warm():
        yield


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch, request):
    """An empty home. A test that may rank a repository gets the real model, and any other gets none."""
    ranks = request.path.parent.name in RANKING_FOLDERS and "make_repo" in request.fixturenames
    model = request.getfixturevalue("model_folder") if ranks else NO_MODEL
    home = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(("CODEXLENS_", "GIT_"))]:
        monkeypatch.delenv(name)
    for name in ("CONFIG", "STATE", "DATA", "CACHE"):
        monkeypatch.setenv(f"XDG_{name}_HOME", str(home / name.lower()))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("CODEXLENS_INDEX_DIR", str(home / "indexes"))
    monkeypatch.setenv("CODEXLENS_EMBEDDING_MODEL", str(model))
    return home


def write_files(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content.encode() if isinstance(content, str) else content)


def let_stamps_settle():
    """A file that is indexed in the moment of its writing is looked at again by the next call."""
    time.sleep(0.045)


def run_git(root, *arguments, **environment):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    command = ["git", *identity, *arguments]
    subprocess.run(command, cwd=root, check=True, capture_output=True, env={**os.environ, **environment})


@pytest.fixture
def make_repo(tmp_path):
    def make(files, git=False, name="repo"):
        root = tmp_path / name
        root.mkdir(parents=True)
        write_files(root, files)
        if git:
            run_git(root, "init", "--initial-branch=main")
            run_git(root, "add", ".")
            run_git(root, "commit", "--allow-empty", "--message=Start")
        return root

    return make


@pytest.fixture
def open_project():
    """Opens a folder as a project that is closed after the test."""
    opened = []

    def open_at(root):
        opened.append(Project(root, load_config()))
        return opened[-1]

    yield open_at
    for project in opened:
        project.close()


@pytest.fixture
def indexed(make_repo, open_project):
    """Makes a repository of some files, and indexes it."""

    def make(files, options=None, **how):
        project = open_project(make_repo(files, **how))
        let_stamps_settle()
        project.index(options)
        return project

    return make


@pytest.fixture
def sample(make_repo):
    return make_repo(FILES, name="shop")


@pytest.fixture
def project(sample, open_project):
    project = open_project(sample)
    let_stamps_settle()
    project.index()
    return project
