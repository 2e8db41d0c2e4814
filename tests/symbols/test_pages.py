"""Pages of files, folders, documents and decisions, and the overview."""

import pytest

from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.views import Link
from codexlens.engine.symbols import pages

FILES = {
    "README.md": "# Shop\n\nSells things. Quickly.\n\n## Install\n",
    "src/shop/__init__.py": '"""The shop itself."""\n',
    "src/shop/cart.py": '"""Carts."""\nimport os\nfrom .tax import rate, due\n\ndef total(cart):\n    pass\n',
    "src/shop/tax.py": "def rate():\n    pass\n",
    "src/shop/web/Till.java": "package web;\n\n/** Takes the money. */\nclass Till {}\n",
    "src/shop/web.txt": "Not in the folder.\n",
    "docs/guide.rst": "The guide\n=========\n\nRead this.\n",
    "docs/adr/0001-db.md": "# Use SQLite\n\n2024\n\n## Status\n\nAccepted\n\n## Decision\n\nOne file.\n",
    ".env": "TOKEN=secret\n",
}


def test_a_file_page_has_a_summary_an_outline_and_links(browse):
    project = browse(FILES)
    page = project.page("src/shop/cart.py")
    assert (page.title, page.page_type, page.summary) == ("cart.py", "file_page", "Carts.")
    assert (page.language, page.role) == ("python", "implementation")
    assert [symbol.signature for symbol in page.outline] == ["def total(cart)"]
    assert page.imports == (Link(".tax.{rate, due}", "src/shop/tax.py"), Link("os", None))
    assert project.page("src/shop/tax.py").importers == (Link("src/shop/cart.py", "src/shop/cart.py", 3),)


def test_a_file_without_a_comment_is_summed_up_by_its_class(browse):
    assert browse(FILES).page("src/shop/web/Till.java").summary == "Takes the money."


def test_a_module_page_lists_folders_then_files(browse):
    page = browse(FILES).page("src/shop")
    assert (page.page_type, page.summary) == ("module_page", "The shop itself.")
    assert [(link.label, link.summary) for link in page.children] == [
        ("web/", "1 file"),
        ("__init__.py", "The shop itself."),
        ("cart.py", "Carts."),
        ("tax.py", ""),
        ("web.txt", "Not in the folder."),
    ]


def test_the_root_is_described_by_its_readme(browse):
    page = browse(FILES).page("")
    assert (page.title, page.summary) == ("repo", "Sells things. Quickly.")
    assert [link.path for link in page.children] == ["docs", "src", "README.md"]


@pytest.mark.parametrize(
    ("path", "page_type", "title", "summary"),
    [
        ("README.md", "doc_page", "Shop", "Sells things. Quickly."),
        ("docs/guide.rst", "doc_page", "The guide", "Read this."),
        ("docs/adr/0001-db.md", "decision", "Use SQLite", "Accepted: One file."),
    ],
)
def test_a_document_is_named_by_its_heading(browse, path, page_type, title, summary):
    page = browse(FILES).page(path)
    assert (page.page_type, page.title, page.summary) == (page_type, title, summary)


@pytest.mark.parametrize("path", [".env", "missing.py", "sr"])
def test_what_is_not_indexed_has_no_page(browse, path):
    with pytest.raises(CodexlensError, match="not indexed"):
        browse(FILES).page(path)


def test_long_lists_say_that_they_were_cut(browse, monkeypatch):
    monkeypatch.setattr(pages, "MAX_CHILDREN", 2)
    monkeypatch.setattr(pages, "MAX_IMPORTERS", 2)
    project = browse({"core.py": "\n", **{f"{name}.py": "import core\n" for name in "abcd"}})
    assert [link.label for link in project.page("").children] == ["a.py", "b.py", "and 3 more"]
    assert [link.label for link in project.page("core.py").importers] == ["a.py", "b.py", "and more"]


def test_the_overview_starts_at_the_code(browse):
    modules = browse(FILES).overview().modules
    assert [link.label for link in modules[:3]] == ["src/shop/", "src/shop/web/", "docs/"]
    assert modules[0].summary == "The shop itself."


def test_the_overview_of_a_flat_project_lists_files(browse):
    overview = browse({"a.py": "def a():\n    pass\n", "notes.txt": "Hello.\n"}, git=True).overview()
    assert [link.path for link in overview.modules] == ["a.py"]
    assert [link.path for link in overview.recent] == ["a.py", "notes.txt"]


def test_a_table_of_constants_is_no_place_to_start(indexed):
    registers = "int probe(void);\n" + "".join(f"#define REG_{n} {n}\n" for n in range(700))
    project = indexed({"regs.h": registers, "main.c": "int main(void)\n{\n\treturn 0;\n}\n"})
    assert [link.path for link in project.overview().modules] == ["main.c"]
