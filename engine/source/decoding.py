"""Turns bytes into text, for source, ignore, config and workspace files alike."""

import io
from functools import lru_cache

from codexlens.engine.api.limits import MAX_FILE_BYTES

# More code pages would take short cp1252 files for their own, and UTF-7 and HZ would claim plain
# ASCII that holds a `+` or a `~{`.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "ascii", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "gb18030", "big5hkscs", "cp932", "euc_jis_2004", "cp949"),
)


def encoding_of(data: bytes) -> str | None:
    """Return the name of the codec that `data` is written in, or None if it is not text."""
    # Plain lines read the same in every encoding. Left in, they outvote a short comment in Chinese, and a few
    # ESC bytes make them look binary.
    return _detect(b"".join([line for line in io.BytesIO(data) if not line.isascii() or 0 in line]))


@lru_cache(maxsize=1)  # File after file has no such lines.
def _detect(lines: bytes) -> str | None:
    import chardet

    guess = chardet.detect(lines, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, compat_names=False)
    return guess["encoding"]


def decode_as(data: bytes, encoding: str) -> str:
    """Return `data` as text whose lines all end in a line feed."""
    text = data.decode(encoding, "replace")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def decode(data: bytes) -> str | None:
    """Return `data` as text, or None if it is not text."""
    encoding = encoding_of(data)
    return None if encoding is None else decode_as(data, encoding)
