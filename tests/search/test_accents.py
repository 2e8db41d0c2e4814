"""Composed and decomposed spellings are the same, and plain letters find accented ones."""

from itertools import product
from unicodedata import normalize

import pytest

from codexlens.engine import IndexOptions, SearchOptions
from codexlens.engine.api.highlights import marked_spans

FORMS = list(product(("NFC", "NFD"), repeat=2))


@pytest.fixture
def stored_as(indexed):
    def index(form):
        files = {
            "docs/ação.md": "# Plan\n",
            "한글.md": "x\n",
            "menu.py": 'é = "crème brûlée"\n',
            "b.py": "b = 1\n",
        }
        spelled = {normalize(form, path): normalize(form, text) for path, text in files.items()}
        return indexed(spelled, IndexOptions(model="none"))

    return index


@pytest.mark.parametrize(("stored", "typed"), FORMS)
def test_paths(stored_as, stored, typed):
    project, path = stored_as(stored), normalize(stored, "docs/ação.md")
    for query in normalize(typed, "ação"), "acao":
        answer = project.search(query, SearchOptions(mode="path"))
        assert answer.pages[0].path == path
        assert marked_spans(answer.highlights, path) == [(5, len(path) - 3)]
    assert project.search(normalize(typed, "한글"), SearchOptions(mode="path")).pages
    assert project.search(normalize(typed, "plan file:ação")).pages[0].path == path
    assert project.document(normalize(typed, "docs/ação.md")).path == path


@pytest.mark.parametrize(("stored", "typed"), FORMS)
def test_words(stored_as, stored, typed):
    project, line = stored_as(stored), normalize(stored, 'é = "crème brûlée"')
    for query in normalize(typed, "brûlée"), "brulee":
        answer = project.search(query, SearchOptions(mode="fuzzy"))
        assert answer.pages[0].path == "menu.py"
        assert marked_spans(answer.highlights, line) == [(line.index("br"), len(line) - 1)]


@pytest.mark.parametrize(("stored", "typed"), FORMS)
def test_quoted_text(stored_as, stored, typed):
    answer = stored_as(stored).search(normalize(typed, '"crème brûlée"'))
    assert [hit.path for hit in answer.pages] == ["menu.py"]
    line = normalize(stored, 'é = "crème brûlée"')
    assert marked_spans(answer.highlights, line) == [(line.index("cr"), len(line) - 1)]
