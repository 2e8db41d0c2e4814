"""A file may change between the check for edits and the moment that a search reads it."""

import pytest

from codexlens.engine import SearchOptions, load_config
from codexlens.engine.api.vocabulary import MODES
from codexlens.engine.generations.index import Index
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.search.query.request import parse_request
from codexlens.engine.search.routing import answer
from tests.sample import FILES

QUERIES = (
    'hash -"legacy"',
    'Session "cookie"',
    '"password"',
    "check the password",
    "authenticate_user",
    "Retry",
    "auth.py:18",
    "kind:function",
    "kind:constant attempts",
)
REWRITES = {
    "removed": lambda file: file.unlink(),
    "emptied": lambda file: file.write_text(""),
    "cut short": lambda file: file.write_text("\n".join(file.read_text().split("\n")[:10])),
    "moved down": lambda file: file.write_text("\n" * 300 + file.read_text()),
}


@pytest.mark.parametrize("rewrite", REWRITES)
def test_a_search_survives_and_reports_the_change(project, sample, rewrite):
    index = Index(sample, load_config())
    for path in FILES:
        REWRITES[rewrite](sample / path)
    for query in QUERIES:
        for mode in MODES:
            with index.snapshot() as snapshot:
                found = answer(snapshot, parse_request(query, SearchOptions(mode), ""))
                assert all(hit.line >= 1 for hit in found.results)
    with index.snapshot() as snapshot:
        for _ in range(2):  # What was read from a changed file must not be kept for the next call.
            snapshot.changed_files.clear()
            answer(snapshot, parse_request('zzz "password"', SearchOptions("symbol"), ""))
            assert "src/shop/auth.py" in snapshot.changed_files
    index.close()


@pytest.mark.parametrize("mode", ["symbol", "hybrid"])
def test_a_search_starts_afresh_after_a_file_was_rewritten_under_it(indexed, monkeypatch, mode):
    project = indexed({"a.py": "def load():\n    legacy()\n", "b.py": "def load_all():\n    pass\n"})
    read, rewrites = Snapshot.text, ["def load():\n    modern_loader()\n"]

    def rewrite_then_read(snapshot, file):
        if rewrites:
            (project.root / "a.py").write_text(rewrites.pop())
        return read(snapshot, file)

    monkeypatch.setattr(Snapshot, "text", rewrite_then_read)
    found = project.search('load -"legacy"', SearchOptions(mode))
    assert [hit.symbol.name for hit in found.symbols] == ["load", "load_all"]
    assert found.freshness.stale_warning is None
