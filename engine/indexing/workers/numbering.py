"""A file's chunks as numbered terms, and the full-text fields that those give."""

from array import array

import numpy as np

from codexlens.engine.api.vocabulary import SYMBOL_KINDS
from codexlens.engine.indexing.workers.lexicon import NEWLINE, NUMBER_BYTES, Lexicon, separated
from codexlens.engine.languages.chunks import chunk
from codexlens.engine.languages.structure import Structure
from codexlens.engine.store.rows import COUNT_TIERS, PREAMBLE, PROSE, Field

_DOC_WORDS = 40
_PREAMBLE_LINES = 60
_EMBEDDED_WORDS = 600
_EMBEDDED_CHUNKS = 10_000
_LINE_END = b" " + NEWLINE + b" "
_KIND_CODES = {kind: code for code, kind in enumerate(SYMBOL_KINDS)}
_TIER_OF_COUNT = np.searchsorted(COUNT_TIERS[1:], range(COUNT_TIERS[-1] + 1), "right").astype(np.uint8)


class NumberedChunks:
    """`table` has a row of ChunkColumn for each chunk, and `meanings` the words to embed for it."""

    def __init__(
        self, lexicon: Lexicon, path: str, data: bytes, structure: Structure, *, embed: bool
    ) -> None:
        self._lexicon = lexicon
        self._path = path
        self._structure = structure
        self._numbers: list[bytes] = []
        """For each chunk, those of its name, its doc comment and its body."""
        self.table = array("i")
        self.meanings: list[str] = []
        lines = separated(data).removesuffix(b"\n").split(b"\n")
        self.line_count = len(lines)
        self._number(lines, _EMBEDDED_CHUNKS if embed else 0)
        if embed:  # A file's head stands for all of it, and so takes in its name.
            words = _words(" ".join(path.rsplit(".", 1)[0].split("/")[-2:]))
            lexicon.numbered(words)
            self.meanings[0] += "".join(map(lexicon.meanings.__getitem__, words))

    def stream(self) -> bytes:
        return self._lexicon.stream(np.frombuffer(b"".join(self._numbers), np.uint32))

    def counted_fields(self) -> list[tuple[int, str]]:
        """The body's terms, in tiers by how often each occurs."""
        numbers = np.frombuffer(bytearray().join(self._numbers[2::3]), np.uint32)
        numbers.sort()
        firsts = (numbers[1:] != numbers[:-1]).nonzero()[0] + 1  # Line ends sort first, and are left out.
        counts = numbers.searchsorted(distinct := numbers[firsts], "right") - firsts
        tiers = _TIER_OF_COUNT.take(counts, mode="clip")
        terms = self._lexicon.terms(distinct[tiers.argsort(kind="stable")].tolist())
        fields, start = [], 0
        for tier, size in enumerate(np.bincount(tiers).tolist()):
            if size:
                fields.append((tier, " ".join(terms[start : start + size])))
                start += size
        return fields

    def named_fields(self) -> list[tuple[int, str]]:
        lexicon, (definitions, imports) = self._lexicon, self._structure
        folders, _, file_name = self._path.rpartition("/")
        names = [lexicon[found.name.encode()] for found in definitions]
        numbered = {
            Field.FILE_NAME: lexicon.numbered(_words(file_name.rpartition(".")[0] or file_name)),
            Field.FOLDERS: lexicon.numbered(_words(folders)),
            Field.SYMBOL_PARTS: b"".join(names),
            Field.SYMBOL_NAMES: b"".join([name[-NUMBER_BYTES:] for name in names]),
            Field.IMPORTS: lexicon.numbered(set(_words(" ".join([found.module for found in imports])))),
        }
        return [
            (int(field), " ".join(lexicon.terms(set(array("I", numbers)))))
            for field, numbers in numbered.items()
            if numbers
        ]

    def _number(self, lines: list[bytes], embedded: int) -> None:
        definitions, imports = self._structure
        last_import = imports[-1].end_line if imports else 1
        preamble_end = min(last_import, definitions[0].start_line + _PREAMBLE_LINES) if definitions else 0
        # This loop is a quarter of all indexing, so it calls no Python function for a word that is known.
        numbers_of, meaning_of = self._lexicon.__getitem__, self._lexicon.meanings.__getitem__
        for start, end, place in chunk(definitions, len(lines)):
            words = _LINE_END.join(lines[start - 1 : end]).split()
            words.append(NEWLINE)
            body = b"".join(map(numbers_of, words))
            kind, name, doc, stressed = PREAMBLE if start <= preamble_end else PROSE, b"", b"", []
            if place >= 0:
                found = definitions[place]
                kind, raw_name = _KIND_CODES[found.kind], found.name.encode()
                if found.doc_start and start <= found.line <= end:
                    stressed = b" ".join(lines[found.doc_start - 1 : found.doc_end]).split()[:_DOC_WORDS]
                    doc = b"".join(map(numbers_of, stressed))
                name = numbers_of(raw_name)
                stressed += raw_name, raw_name
            self._numbers += name, doc, body
            names, docs = len(name) // NUMBER_BYTES, len(doc) // NUMBER_BYTES
            self.table.extend((start, place, kind, names, docs, names + docs + len(body) // NUMBER_BYTES))
            if len(self.meanings) < embedded:
                stressed += dict.fromkeys(words if len(words) < _EMBEDDED_WORDS else words[:_EMBEDDED_WORDS])
                self.meanings.append("".join(map(meaning_of, stressed)))


def _words(text: str) -> list[bytes]:
    return separated(text.encode(errors="replace")).split()
