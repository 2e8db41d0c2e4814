"""Turning files into everything that the index holds about them."""

import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.embedding.vectors import Embedder
from codexlens.engine.indexing.workers.lexicon import Lexicon
from codexlens.engine.indexing.workers.numbering import NumberedChunks
from codexlens.engine.indexing.workers.tasks import Task
from codexlens.engine.languages.structure import Definition, Structure
from codexlens.engine.languages.table import language_of
from codexlens.engine.languages.words import initials_of
from codexlens.engine.search.regex.grams import GRAM_BYTES, signatures
from codexlens.engine.source.reading import Skipped, Source, read_source
from codexlens.engine.source.roles import page_type_of, role_of
from codexlens.engine.source.traits import traits_of
from codexlens.engine.store.rows import Content, File, Group, IndexedFile, kind_mask, pack_imports

_GROUP_BYTES = 2**20


class _Text(NamedTuple):
    """A file that counts. A `note` says why it is not parsed."""

    path: str
    source: Source
    data: bytes
    note: str | None


class Digester:
    """Digests the files of one project."""

    def __init__(
        self, root: Path, embedder: Embedder | None, parse: Callable[[str, bytes], Structure]
    ) -> None:
        self._root = root
        self._embedder = embedder
        self._parse = parse
        self._lexicon = Lexicon()

    def digest(self, tasks: list[Task]) -> Iterator[Group]:
        """Yield the files' digests in order, in groups of bounded size."""
        texts: list[_Text] = []
        skipped: list[IndexedFile] = []
        for task in tasks:
            try:
                texts.append(self._read(task))
            except Skipped as skip:
                skipped.append(IndexedFile(File(0, task.path, task.stamp, skipped=skip.reason)))
            if task is tasks[-1] or sum(len(text.data) for text in texts) > _GROUP_BYTES:
                yield self._group(texts, skipped)
                texts, skipped = [], []

    def _read(self, task: Task) -> _Text:
        source = read_source(self._root, task.path)
        data = source.text.encode(errors="replace")
        note = f"larger than {MAX_PARSE_BYTES >> 20} MiB" if len(data) > MAX_PARSE_BYTES else task.note
        return _Text(task.path, source, data, note)

    def _group(self, texts: list[_Text], skipped: list[IndexedFile]) -> Group:
        """Each step runs over all the files before the next. The CPU's caches make that a sixth faster."""
        lexicon, embedder = self._lexicon, self._embedder
        lexicon.bound_memory()
        structures = [Structure([], []) if text.note else self._parse(text.path, text.data) for text in texts]
        chunked = [
            NumberedChunks(lexicon, text.path, text.data, structure, embed=embedder is not None)
            for text, structure in zip(texts, structures, strict=True)
        ]
        counted = [chunks.counted_fields() for chunks in chunked]
        contents = map(
            Content,
            [fields + chunks.named_fields() for fields, chunks in zip(counted, chunked, strict=True)],
            [chunks.table.tobytes() for chunks in chunked],
            [chunks.stream() for chunks in chunked],
            [signatures(text.data) for text in texts],
            [_symbol_rows(structure.definitions) for structure in structures],
            [pack_imports(structure.imports) for structure in structures],
        )
        digests = list(map(_digest, texts, structures, chunked, contents))
        words = lexicon.take_new_parts()
        if embedder is None:
            return Group(digests + skipped, words)

        started = time.perf_counter()
        vectors = embedder.embed([meaning for chunks in chunked for meaning in chunks.meanings])
        for place, digest in enumerate(digests):
            own, vectors = vectors[: digest.file.embeddings], vectors[digest.file.embeddings :]
            digests[place] = IndexedFile(digest.file, digest.content, own.tobytes())
        return Group(digests + skipped, words, embedder.word_vectors(words), time.perf_counter() - started)


def _digest(text: _Text, structure: Structure, chunks: NumberedChunks, content: Content) -> IndexedFile:
    path, source = text.path, text.source
    file = File(
        id=0,
        path=path,
        stamp=source.stamp,
        digest=source.digest,
        modified=source.modified,
        encoding=source.encoding,
        language=language_of(path),
        role=role_of(path),
        page_type=page_type_of(path),
        traits=traits_of(path, source.text, chunks.line_count),
        terms=len(content.stream) // 2,
        symbols=len(structure.definitions),
        kinds=kind_mask({found.kind for found in structure.definitions}),
        embeddings=len(chunks.meanings),
        blocks=len(content.grams) // GRAM_BYTES,
        note=text.note,
    )
    return IndexedFile(file, content)


def _symbol_rows(definitions: Iterable[Definition]) -> list[tuple[str | int | None, ...]]:
    seen: dict[tuple[str, str], int] = {}
    rows: list[tuple[str | int | None, ...]] = []
    for found in definitions:
        key = found.container, found.name
        overload = seen[key] = seen.get(key, -1) + 1
        # Constants are most of the names in C, and nobody types their initials.
        rows.append((*found, overload, None if found.name.isupper() else initials_of(found.name)))
    return rows
