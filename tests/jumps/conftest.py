"""Checks jumps that are marked in the source itself.

`«a»name` marks a definition, and `‹a›name` a use that must go exactly there. `‹external›name` and
`‹unknown›name` must have that resolution, and `‹likely a›name` must be a guess that offers `a` first.
"""

import re

import pytest

from codexlens.engine import IndexOptions

MARK = re.compile(r"«(\w+)»|‹([\w ]+)›")


def unmark(files):
    """Return the files without their marks, the place of each definition, and the places of the uses."""
    plain, definitions, uses = {}, {}, []
    for path, text in files.items():
        plain[path] = MARK.sub("", text)
        for number, line in enumerate(text.split("\n"), 1):
            for mark in MARK.finditer(line):
                place = f"{path}:{number}:{len(MARK.sub('', line[: mark.start()])) + 1}"
                if mark[1]:
                    definitions[mark[1]] = place
                else:
                    uses.append((place, mark[2]))
    return plain, definitions, uses


@pytest.fixture
def check_jumps(indexed):
    """Indexes marked files, checks every marked use, and returns the project."""

    def check(files):
        plain, definitions, uses = unmark(files)
        assert uses
        project = indexed(plain, IndexOptions(model="none"))
        labels = {place: label for label, place in definitions.items()}
        found = []
        for place, _ in uses:
            jump = project.definition(place)
            own = [f"{each.path}:{each.line}:{each.column}" for each in jump.results if not each.external]
            words = [] if jump.resolution == "exact" else [jump.resolution]
            found.append((place, " ".join(words + [labels.get(each, each) for each in own[:1]])))
        wrong = [f"{use} is {each[1]}" for each, use in zip(found, uses, strict=True) if each != use]
        assert not wrong
        return project

    return check


@pytest.fixture
def browse(indexed):
    """Indexes some files without a model."""
    return lambda files: indexed(files, IndexOptions(model="none"))
