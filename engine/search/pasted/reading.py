"""Reading the places that a text names. This knows nothing of any repository."""

import re
from bisect import bisect_right
from itertools import groupby
from typing import NamedTuple
from urllib.parse import unquote

from codexlens.engine.api.frames import Frame
from codexlens.engine.api.limits import MAX_LINE_CHARS
from codexlens.engine.languages.detection import language_of
from codexlens.engine.search.pasted.formats import FORMATS, NEW_TRACE, SIDE_NOTE, Format

_NEARBY_CHARS = 2000
_END_OF_JOINED_SOURCE = r'\s+(?:[~^]{2,}|File "|(?<!raise )(?<!except )[\w.]+(?:Error|Exception): )'


class Reading(NamedTuple):
    """A text's places in its own order, and what is left of it without them."""

    frames: list[Frame]
    rest: str


class _Mention(NamedTuple):
    format: Format
    match: re.Match[str]

    def group(self, name: str) -> str | None:
        return self.match[name] if name in self.match.re.groupindex else None

    def number(self, name: str) -> int | None:
        return int(self.group(name) or 0) or None

    @property
    def anchor(self) -> tuple[int, int]:
        """The span of its path, or of its function if it has no path."""
        return self.match.span("path" if self.group("path") else "function")

    @property
    def names_file(self) -> bool:
        """A host with its port, or a call with its numbers, looks just like a place."""
        path = re.sub(r"^(?:\w+:)?//[^/]*", "", self.group("path") or "")
        is_frame = bool(self.group("function")) or path.startswith("node:")
        return is_frame or "/" in path or "\\" in path or language_of(path) != "text" or path.endswith(".txt")


def read_frames(text: str) -> Reading:
    """`text` is plain, as `plain_text` leaves it."""
    mentions = _mentions(text)
    depths = {mention: depth for depth, mention in enumerate(_innermost_first(text, mentions))}
    ends = [0, *(mention.match.end() for mention in mentions)]
    starts = [*(mention.match.start() for mention in mentions), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    frames = [_frame(mention, gaps[at], gaps[at + 1], depths[mention]) for at, mention in enumerate(mentions)]
    return Reading(frames, " ".join(gaps))


def _mentions(text: str) -> list[_Mention]:
    taken = bytearray(len(text))
    mentions = []
    for known in FORMATS:
        for match in re.finditer(known.pattern, text) if known.clue in text else ():
            mention = _Mention(known, match)
            start, end = mention.anchor
            if not any(taken[start:end]) and mention.names_file:
                taken[start : match.end()] = b"\1" * (match.end() - start)
                mentions.append(mention)
    return sorted(mentions, key=lambda mention: mention.anchor)


def _innermost_first(text: str, mentions: list[_Mention]) -> list[_Mention]:
    """Warnings and places with no line come after all frames and errors."""
    breaks = list(re.finditer(NEW_TRACE, text))
    offsets = [found.start() for found in breaks]
    ordered: list[_Mention] = []
    chain_start = 0
    for number, trace in groupby(mentions, lambda mention: bisect_right(offsets, mention.match.start())):
        relation = breaks[number - 1].lastgroup if number else None
        if relation == "unrelated":
            chain_start = len(ordered)
        at = chain_start if relation == "deeper" else len(ordered)
        ordered[at:at] = _trace_from_inside(list(trace))
    is_side_note = re.compile(SIDE_NOTE).match
    return sorted(
        ordered,
        key=lambda mention: (
            not (mention.group("line") or mention.group("function")),
            bool(is_side_note(text, mention.match.end())),
        ),
    )


def _trace_from_inside(trace: list[_Mention]) -> list[_Mention]:
    """Frames that run inwards are turned round, and go before what else the text mentions."""
    inwards = [mention for mention in trace if mention.format.innermost_last]
    others = [mention for mention in trace if not mention.format.innermost_last]
    # Where Ruby numbers its frames, the innermost has no number and follows them.
    is_ruby = bool(inwards) and " from " in inwards[0].match[0]
    return [*others, *reversed(inwards)] if is_ruby else [*reversed(inwards), *others]


def _frame(mention: _Mention, before: str, after: str, depth: int) -> Frame:
    path, line, package = mention.group("path") or "", mention.number("line"), mention.group("package")
    is_link = "://" in path or mention.group("repository")
    return Frame(
        text=_line_of(mention),
        path=unquote(path) if is_link else path,
        line=line,
        end_line=mention.number("end_line"),
        column=mention.number("column"),
        function=mention.group("function") or None,
        source=_quoted_source(mention, before[-_NEARBY_CHARS:], after[:_NEARBY_CHARS]),
        package=package and package.removesuffix("."),
        linked_repository=mention.group("repository"),
        depth=depth,
    )


def _line_of(mention: _Mention) -> str:
    """The line that holds the path. Of a text that was joined into one long line, only the frame."""
    text, (at, _) = mention.match.string, mention.anchor
    end = text.find("\n", at)
    line = text[text.rfind("\n", 0, at) + 1 : end if end >= 0 else None]
    is_joined = len(line) > MAX_LINE_CHARS or len(mention.match.re.findall(line)) > 1
    return (mention.match[0] if is_joined else line).strip()


def _quoted_source(mention: _Mention, before: str, after: str) -> str | None:
    if mention.format.source_precedes:
        marked: list[str] = re.findall(r"(?m)^> +(\S.*)", before)
        return marked[-1] if marked else None
    if mention.format.source_follows:
        return _indented_source(mention.match, after)
    numbered = rf"(?m)^[ │>❱-]*{mention.number('line')}(?: *[|│]|\t| {{2,}})[ \t│]*(\S.*?)[ │]*$"
    underlined = r".*\n[ \t]*(\S.*)\n[ \t~]*\^"
    has_number = f"{mention.number('line')}" in after
    found = (has_number and re.search(numbered, after)) or re.match(underlined, after)
    return found[1] if found and not found[1].startswith("|") else None


def _indented_source(frame: re.Match[str], after: str) -> str | None:
    """Whatever stands before the frame on its line, such as a log's prefix, is as wide on the next."""
    same_line, _, below = after.partition("\n")
    if same_line.strip():
        return re.split(_END_OF_JOINED_SOURCE, same_line)[0].strip() or None
    column = frame.start() - frame.string.rfind("\n", 0, frame.start()) - 1
    source = below.partition("\n")[0][column:]
    return source.strip() or None if source.startswith((" ", "\t")) else None
