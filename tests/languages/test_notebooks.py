"""A notebook is its cells."""

import json

import pytest

from codexlens.engine import IndexOptions, SearchOptions, stored_line
from codexlens.engine.source.notebooks import cells_text, stored_lines
from tests.conftest import run_git

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def notebook(total="sum(days)", indent=1, language="python"):
    outputs = [{"output_type": "stream", "text": ["drizzle\n"], "data": {"source": ["x"]}}]
    code = ["def weekly(days):\n", f"    return {total}"]
    cells = [
        {"cell_type": "markdown", "source": ["# Rain\n", "By week."]},
        {"cell_type": "code", "outputs": outputs, "source": f'!pip install x\nkey = "{TOKEN}"'},
        {"cell_type": "code", "outputs": [], "source": code},
        {"cell_type": "code", "outputs": [], "source": []},
        {"cell_type": "code", "outputs": [], "source": ["%time 1\n", "weekly([])\n"]},
    ]
    return json.dumps({"cells": cells, "metadata": {"kernelspec": {"language": language}}}, indent=indent)


@pytest.mark.parametrize("indent", [1, None])
def test_it_is_shown_searched_and_followed_as_its_cells(indexed, indent):
    project = indexed({"rain.ipynb": notebook(indent=indent)}, IndexOptions(model="none"))
    document = project.document("rain.ipynb")
    assert document.language == "python"
    assert list(document.lines[:5]) == ["# kernel: python", "", "# %% [markdown]", "# # Rain", "# By week."]
    assert TOKEN not in "".join(document.lines)
    assert [(each.name, each.line, each.doc) for each in document.symbols] == [
        ("key", 9, ""),
        ("weekly", 12, ""),
    ]
    jump = project.definition("rain.ipynb:17:1")
    assert (jump.resolution, jump.results[0].line) == ("exact", 12)
    assert project.search("^def weekly", SearchOptions(mode="regex")).pages
    assert not project.search("drizzle", SearchOptions(mode="regex")).pages


def test_editors_and_blame_get_the_stored_lines(indexed):
    project = indexed({"rain.ipynb": notebook()}, IndexOptions(model="none"), git=True)
    stored = notebook("max(days)")
    (project.root / "rain.ipynb").write_text(stored)
    run_git(project.root, "commit", "--all", "--message=Take the most")
    assert "return max(days)" in stored.split("\n")[stored_line(project.root, "rain.ipynb", 13) - 1]
    assert len(stored_lines(stored)) == cells_text(stored).count("\n")
    blamed = project.blame("rain.ipynb").lines
    assert [line.text for line in blamed if line.commit.subject != "Start"] == ["    return max(days)"]


def test_the_kernel_gives_the_language(indexed):
    project = indexed({"a.ipynb": notebook(language="R")}, IndexOptions(model="none"))
    assert project.document("a.ipynb").language == "r"


@pytest.mark.parametrize(
    "stored", ["<<<<<<< HEAD\n{}", "[]", '{"cells": [{"cell_type": "code", "source": 1}]}']
)
def test_what_is_no_notebook_stays_as_it_is(stored):
    assert cells_text(stored) == stored
