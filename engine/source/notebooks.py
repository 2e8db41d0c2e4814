"""Reads a Jupyter notebook as its cells, without outputs, in the manner of Jupytext's percent format.

This text is the notebook to the rest of the engine, so its lines are the ones that are numbered.
"""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from codexlens.engine.languages.detection import kernel_language
from codexlens.engine.languages.table import LANGUAGES

_SOURCE_KEY = r'"(?:source|input)"\s*:\s*'
_STRING = r'"(?:[^"\\]++|\\.)*+"'


class _Cell(NamedTuple):
    kind: str
    source: str | list[str]
    """As it is stored: one string, or pieces that are usually a line each."""

    @property
    def lines(self) -> list[str]:
        text = "".join(self.source).encode(errors="replace").decode()
        return text.replace("\r\n", "\n").removesuffix("\n").split("\n")


class _Notebook(NamedTuple):
    kernel: str
    cells: list[_Cell]


def cells_text(stored: str) -> str:
    """Return a notebook's cells, or the stored text if that is no notebook, as during a merge conflict."""
    notebook = _parse(stored)
    if notebook is None:
        return stored
    mark = next(iter(LANGUAGES[kernel_language(notebook.kernel)].line_marks), "#")
    lines = [f"{mark} kernel: {notebook.kernel}"]
    for cell in notebook.cells:
        if cell.kind == "code":
            lines += "", f"{mark} %%", *cell.lines
        else:
            lines += "", f"{mark} %% [{cell.kind}]", *(f"{mark} {line}".rstrip() for line in cell.lines)
    return "\n".join(lines) + "\n"


def stored_lines(stored: str) -> list[int]:
    """Return, for each line of `cells_text`, the line of the stored file that it comes from."""
    notebook = _parse(stored)
    if notebook is None:
        return list(range(1, stored.removesuffix("\n").count("\n") + 2))
    numbers = [1]
    values = _source_values(stored)
    for cell in notebook.cells:
        # An output may have a key of the same name, so the value has to match too.
        line, written = next(((at, text) for at, text in values if json.loads(text) == cell.source), (1, ""))
        own, done = [line] * 3, 0  # The blank line, the cell's marker and its first line.
        at_line_start = True
        for piece in re.finditer(_STRING, written):
            line, done = line + written.count("\n", done, piece.start()), piece.start()
            text = json.loads(piece[0])
            if at_line_start:
                own[-1] = line
            own += [line] * text.count("\n")
            at_line_start = text.endswith("\n")
        numbers += (own + own[-1:] * len(cell.lines))[: len(cell.lines) + 2]
    return numbers


def _source_values(stored: str) -> Iterator[tuple[int, str]]:
    """Yield the line and the JSON of each value that may be a cell's source."""
    line, done = 1, 0
    for found in re.finditer(rf"{_SOURCE_KEY}({_STRING}|\[(?:[\s,]++|{_STRING})*+\])", stored):
        line, done = line + stored.count("\n", done, found.start(1)), found.start(1)
        yield line, found[1]


def _parse(stored: str) -> _Notebook | None:
    try:
        document = json.loads(stored)
        # Format 3 keeps its cells in worksheets, and calls a code cell's source its input.
        sheets = document.get("worksheets") or [document]
        cells = [
            _Cell(re.sub(r"\W", "", cell["cell_type"]), cell.get("source") or cell.get("input") or "")
            for sheet in sheets
            for cell in sheet["cells"]
        ]
        return _Notebook(_kernel(document.get("metadata") or {}), [c for c in cells if "".join(c.source)])
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        return None


def _kernel(metadata: dict[str, Any]) -> str:
    name = metadata.get("kernelspec", {}).get("language") or metadata.get("language_info", {}).get("name")
    return re.sub(r"[^\w#+]", "", name or "").lower() or "python"
