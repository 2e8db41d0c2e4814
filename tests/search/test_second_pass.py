"""The second pass, on the real transformer."""

import json
import os
import shutil
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from codexlens.app.envelope import answer_json
from codexlens.engine.api.answers import SearchOptions
from codexlens.engine.api.errors import Cancelled, UsageError
from codexlens.engine.embedding.transformer.runtime import Transformer
from codexlens.engine.search.rerank import similarity
from codexlens.engine.store import vector_cache
from codexlens.engine.store.database import VECTOR_CACHE
from codexlens.engine.store.registry import index_folder, remove_index
from tests.conftest import write_files

# The model must prefer the answer by more than int8 rounding, which differs between processors by about 0.01.
QUESTION = "which item is thrown out first when memory gets full"
DEEP = SearchOptions(deep=True)
FILES = {
    "cache.py": """
def evict_oldest(cache):
    while cache.used_memory > cache.capacity:
        victim = cache.least_recently_used()
        cache.discard(victim)
""",
    "names.py": """
def get_full_name(user, out):
    full = user.first + user.last
    out.write(full)
    return full
""",
    "dice.py": """
def get_thrown_dice(game):
    thrown = [die for die in game.dice if die.thrown]
    game.show(thrown)
    return thrown
""",
}


@pytest.fixture
def read(monkeypatch):
    """The texts that the transformer has read, starting from an empty memory."""
    texts, encode = [], Transformer.encode
    monkeypatch.setattr(
        Transformer, "encode", lambda self, new, *rest: texts.extend(new) or encode(self, new, *rest)
    )
    forget(monkeypatch)
    return texts


@pytest.fixture
def deep(rerank_folder, indexed, monkeypatch):
    monkeypatch.setenv("CODEXLENS_RERANK_MODEL", str(rerank_folder))
    return indexed(FILES)


def forget(monkeypatch):
    monkeypatch.setattr(similarity, "_recent", similarity._RecentVectors())


def cache_file(project):
    return index_folder(project.config, project.root) / VECTOR_CACHE


def test_it_favours_the_definition_that_answers_and_its_page(deep):
    answer = deep.search(QUESTION, DEEP)
    assert answer_json(answer)["_meta"] == {"second_pass": "ran"}
    for hits in (answer.pages, answer.symbols):
        assert max(hits, key=lambda hit: hit.shares.get("second_pass", 0)).path == "cache.py"
        assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    for hit in answer.results:
        assert 0 < hit.score <= 1 and sum(hit.shares.values()) == pytest.approx(hit.score)


@pytest.mark.parametrize(
    ("query", "options", "outcome"),
    [
        (QUESTION, SearchOptions(), "available"),
        (QUESTION, SearchOptions(deep="auto"), "ran"),
        ("full memory", SearchOptions(deep="auto"), "off"),
        ("full memory", DEEP, "ran"),
        ("memory когда что удаляется", SearchOptions(deep="auto"), "off"),
        ("evict_oldest", DEEP, "off"),
        ("for die in", replace(DEEP, mode="regex"), "off"),
    ],
)
def test_when_it_runs(deep, read, query, options, outcome):
    assert deep.search(query, options).second_pass == outcome
    assert bool(read) == (outcome == "ran")


def test_a_bad_value_is_refused(deep):
    with pytest.raises(UsageError, match="deep"):
        deep.search(QUESTION, SearchOptions(deep="no"))


def test_a_definition_is_read_once_until_it_changes(deep, read, monkeypatch):
    first = deep.search(QUESTION, DEEP).results
    read.clear()
    assert deep.search(QUESTION, DEEP).results == first and read == []
    forget(monkeypatch)
    assert deep.search(QUESTION, DEEP).results == first and read == [QUESTION]
    read.clear()
    write_files(
        deep.root,
        {"cache.py": FILES["cache.py"].replace("victim", "loser"), "dice.py": "\n" + FILES["dice.py"]},
    )
    deep.search(QUESTION, DEEP)
    assert len(read) == 1 and "loser" in read[0]


def test_a_damaged_cache_changes_no_answer_and_clean_removes_it(deep, read, monkeypatch):
    first = deep.search(QUESTION, DEEP).results
    whole = cache_file(deep).read_bytes()
    for damaged in (b"not a database", whole[:5000], whole[:7000] + bytes(50) + whole[7050:]):
        cache_file(deep).write_bytes(damaged)
        forget(monkeypatch)
        assert deep.search(QUESTION, DEEP).results == first
    deep.close()
    assert remove_index(deep.config, deep.root) and not cache_file(deep).parent.exists()


def test_ignoring_a_file_erases_the_cache(deep, read):
    deep.search(QUESTION, DEEP)
    assert cache_file(deep).exists()
    write_files(deep.root, {".codexlensignore": "cache.py\n"})
    deep.index()
    assert not cache_file(deep).exists()


def test_the_cache_drops_its_oldest_vectors(tmp_path, monkeypatch):
    monkeypatch.setattr(vector_cache, "MAX_VECTORS", 2)
    for key in (b"a", b"b", b"c"):
        vector_cache.write_vectors(tmp_path, {key: key * 2})
    assert vector_cache.read_vectors(tmp_path, [b"a", b"b", b"c"]) == {b"b": b"bb", b"c": b"cc"}


def test_it_can_be_cancelled_while_the_model_reads(deep, read, monkeypatch):
    cancel, encode = threading.Event(), Transformer.encode
    monkeypatch.setattr(Transformer, "encode", lambda *given: cancel.set() or encode(*given))
    with pytest.raises(Cancelled):
        deep.search(QUESTION, DEEP, cancel)
    assert read


@pytest.mark.parametrize("fault", ["none", "missing", "damaged"])
def test_without_its_model_the_answer_is_the_usual_one(rerank_folder, indexed, tmp_path, monkeypatch, fault):
    if fault == "damaged":
        os.truncate(shutil.copytree(rerank_folder, tmp_path / fault) / "model.bin", 1000)
    monkeypatch.setenv("CODEXLENS_RERANK_MODEL", fault if fault == "none" else str(tmp_path / fault))
    project = indexed(FILES)
    for asked in (True, "auto"):
        answer = project.search(QUESTION, SearchOptions(deep=asked))
        assert answer.results == project.search(QUESTION).results
        assert answer_json(answer)["_meta"] == {"second_pass": "no_model"}
        assert bool(answer.warnings) == (asked is True or fault == "damaged")


@pytest.mark.parametrize("flags", [[], ["--deep"], ["--deep", "--no-deep"]])
def test_only_a_deep_search_loads_the_runtime(deep, flags):
    program = "import sys; from codexlens.app.cli.main import main; main(sys.argv[1:])\n"
    program += "print('ctranslate2' in sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", program, "search", "--json", *flags, QUESTION]
    done = subprocess.run(command, cwd=deep.root, capture_output=True, text=True, check=True)
    assert done.stderr.strip() == str(flags == ["--deep"])
    assert ("_meta" in json.loads(done.stdout)) == (flags == ["--deep"])
