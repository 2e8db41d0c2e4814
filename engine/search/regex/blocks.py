"""Blocks: the runs of whole lines in a file's UTF-8 text that the index can tell apart."""

from collections.abc import Container, Iterator

_BLOCK_BYTES = 8192


def blocks(data: bytes) -> Iterator[tuple[int, int]]:
    """Cut a text at line ends into blocks of about the same size."""
    size = len(data) // (len(data) // _BLOCK_BYTES + 1)
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + size) + 1 or len(data)
        yield start, end
        start = end


def chosen_spans(data: bytes, chosen: Container[int] | None) -> list[tuple[int, int]]:
    """The spans of the blocks with these numbers. With None, the whole text is one span."""
    if chosen is None:
        return [(0, len(data))] if data else []
    return [span for number, span in enumerate(blocks(data)) if number in chosen]
