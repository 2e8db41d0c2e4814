"""Opening the frames of a trace that lie in libraries, at the source that is installed here."""

import posixpath
from dataclasses import replace
from functools import cache

from codexlens.engine.api.answers import Answer
from codexlens.engine.api.frames import Frame
from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.api.results import Location
from codexlens.engine.generations.snapshot import Snapshot
from codexlens.engine.languages.detection import language_of
from codexlens.engine.languages.structure import Definition
from codexlens.engine.languages.table import family_of
from codexlens.engine.search.pasted.anchoring import anchor
from codexlens.engine.search.pasted.files import slashed
from codexlens.engine.search.pasted.installs import Install, install_of
from codexlens.engine.symbols.modules.finder import ModuleFinder
from codexlens.engine.symbols.modules.targets import SourcePath


def with_library_frames(snapshot: Snapshot, answer: Answer) -> Answer:
    """A library is looked for as the project's imports would find it, never at the path that was pasted."""
    opener = _LibraryOpener(snapshot, answer.frames)
    frames = (
        opener.opened(frame) if frame.is_library and not frame.location else frame for frame in answer.frames
    )
    return replace(answer, frames=tuple(frames))


class _LibraryOpener:
    def __init__(self, snapshot: Snapshot, frames: tuple[Frame, ...]) -> None:
        self._snapshot = snapshot
        self._finder = ModuleFinder(snapshot, libraries=True)
        self._own_paths = [frame.location.path for frame in frames if frame.location and not frame.is_library]
        self._text = cache(self._finder.text)
        self._definitions = cache(self._parsed)

    def opened(self, frame: Frame) -> Frame:
        self._snapshot.check_cancel()
        install = install_of(slashed(frame.path))
        source = install and self._source(frame, install)
        if not source or not source.library or not self._text(source):
            return frame
        lines = self._text(source).removesuffix("\n").split("\n")
        found = anchor(frame, source.path, lines, list[Definition]())
        is_quoted_there = frame.source and not found.note
        if frame.function and not is_quoted_there:
            found = anchor(frame, source.path, lines, self._definitions(source))
        column = frame.column if found.match == "line" else None
        location = Location(source.library.root, source.path, found.line, column)
        return replace(frame, location=location, match=found.match, note=found.note)

    def _source(self, frame: Frame, install: Install) -> SourcePath | None:
        """The project's own frame in the same language tells which environment is meant."""
        family = family_of(language_of(install.path))
        importers = (path for path in self._own_paths if family_of(language_of(path)) == family)
        importer = SourcePath(next(importers, posixpath.basename(install.path)))
        module = self._finder.find(importer, _module_name(frame, install)).source
        return SourcePath(install.path, module.library) if module and module.library else None

    def _parsed(self, source: SourcePath) -> list[Definition]:
        from codexlens.engine.languages.parser import parse

        data = self._text(source).encode(errors="replace")
        return list(parse(source.path, data).definitions) if len(data) <= MAX_PARSE_BYTES else []


def _module_name(frame: Frame, install: Install) -> str:
    """A name by which the project could import from the file's library."""
    match install.layout.system:
        case "python":
            return install.path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        case "go":
            return posixpath.join(install.package, posixpath.dirname(install.path)).removesuffix("/")
        case "cargo":
            return install.package.replace("-", "_")
        case "composer":
            return (frame.function or "").replace("::", "->").partition("->")[0]
    return install.package
