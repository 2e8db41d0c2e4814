"""Deciding which of the project's files a frame lies in, if any."""

import re
from functools import cache
from typing import NamedTuple

from codexlens.engine.api.frames import Frame
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.table import family_of
from codexlens.engine.search.pasted.anchoring import CONFIRMED, CONTRADICTED, UNTESTED, Anchor, anchor
from codexlens.engine.search.pasted.files import (
    Ending,
    declares_package,
    longest_endings,
    package_folder,
    path_inside,
    slashed,
)
from codexlens.engine.search.pasted.functions import definitions_among, is_member, names_of
from codexlens.engine.search.pasted.installs import Install, install_of
from codexlens.engine.source.traits import Trait
from codexlens.engine.store.rows import File

_MOST_NAMESAKES = 20
"""How many equally fitting files are read to choose between them."""

_BUILT_SCRIPT = r"(?:^|/)(?:dist|build|out|lib|assets|static|\.next)/.*\.[cm]?js$|bundle.*\.js$"
_SURE_PARTS = 10
"""A path that is known to be this file's counts as sharing so many parts."""


class Match(NamedTuple):
    """A line of a project's file that a frame may stand for."""

    file: File
    anchor: Anchor
    shared: int

    @property
    def certainty(self) -> float:
        """It grows with the shared ending, and within one length with what the file bears out."""
        evidence = self.shared + (self.anchor.agreement - CONTRADICTED) / 4
        return round(evidence / (evidence + 1), 4)


class Matches(NamedTuple):
    """The files that fit a frame equally well, the likeliest first."""

    best: list[Match]
    is_library: bool = False


class FrameMatcher:
    """Matches the frames of one text, reading each file's definitions once."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._symbols_of = cache(snapshot.reader.symbols_of)

    def match(self, frame: Frame) -> Matches:
        snapshot, path = self._snapshot, slashed(frame.path)
        if frame.package is not None:
            found = self._in_package(frame, frame.package)
            return Matches(found, is_library=not found)
        if (inside := path_inside(snapshot.root, frame.path)) is not None:
            return Matches(self._at(frame, inside), is_library=install_of(inside) is not None)
        if not frame.linked_repository and (install := install_of(path)):
            return self._installed(frame, path, install)
        return Matches(self._by_ending(frame, path) or self._in_sources(frame, path, ""))

    def _at(self, frame: Frame, path: str) -> list[Match]:
        file = self._snapshot.files.get(path)
        return [self._anchored(frame, file, _SURE_PARTS)] if file else []

    def _in_package(self, frame: Frame, package: str) -> list[Match]:
        if not frame.path:
            found = self._by_function(frame, "csharp", "")
            return [match for match in found if declares_package(self._snapshot, match.file, package)]
        files = (ending.file for ending in longest_endings(self._snapshot, frame.path))
        own = (file for file in files if declares_package(self._snapshot, file, package))
        return _best([self._anchored(frame, file, _SURE_PARTS) for file in own])

    def _installed(self, frame: Frame, path: str, install: Install) -> Matches:
        """A library's file is the project's only if the project is that library, or holds a copy of it."""
        folder = package_folder(self._snapshot, install)
        if folder is not None:
            return Matches(self._in_own_package(frame, folder, install.path))
        inner_parts = len(f"{install.package}/{install.path}".strip("/").split("/"))
        endings = longest_endings(self._snapshot, path)
        copies = [each for each in endings if each.is_whole and each.shared > inner_parts]
        return Matches([self._anchored(frame, *ending) for ending in copies[:1]], is_library=True)

    def _in_own_package(self, frame: Frame, folder: str, path: str) -> list[Match]:
        same = self._at(frame, folder + path)
        is_source = bool(same) and not same[0].file.traits & Trait.GENERATED
        if not is_source and (in_sources := self._in_sources(frame, path, folder)):
            return in_sources
        note = f"{path}:{frame.line} is a line of an installed copy, which may be of another version."
        return [
            _noted(each, note) if frame.line and each.anchor.agreement == UNTESTED else each for each in same
        ]

    def _by_ending(self, frame: Frame, path: str) -> list[Match]:
        """A file whose whole path is written leaves out those that merely end alike."""
        endings = longest_endings(self._snapshot, path)[:_MOST_NAMESAKES]
        best = _best([match for ending in endings if (match := self._at_ending(frame, path, ending))])
        return [match for match in best if Ending(match.file, match.shared).is_whole][:1] or best

    def _at_ending(self, frame: Frame, path: str, ending: Ending) -> Match | None:
        match, linked = self._anchored(frame, *ending), frame.linked_repository
        shares_only_name = ending.shared == 1 and "/" in path.lstrip("/")
        if shares_only_name and not _may_be_same(frame, path, ending, match.anchor):
            return None
        if shares_only_name and not ending.is_whole and match.anchor.agreement < CONFIRMED:
            return _noted(match, f"{match.file.path} is a guess: it shares only its name with {frame.path}.")
        if linked and linked.lower() not in str(self._snapshot.root).lower():
            return _noted(match, f"The link is to {linked}, which may be another repository.")
        return match

    def _in_sources(self, frame: Frame, path: str, folder: str) -> list[Match]:
        """A built script's lines say nothing about its sources, but its functions' names may."""
        if not re.search(_BUILT_SCRIPT, path):
            return []
        found = self._by_function(frame, "javascript", folder)
        stem = _stem(path)
        found = [match for match in found if _stem(match.file.path) == stem] or found
        note = f"{path.rpartition('/')[2]} is a built file, so this is a guess from the function's name."
        return [_noted(found[0], note)] if len(found) == 1 else []

    def _by_function(self, frame: Frame, language: str, folder: str) -> list[Match]:
        names = names_of(frame.function)
        rows = definitions_among(self._snapshot.reader.symbols_named(names[-1:]), names)
        by_file = {
            file: row
            for row in reversed(rows)
            if (file := self._snapshot.by_id.get(row.file))
            and file.is_main
            and file.path.startswith(folder)
            and family_of(file.language) == family_of(language)
            and (is_member(row, names) or not row.container or row.kind == "class")
        }
        return [Match(file, Anchor(row.line, "function", UNTESTED), 1) for file, row in by_file.items()]

    def _anchored(self, frame: Frame, file: File, shared: int) -> Match:
        self._snapshot.check_cancel()
        lines = self._snapshot.lines(file)
        return Match(file, anchor(frame, file.path, lines, self._symbols_of(file.id)), shared)


def _may_be_same(frame: Frame, path: str, ending: Ending, found: Anchor) -> bool:
    """Whether a file that shares only its name with a longer path can be taken for it."""
    if frame.linked_repository:
        return ending.is_whole
    if found.agreement == CONFIRMED:
        return True
    # A container mounts a folder anywhere, but a relative path names its folders as they are.
    may_be_mounted = path.startswith("/") or (ending.is_whole and not frame.function)
    return may_be_mounted and found.agreement != CONTRADICTED


def _best(matches: list[Match]) -> list[Match]:
    def fit(match: Match) -> tuple[int, bool]:
        return match.anchor.agreement, match.anchor.match == "line"

    most = max(map(fit, matches), default=None)
    return [match for match in matches if fit(match) == most]


def _noted(match: Match, note: str) -> Match:
    notes = " ".join(filter(None, (note, match.anchor.note)))
    return match._replace(anchor=match.anchor._replace(note=notes))


def _stem(path: str) -> str:
    return path.rpartition("/")[2].partition(".")[0]
