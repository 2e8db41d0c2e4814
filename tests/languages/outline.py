"""Parses a source written in a test, and shows what was found in a form that is easy to compare."""

from textwrap import dedent

from codexlens.engine.languages.excerpts import doc_text, signature
from codexlens.engine.languages.parser import parse


class Outline:
    def __init__(self, path, source):
        text = dedent(source).removeprefix("\n")
        self.lines = text.split("\n")
        self.definitions, imports = parse(path, text.encode())
        self.imports = [entry.module for entry in imports]
        self.rows = [f"{d.kind} {self._qualified(d)} {d.start_line}-{d.end_line}" for d in self.definitions]
        self.docs = {
            d.name: doc_text(self.lines, d.doc_start, d.doc_end) for d in self.definitions if d.doc_start
        }

    def signature(self, name):
        definition = next(d for d in self.definitions if d.name == name)
        return signature(self.lines, definition)

    @staticmethod
    def _qualified(definition):
        return f"{definition.container}::{definition.name}" if definition.container else definition.name
