"""Signatures that rule out the blocks of text in which a pattern cannot match.

A block is a run of whole lines. Its signature has a bit set for each case-folded sequence of three and of
four bytes in it. A line that matches lies in one block, so that block has all the bits of what it needs.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.search.regex.syntax import Needs

_HASH_BITS = 13
_BITS = 1 << _HASH_BITS
GRAM_BYTES = _BITS // 8
_BLOCK_BYTES = 8192
_STEP_BYTES = 4 * _BLOCK_BYTES  # Bounds the memory that one very long line takes.
_MULTIPLIER = np.uint32(0x9E3779B1)


def signatures(data: bytes) -> bytes:
    """Return a row of GRAM_BYTES for each block of a file's UTF-8 text."""
    rows = []
    for block_start, block_end in blocks(data):
        bits = np.zeros(_BITS, np.bool_)
        folded = _fold(data[block_start:block_end]) + b"\n"  # The last three bytes need a fourth to be read.
        for start in range(0, len(folded) - 3, _STEP_BYTES):
            for hashes in _hashes(folded[start : start + _STEP_BYTES + 3]):
                bits[hashes] = True
        rows.append(np.packbits(bits, bitorder="little").tobytes())
    return b"".join(rows)


def narrows(needs: Needs) -> bool:
    """Whether signatures can rule anything out, and so are worth loading."""
    return bool(_sure_bits(needs)) or any(
        not isinstance(need, str) and all(map(narrows, need)) for need in needs
    )


def matching_rows(table: NDArray[np.uint8], needs: Needs) -> NDArray[np.intp]:
    """Return, in order, the rows of a table of signatures whose blocks may hold a match."""
    return _narrow(table, np.arange(len(table)), needs, frozenset())


def _narrow(
    table: NDArray[np.uint8], rows: NDArray[np.intp], needs: Needs, checked: frozenset[int]
) -> NDArray[np.intp]:
    bits = _sure_bits(needs)
    for bit in bits - checked:
        if not len(rows):
            return rows
        rows = rows[table[rows, bit >> 3] & (1 << (bit & 7)) != 0]
    for choices in needs:
        if not isinstance(choices, str):
            found = [_narrow(table, rows, choice, checked | bits) for choice in choices]
            rows = np.unique(np.concatenate(found))
    return rows


@lru_cache(maxsize=1024)
def _sure_bits(needs: Needs) -> frozenset[int]:
    """The bits that are needed whichever choices are made."""
    bits: set[int] = set()
    for need in needs:
        if not isinstance(need, str):
            bits |= frozenset.intersection(*map(_sure_bits, need))
        elif len(folded := _fold(need.encode(errors="surrogatepass"))) >= 3:
            threes, fours = _hashes(folded + b"\n")
            bits.update(threes.tolist(), fours[:-1].tolist())
    return frozenset(bits)


def blocks(data: bytes) -> Iterator[tuple[int, int]]:
    """Cut a text at line ends into blocks of about the same size."""
    size = len(data) // (len(data) // _BLOCK_BYTES + 1)
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + size) + 1 or len(data)
        yield start, end
        start = end


def _fold(data: bytes) -> bytes:
    if data.isascii():
        return data.lower()
    return data.decode(errors="surrogatepass").casefold().encode(errors="surrogatepass")


def _hashes(data: bytes) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Hash the three and the four bytes at each offset that has four."""
    products = np.ndarray(len(data) - 3, "<u4", data, strides=(1,)) * _MULTIPLIER
    # The low 24 bits of a product depend on the first three bytes alone, so one product serves both.
    threes = (products << 8) >> (32 - _HASH_BITS)
    fours = products >> (32 - _HASH_BITS)
    return threes.astype(np.intp), fours.astype(np.intp)
