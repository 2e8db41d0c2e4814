"""A large index's vectors are mapped from a flat file, and answers are the same with it and without."""

import pytest

from codexlens.engine.store import vector_file
from codexlens.engine.store.database import VECTOR_FILE
from codexlens.engine.store.reader import Reader
from tests.cli.running import ask
from tests.conftest import write_files
from tests.indexing.probes import PLAIN, folder_of, search
from tests.sample import FILES


@pytest.fixture
def mapped(indexed, monkeypatch):
    monkeypatch.setattr(vector_file, "FEWEST_ROWS", 10)
    monkeypatch.setattr(vector_file, "SPARE_ROWS", 5)
    return indexed(FILES)


def file_of(project):
    return folder_of(project) / VECTOR_FILE


def ranking(project):
    hits = search(project, "send email messages", "pure-vector").results
    return [(hit.path, hit.line, round(hit.score, 6)) for hit in hits]


def test_only_newer_vectors_come_from_the_database(mapped, open_project, monkeypatch):
    loaded, blobs = [], Reader.blobs
    monkeypatch.setattr(Reader, "blobs", lambda *a: (loaded.append(row) or row for row in blobs(*a)))
    assert ranking(open_project(mapped.root)) and not loaded
    write_files(mapped.root, {"mail.py": "def send_email(message): pass\n"})
    assert ranking(open_project(mapped.root))[0][0] == "mail.py" and len(loaded) == 1


def test_answers_stay_the_same_through_edits_and_rewrites(mapped, open_project):
    versions, running = set(), []
    for number in range(8):
        write_files(mapped.root, {f"mail{number % 7}.py": f"def send_email(letter{number}): pass\n"})
        running = ranking(mapped)
        assert running == ranking(open_project(mapped.root))
        versions.add(file_of(mapped).stat().st_mtime_ns)
    file_of(mapped).unlink()
    assert len(versions) == 2 and running == ranking(open_project(mapped.root))


@pytest.mark.parametrize(
    "spoil", [lambda data: data[:100], lambda data: data[:4096] + bytes(len(data) - 4096)]
)
def test_a_file_that_was_altered_is_not_used_and_is_made_again(mapped, open_project, spoil):
    sound, expected = file_of(mapped).read_bytes(), ranking(open_project(mapped.root))
    file_of(mapped).write_bytes(spoil(sound))
    assert ranking(open_project(mapped.root)) == expected
    mapped.index()
    assert file_of(mapped).read_bytes() == sound


def test_it_goes_with_the_model_and_with_the_index(mapped, indexed):
    other = indexed(FILES, name="other")
    assert file_of(mapped).exists() and file_of(other).exists()
    mapped.index(PLAIN)
    ask("clean", other.root)
    assert not file_of(mapped).exists() and not folder_of(other).exists()
