"""The links of a Markdown file, and where they lead."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from urllib.parse import unquote

from codexlens.app.tui.preview.content import CursorStop
from codexlens.app.tui.state import PreviewPosition
from codexlens.engine import Repository
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.results import Location
from codexlens.engine.api.views import Document

_TEXT = r"\[(?P<text>(?:[^\[\]]|\[[^\[\]]*\])*+)\]"
_DESTINATION = r"(?:<(?P<angled>[^<>]*)>|(?P<inline>(?:[^\s()]|\([^\s()]*\))*+))"
LINK = re.compile(
    rf"{_TEXT}(?:\(\s*{_DESTINATION}[^()]*\)|\[(?P<label>[^\[\]]*)\])?"
    r"""|\bhref=["'](?P<html>[^"']+)["']|(?P<bare>\bhttps?://[^\s<>()]*[\w/])"""
)
DEFINITION = re.compile(r" {0,3}\[([^\[\]]+)\]:\s*<?([^\s<>]+)")
EXTERNAL = re.compile(r"[a-zA-Z][a-zA-Z0-9+.-]*:|//")


def link_definitions(lines: Iterable[str]) -> dict[str, str]:
    """The destination of each label that reference links can name."""
    return {found[1].lower(): found[2] for line in lines if (found := DEFINITION.match(line))}


def link_stops(text: str, definitions: dict[str, str]) -> list[CursorStop]:
    stops = []
    for link in LINK.finditer(text):
        href = link["inline"] or link["angled"] or link["html"] or link["bare"]
        if href := href or definitions.get((link["label"] or link["text"] or "").lower()):
            stops.append(CursorStop(*link.span(), href=href))
    return stops


def follow_link(project: Repository, origin: Location, href: str) -> PreviewPosition:
    """Where a link within the project leads. As on a forge, a leading slash stands for the root."""
    target, _, anchor = href.partition("#")
    target, anchor = unquote(target.partition("?")[0]), unquote(anchor)
    joined = posixpath.normpath(posixpath.join("/", posixpath.dirname(origin.path), target))
    location = Location(origin.repo, joined.lstrip("/") if target else origin.path)
    if project.page(location.path).page_type == "module_page":
        return PreviewPosition(location, "folder")
    line = _anchor_line(project.document(location.path), anchor) if anchor else 1
    return PreviewPosition(replace(location, line=line))


def _anchor_line(document: Document, anchor: str) -> int:
    if numbered := re.fullmatch(r"L(\d+)(?:-L?\d+)?", anchor):
        return int(numbered[1])
    seen: Counter[str] = Counter()
    for heading in document.symbols:
        words = LINK.sub(lambda link: link["text"] or link[0], heading.name).lower()
        slug = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
        if anchor.lower() == (f"{slug}-{seen[slug]}" if seen[slug] else slug):
            return heading.line
        seen[slug] += 1
    explicit = re.compile(rf"""\b(?:id|name)=["']{re.escape(anchor)}["']|\{{\s*#{re.escape(anchor)}\s*\}}""")
    for number, line in enumerate(document.lines, 1):
        if explicit.search(line):
            return number
    raise CodexlensError("not_found", f"{document.path} has no heading or anchor #{anchor}.")
