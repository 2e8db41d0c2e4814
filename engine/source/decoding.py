"""Turns bytes into text, for source, ignore, config and workspace files alike."""

# Python's codec for each of the library's names. The 7-bit encodings are valid UTF-8, and are named for
# plain ASCII that holds a `~{` or an escape. A code page that is not listed is less likely than a short
# Western text that resembles it.
_CODECS = {
    **dict.fromkeys(
        ("UTF-8", "ASCII", "HZ-GB-2312", "ISO-2022-JP", "ISO-2022-KR", "ISO-2022-CN", None), "utf-8"
    ),
    "UTF-8-SIG": "utf-8-sig",
    "UTF-16": "utf-16",
    "UTF-32": "utf-32",
    "GB18030": "gb18030",
    "BIG5": "big5hkscs",
    "SHIFT_JIS": "cp932",
    "EUC-JP": "euc_jis_2004",
    "UHC": "cp949",
    "EUC-KR": "cp949",
    "WINDOWS-1251": "cp1251",
    "KOI8-R": "koi8-r",
}
_WESTERN = "cp1252"

_MOST_NULS = 0.01  # As a share of the text. Source can have a stray one in a string.
_MOST_CONTROLS = 0.02  # Compressed data has five times this share.
_CONTROLS = [chr(code) for code in range(32) if chr(code) not in "\t\n\v\f\r\x1a\x1b"]


def encoding_of(data: bytes) -> str:
    """Return the name of the codec that `data` is written in, if it is text."""
    import cchardet

    return _CODECS.get(cchardet.detect(data.ljust(4))["encoding"], _WESTERN)  # It sees no BOM in fewer bytes.


def decode_as(data: bytes, encoding: str) -> str:
    """Return `data` as text whose lines end in a line feed.

    A lone carriage return ends a line only in a file that has no line feed. Elsewhere it is an ordinary
    character, as it is to git and ripgrep.
    """
    text = data.decode(encoding, "replace")
    return text.replace("\r\n" if "\n" in text else "\r", "\n") if "\r" in text else text


def is_binary(text: str, encoding: str) -> bool:
    """Tell whether `text` is what comes of decoding something that is not text."""
    is_unicode = encoding.startswith("utf") and "\ufffd" not in text
    if is_unicode:
        return "\0" in text and text.count("\0") > _MOST_NULS * len(text)
    return sum(map(text.count, _CONTROLS)) > _MOST_CONTROLS * len(text)


def decode(data: bytes) -> str | None:
    """Return `data` as text, or None if it is not text."""
    encoding = encoding_of(data)
    text = decode_as(data, encoding)
    return None if is_binary(text, encoding) else text
