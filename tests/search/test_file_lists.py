"""A list of files is counted, and says when it was cut."""

import pytest

from codexlens.engine import SearchOptions

MATCHING = 70
"""More than a ranked search scores."""

FILES = {
    **{
        f"pkg{n}/views.py": f'def make_link():\n    """Build an address."""\n    return url_for({n})\n' * 2
        for n in range(MATCHING)
    },
    **{f"other{n}.c": "int url;\n" for n in range(3)},
}
QUERIES = [
    *((mode, "url_for", {}) for mode in ("auto", "exact", "fuzzy", "vector", "regex")),
    ("auto", "make_link", {}),
    ("auto", "address", {}),
    ("auto", '"url_for("', {}),
    ("exact", "build an address", {}),
    ("pure-vector", "build an address lang:python", {}),
    ("symbol", "make_link", {}),
    ("path", "views.py", {}),
    ("auto", "lang:python", {}),
    ("auto", "kind:function", {}),
    ("auto", "kind:function build an address", {}),
    ("auto", "url_for", {"page_type": "module_page"}),
]


def test_the_total_is_that_of_the_whole_list(indexed):
    project = indexed(FILES)
    for mode, query, more in QUERIES:
        for limit in (1, 10, MATCHING - 1, MATCHING, 500):
            answer = project.search(query, SearchOptions(mode, limit, files_only=True, **more))
            listed = len({hit.path for hit in answer.results})
            expected = (MATCHING, min(limit, MATCHING), limit < MATCHING)
            assert (answer.total, listed, answer.truncated) == expected, (mode, query, limit)


@pytest.mark.parametrize(("files_only", "total"), [(True, 0), (False, None)])
def test_only_a_list_of_files_has_a_total(project, files_only, total):
    answer = project.search("zxqv wkjh", SearchOptions(files_only=files_only))
    assert (answer.total, answer.truncated) == (total, False)
