"""Making users' text fit a number of terminal cells, with its matches marked."""

import re

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from codexlens.app.text import printable
from codexlens.app.tui.state import Highlights
from codexlens.engine.api.highlights import marked_spans
from codexlens.styles.palette import Palette


def plain(text: str, style: Style | str = "") -> Text:
    """One line of text that neither a terminal nor a markup parser will act on."""
    return Text(printable(text.replace("\n", " ")).replace("\t", " "), style, end="")


def marked(text: str, highlights: Highlights, palette: Palette, role: str = "plain") -> Text:
    result = plain(text, palette[role])
    for start, end in marked_spans(highlights, text):
        result.stylize(palette["match"], start, end)
    return result


def marked_path(path: str, highlights: Highlights, palette: Palette, width: int, role: str = "plain") -> Text:
    """A path with its folders muted, shortened in the middle."""
    result = plain(path)
    name_start = path.rstrip("/").rfind("/") + 1
    result.stylize(palette["muted"], 0, name_start)
    result.stylize(palette[role], name_start)
    for start, end in marked_spans(highlights, path):
        result.stylize(palette["match"], start, end)
    return cut_parts(result, width, "/", keep_first=True)


def cut_end(text: Text, width: int, *, pad: bool = False) -> Text:
    text.truncate(max(1, width), overflow="ellipsis", pad=pad)
    return text


def cut_middle(text: Text, width: int) -> Text:
    if text.cell_len <= width:
        return text
    room = max(0, width - 1)
    tail = room * 2 // 3
    return _elide(text, _chars_in(text.plain, room - tail), len(text) - _chars_in(text.plain[::-1], tail))


def cut_parts(text: Text, width: int, separator: str, *, keep_first: bool = False) -> Text:
    """Leave out whole parts of a path or a dotted name, from the front.

    With `keep_first` the first part stays, if the last two can too: a folder's name often says more
    than its file's, as in light/__init__.py.
    """
    if text.cell_len <= width:
        return text
    whole = text.plain
    starts = [match.start() for match in re.finditer(re.escape(separator) + "(?=.)", whole)]
    cuts = [(starts[0] + 1, start) for start in starts[1:-1]] if keep_first else []
    cuts += [(0, start if keep_first else start + len(separator)) for start in starts]
    for head, tail in cuts:
        if len(whole) - tail < width and cell_len(whole[:head]) + 1 + cell_len(whole[tail:]) <= width:
            return _elide(text, head, tail)
    return cut_middle(text[starts[-1] + len(separator) :] if starts else text, width)


def around_match(text: str, highlights: Highlights, palette: Palette, width: int) -> Text:
    """A snippet that starts late enough for its first match to be seen."""
    text = text.strip()
    matches = marked_spans(highlights, text)
    if matches and cell_len(text) > width and cell_len(text[: matches[0][1]]) >= width:
        text = "…" + text[max(0, min(matches[0][0] - width // 4, cell_len(text) + 1 - width)) :]
    return cut_end(marked(text[: width * 2], highlights, palette, "muted"), width)


def spread(left: Text, right: Text, width: int) -> Text:
    """`left` and `right` at the two ends of a line. `left` gives way."""
    return Text.assemble(cut_end(left, width - right.cell_len, pad=True), right, end="")


def _elide(text: Text, start: int, end: int) -> Text:
    return Text.assemble(text[:start], ("…", "dim"), text[end:], end="")


def _chars_in(text: str, cells: int) -> int:
    """How many leading characters fit. A wide one that would be split does not."""
    fitted = set_cell_size(text, cells)
    return len(fitted) if text.startswith(fitted) else len(fitted) - 1
