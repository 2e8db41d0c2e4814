"""Masking Python's bodies saves time and changes no answer."""

import inspect
import json.decoder
import textwrap
from pathlib import Path

import pytest

from codexlens.engine.languages import masks
from codexlens.engine.languages.parser import parse
from codexlens.engine.languages.table import LANGUAGES

TRICKY = '''
TABLE = {
    "a": 1,
}

def plain(
    a,
):
    """Doc, with an example:

    def example():
        pass
    """
    return [
        a,
    ]

def imports():
    if old: import legacy
    return legacy

def holds_text():
    text = """
def not_code():
    pass
"""
    return text

class Outer:
    def method(self):
        'A short docstring.'
        return 1

    def nests(self):
        x = 1
        def inner():
            return x
        return inner

    def assigns(self):
        if self.a: self.b = 1
        return 1

    def unpacks(self):
        _, self.c = pair
        return 1

    def chains(self):
        local = self.d = 1
        return 1

    def spreads(self, rows):
        for row in rows:
            # About e.
            self.e: dict[str, int] = {
                self.key: 1,
            }
        call(
            self.a,
            self.b == 1,
        )
        self.f = self.g(
            rows)

    def last(self):
        return 2
'''


@pytest.mark.parametrize(
    "source",
    [
        pytest.param(TRICKY.encode(), id="tricky"),
        *(
            pytest.param(Path(module.__file__).read_bytes(), id=module.__name__)
            for module in (inspect, json.decoder, textwrap)
        ),
    ],
)
def test_masked_python_has_the_same_structure(source, monkeypatch):
    assert len(masks.PYTHON[0].apply(source)) < len(source)
    masked = parse("a.py", source)
    python = LANGUAGES["python"]
    monkeypatch.setitem(LANGUAGES, "python", python._replace(grammar=python.grammar._replace(masks=())))
    assert masked == parse("a.py", source)
