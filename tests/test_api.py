"""The Python API's manual is complete, and its examples run."""

import re
from pathlib import Path

import pytest

from codexlens import engine

MANUAL = (Path(__file__).parents[1] / "docs" / "python-api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", engine.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert hasattr(engine, name)
    assert re.search(rf"`{name}\b", MANUAL)


def test_type_checkers_see_the_names_that_are_exported():
    source = Path(engine.__file__).read_text(encoding="utf-8")
    assert sorted(re.findall(r"\b(\w+) as \1\b", source)) == sorted(engine.__all__)


@pytest.mark.parametrize(
    "example", re.findall(r"(?ms)^```python\n(.*?)^```", MANUAL), ids=["search", "background"]
)
def test_an_example_finds_the_samples_code(sample, example, monkeypatch, capsys):
    monkeypatch.chdir(sample)
    exec(example, {})
    assert "src/shop/" in capsys.readouterr().out
