"""The map puts first what most of the code depends on."""

import pytest

from codexlens.engine import IndexOptions, UsageError

FILES = {
    "app/__init__.py": "from app.zmoney import Money\n",
    "app/zmoney.py": "class Money:\n    pass\ndef unused_rounding():\n    pass\ndef _hidden(): pass\n",
    "app/alone.py": "def wander():\n    pass\n",
    "app/mail/smtp.py": "def connect_relay():\n    pass\n",
    "app/mail/send.py": "from app.mail.smtp import connect_relay\ndef send_letter(): connect_relay()\n",
    **{
        f"app/part{n}.py": f"from app import Money\n\n\ndef price{n}():\n    return Money()\n"
        for n in range(9)
    },
    **{
        f"tests/test_{n}.py": "from app.alone import wander\n\n\ndef test_it():\n    wander()\n"
        for n in range(12)
    },
}


@pytest.fixture
def app(indexed):
    return indexed(FILES, IndexOptions(model="none"))


def test_files_and_symbols_come_by_their_dependents(app):
    code_map = app.map()
    first, second, *_ = code_map.files
    assert (first.path, first.dependents, second.path) == ("app/zmoney.py", 10, "app/mail/smtp.py")
    assert [symbol.name for symbol in first.symbols] == ["Money", "unused_rounding"]
    assert code_map.text.startswith("app/zmoney.py (used by 10)\n 1: class Money\n")
    assert not code_map.truncated and "tests/" not in code_map.text


@pytest.mark.parametrize("budget", [200, 250, 400])
def test_a_map_fits_its_budget_and_says_that_it_was_cut(app, budget):
    code_map = app.map(max_chars=budget)
    assert budget - 60 < len(code_map.text) <= budget
    assert code_map.truncated and f"{len(code_map.files)} of 13 files" in code_map.text
    assert code_map.files[0].symbols[0].name == "Money"


@pytest.mark.parametrize("focus", ["send_letter", "app/mail/send.py", "send a letter"])
def test_a_focus_and_its_neighbours_lead(app, focus):
    assert [file.path for file in app.map(focus=focus).files[:2]] == ["app/mail/send.py", "app/mail/smtp.py"]


def test_a_path_narrows_it(app):
    assert [file.path for file in app.map("app/mail").files] == ["app/mail/smtp.py", "app/mail/send.py"]
    with pytest.raises(UsageError):
        app.map(max_chars=10)


def test_files_of_one_package_depend_on_each_other_without_imports(indexed):
    files = {f"a{n}.go": f"package shop\n\nfunc Sell{n}() Basket {{ return Basket{{}} }}\n" for n in range(3)}
    project = indexed(files | {"z.go": "package shop\n\ntype Basket struct{}\n"}, IndexOptions(model="none"))
    assert (project.map().files[0].path, project.map().files[0].dependents) == ("z.go", 3)
