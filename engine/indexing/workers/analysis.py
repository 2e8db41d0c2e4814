"""Turning files into everything that the index holds about them."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from codexlens.engine.api.limits import MAX_PARSE_BYTES
from codexlens.engine.embedding.vectors import Embedder
from codexlens.engine.indexing.bulk import bulk_file, described, is_bulk
from codexlens.engine.indexing.workers.lexicon import Lexicon
from codexlens.engine.indexing.workers.messages import FileTask
from codexlens.engine.indexing.workers.numbering import FileTerms, NumberedBatch, ParsedText
from codexlens.engine.languages.structure import Structure
from codexlens.engine.search.regex.grams import GRAM_BYTES, signatures
from codexlens.engine.source.reading import Skipped, Source, read_source
from codexlens.engine.source.traits import traits_of
from codexlens.engine.store.rows import (
    PARSING_FAILED,
    TOO_LARGE_TO_PARSE,
    Content,
    File,
    IndexedBatch,
    IndexedFile,
    kind_mask,
    pack_imports,
    symbol_values,
)


class _Text(NamedTuple):
    """A file that counts. A `note` says why it is not parsed."""

    path: str
    source: Source
    data: bytes
    note: str | None


class Analyser:
    """Analyses the files of one project."""

    def __init__(
        self, root: Path, embedder: Callable[[], Embedder] | None, parse: Callable[[str, bytes], Structure]
    ) -> None:
        """`embedder` is called last, so that its model can load while the first files are parsed."""
        self._root = root
        self._embedder = embedder
        self._parse = parse
        self._lexicon = Lexicon()

    def analyse(self, tasks: list[FileTask]) -> IndexedBatch:
        texts: list[_Text] = []
        others: list[IndexedFile] = []
        for task in tasks:
            try:
                text = self._read(task)
            except Skipped as skip:
                others.append(IndexedFile(File(0, task.path, task.stamp, skipped=skip.reason)))
                continue
            if is_bulk(text.path, text.data):
                grams = signatures(text.data)
                others.append(bulk_file(_file(text, grams), grams))
            else:
                texts.append(text)
        return self._batch(texts, others) if texts else IndexedBatch(others)

    def _read(self, task: FileTask) -> _Text:
        source = read_source(self._root, task.path)
        data = source.text.encode(errors="replace")
        note = TOO_LARGE_TO_PARSE if len(data) > MAX_PARSE_BYTES else None if task.parse else PARSING_FAILED
        return _Text(task.path, source, data, note)

    def _batch(self, texts: list[_Text], others: list[IndexedFile]) -> IndexedBatch:
        """Each step runs over all the files before the next. The CPU's caches make that a sixth faster."""
        lexicon = self._lexicon
        lexicon.bound_memory()
        parsed = list(map(self._parsed, texts))
        numbered = NumberedBatch(lexicon, parsed)
        files = list(map(_indexed_file, texts, parsed, numbered.terms()))
        if self._embedder is None:
            return IndexedBatch(files + others, lexicon.take_new_parts())

        embedder, started = self._embedder(), time.perf_counter()
        files = [
            IndexedFile(file._replace(embeddings=len(vectors)), content, vectors.tobytes())
            for (file, content, _), vectors in zip(files, numbered.vectors(embedder), strict=True)
        ]
        words = lexicon.take_new_parts()
        word_vectors = embedder.word_vectors(words)
        return IndexedBatch(files + others, words, word_vectors, time.perf_counter() - started)

    def _parsed(self, text: _Text) -> ParsedText:
        structure = Structure([], []) if text.note else self._parse(text.path, text.data)
        return ParsedText(text.path, text.data, structure)


def _indexed_file(text: _Text, parsed: ParsedText, terms: FileTerms) -> IndexedFile:
    definitions, imports = parsed.structure
    content = Content(
        fields=terms.fields,
        chunks=terms.chunks,
        stream=terms.stream,
        grams=signatures(text.data),
        symbols=symbol_values(definitions),
        imports=pack_imports(imports),
    )
    file = _file(text, content.grams)._replace(
        traits=traits_of(text.path, text.source.text, terms.line_count),
        terms=len(terms.stream) // 2,
        symbols=len(definitions),
        kinds=kind_mask({found.kind for found in definitions}),
    )
    return IndexedFile(file, content)


def _file(text: _Text, grams: bytes) -> File:
    source = text.source
    return described(text.path, source.stamp, source.text)._replace(
        digest=source.digest,
        modified=source.modified,
        encoding=source.encoding,
        masked=source.masked,
        blocks=len(grams) // GRAM_BYTES,
        note=text.note,
    )
