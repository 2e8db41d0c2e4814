"""Signatures that rule out the blocks of text in which a pattern cannot match.

A block is a run of whole lines. Its signature has a bit set for each case-folded sequence of three and of
four bytes in it. A line that matches lies in one block, so that block has all the bits of what it needs.
Those at a number are taken again with the number written as `0`, so that patterns of digits narrow too.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from codexlens.engine.search.lookup.distinct import distinct
from codexlens.engine.search.regex.blocks import blocks
from codexlens.engine.search.regex.syntax import ANY_NUMBER, Needs

Words = NDArray[np.uint32]
"""Sequences of four bytes, each read as a little-endian number."""

_HASH_BITS = 13
_BITS = 1 << _HASH_BITS
GRAM_BYTES = _BITS // 8
_LONGEST_BLOCK_BYTES = 2**19
"""A longer line would take much memory to hash and set nearly every bit, so it is given them all."""
_MULTIPLIER = np.uint32(0x9E3779B1)
# Any byte outside ASCII may belong to a digit of another script.
_DIGIT_BYTES = b"0123456789" + bytes(range(0x80, 0x100))
_DIGITS_TO_ZERO = bytes.maketrans(_DIGIT_BYTES, b"0" * len(_DIGIT_BYTES))


def signatures(data: bytes) -> bytes:
    """Return a row of GRAM_BYTES for each block of a file's UTF-8 text."""
    return b"".join(_signature(data[start:end]) for start, end in blocks(data))


def _signature(block: bytes) -> bytes:
    if len(block) > _LONGEST_BLOCK_BYTES:
        return b"\xff" * GRAM_BYTES
    bits, folded = np.zeros(_BITS, np.bool_), _fold(block)
    for hashes in _hashes(np.concatenate((_words(folded), _words_at_numbers(folded)))):
        bits[hashes] = True
    return np.packbits(bits, bitorder="little").tobytes()


def best_overlaps(files: Sequence[bytes], text: str) -> NDArray[np.intp]:
    """For each file's signatures, how many of a text's bits the block with the most of them has."""
    wanted = np.frombuffer(_signature(text.encode(errors="replace")), np.uint8)
    columns = wanted.nonzero()[0]
    table = np.frombuffer(b"".join(files), np.uint8).reshape(-1, GRAM_BYTES)
    overlaps = np.bitwise_count(table.take(columns, axis=1) & wanted[columns]).sum(axis=1, dtype=np.uint16)
    sizes = np.array(list(map(len, files))) // GRAM_BYTES
    return np.maximum.reduceat(overlaps, sizes.cumsum() - sizes).astype(np.intp)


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
            rows = distinct(np.concatenate(found))
    return rows


@lru_cache(maxsize=1024)
def _sure_bits(needs: Needs) -> frozenset[int]:
    """The bits that are needed whichever choices are made."""
    bits: set[int] = set()
    for need in needs:
        if not isinstance(need, str):
            bits |= frozenset.intersection(*map(_sure_bits, need))
            continue
        texts = _fold(need.encode(errors="surrogatepass")).split(ANY_NUMBER.encode())
        bits.update(*(_needed_bits(_words(text)) for text in texts))
        if len(texts) > 1:
            bits.update(_needed_bits(_words_at_numbers(b"0".join(texts))))
    return frozenset(bits)


def _fold(data: bytes) -> bytes:
    if data.isascii():
        return data.lower()
    return data.decode(errors="surrogatepass").casefold().encode(errors="surrogatepass")


def _words(data: bytes) -> Words:
    """The four bytes at each offset that has three. In the last, a line feed stands in for the fourth."""
    return np.ndarray(max(len(data) - 2, 0), "<u4", data + b"\n", strides=(1,))


def _words_at_numbers(data: bytes) -> Words:
    """The words that start at a number or just before one, with each run of digits written as one `0`."""
    codes = np.frombuffer(data.translate(_DIGITS_TO_ZERO), np.uint8)
    is_digit = codes == ord("0")
    is_repeat = np.zeros(len(codes), np.bool_)
    is_repeat[1:] = is_digit[1:] & is_digit[:-1]
    codes = codes[~is_repeat]
    is_number = codes == ord("0")
    return _words(codes.tobytes())[np.flatnonzero(is_number[:-2] | is_number[1:-1])]


def _needed_bits(words: Words) -> list[int]:
    """The bits that a block has if it holds the text of these words, whatever follows it."""
    threes, fours = _hashes(words)
    return [*threes.tolist(), *fours[words >> 24 != ord("\n")].tolist()]


def _hashes(words: Words) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Hash the first three bytes, and all four, of each word."""
    products = words * _MULTIPLIER
    # The low 24 bits of a product depend on the first three bytes alone, so one product serves both.
    threes = (products << 8) >> (32 - _HASH_BITS)
    fours = products >> (32 - _HASH_BITS)
    return threes.astype(np.intp), fours.astype(np.intp)
