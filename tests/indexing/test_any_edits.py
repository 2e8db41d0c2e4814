"""After any sequence of edits, an index answers as a fresh one does."""

import os
import tempfile
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from codexlens.engine.api.vocabulary import MODES
from codexlens.engine.project.local import Project
from codexlens.engine.settings.config import load_config
from tests.conftest import run_git, write_files
from tests.indexing.probes import search

WORDS = ("zebra", "okapi", "tapir", "lemur", "bison")
PATHS = ("a.py", "b.py", "notes.md", "lib/a.py", "lib/deep/c.py", "pkg/a.py", ".env")
words, paths = st.sampled_from(WORDS), st.sampled_from(PATHS)


def source(name, body):
    return f'def feed_{name}():\n    """Give the {body} water."""\n    return {body}\n'


def view(project):
    """All that a project answers, apart from order and scores."""
    status = project.status()
    seen = {"counts": (status.files, status.symbols, status.embeddings, status.skipped)}
    for mode in MODES:
        for query in (*WORDS, "feed_okapi", "lemurs water", "a.py"):
            answer = search(project, query, mode)
            assert answer.freshness.stale_warning is None and not answer.warnings
            pages = {(hit.path, hit.line, hit.snippet) for hit in answer.pages}
            seen[mode, query] = pages, {hit.symbol for hit in answer.symbols}
    return seen


class Edits(RuleBasedStateMachine):
    def __init__(self, folder, following):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp(dir=folder))
        self.root = self.folder / "repo"
        write_files(self.root, {"keep.py": source("bison", "bison"), "lib/a.py": source("zebra", "okapi")})
        run_git(self.root, "init", "--initial-branch=one")
        self.commit()
        run_git(self.root, "branch", "two")
        self.project = Project(self.root, load_config())
        self.project.index()
        if following:
            self.project.follow()

    def commit(self):
        run_git(self.root, "add", "--all")
        run_git(self.root, "commit", "--allow-empty", "--message=Work")

    @rule(path=paths, name=words, body=words)
    def write(self, path, name, body):
        write_files(self.root, {path: source(name, body)})

    @rule(word=words)
    def edit_keeping_size_and_time(self, word):
        before = (self.root / "keep.py").stat()
        self.write("keep.py", word, word)
        os.utime(self.root / "keep.py", ns=(before.st_atime_ns, before.st_mtime_ns))

    @rule(path=paths, word=words)
    def save_by_rename(self, path, word):
        write_files(self.root, {f"{path}~": f"\n\n{source(word, word)}"})
        (self.root / f"{path}~").replace(self.root / path)

    @rule(old=paths, new=paths)
    def rename(self, old, new):
        if (self.root / old).exists():
            (self.root / new).parent.mkdir(parents=True, exist_ok=True)
            (self.root / old).replace(self.root / new)

    @rule()
    def swap_folders(self):
        for old, new in (("lib", "aside"), ("pkg", "lib"), ("aside", "pkg")):
            if (self.root / old).exists():
                (self.root / old).rename(self.root / new)

    @rule(path=paths)
    def delete(self, path):
        (self.root / path).unlink(missing_ok=True)

    @rule(
        file=st.sampled_from((".gitignore", ".codexlensignore", "lib/.gitignore", ".git/info/exclude")),
        pattern=st.sampled_from(("", "a.py", "lib/", "deep", "*.md")),
    )
    def ignore(self, file, pattern):
        write_files(self.root, {file: f"{pattern}\n"})

    @rule(branch=st.sampled_from(("one", "two")))
    def switch_branch(self, branch):
        self.commit()
        run_git(self.root, "checkout", "--force", branch)

    @rule()
    def catch_up(self):
        assert self.project.status().freshness.stale_warning is None

    def teardown(self):
        config = replace(self.project.config, index_dir=self.folder / "fresh")
        with closing(self.project), closing(Project(self.root, config)) as fresh:
            worn = view(self.project)
            fresh.index()
            assert worn == view(fresh)


@pytest.mark.parametrize("following", [False, True], ids=["one-off", "following"])
def test_an_index_answers_as_a_fresh_one_does(tmp_path, following, model_folder, monkeypatch):
    monkeypatch.setenv("CODEXLENS_EMBEDDING_MODEL", str(model_folder))
    budget = settings(max_examples=int(os.environ.get("EDIT_SEQUENCES", 4)), stateful_step_count=25)
    run_state_machine_as_test(lambda: Edits(tmp_path, following), settings=budget)
