"""Finding a line again in another version of its file."""

from collections.abc import Sequence


def moved_line(old: Sequence[str], new: Sequence[str], line: int) -> int:
    """Where a line of `old` is in `new`. One that was deleted passes to the line that took its place."""
    from rapidfuzz.distance import Indel

    y, before, after = line - 1, [each.strip() for each in old], [each.strip() for each in new]
    for step in Indel.opcodes(before, after):
        if step.src_start <= y < step.src_end:
            if step.tag == "equal":
                return step.dest_start + y - step.src_start + 1
            if after.count(before[y]) == before.count(before[y]) == 1:  # Its code was moved as a block.
                return after.index(before[y]) + 1
            return _most_like(before[y], after, step.dest_start) + 1
    return line


def _most_like(text: str, lines: Sequence[str], near: int) -> int:
    """The line around `near` that is a rewording of `text`, or else `near` itself."""
    from rapidfuzz import fuzz, process

    around = {y: lines[y] for y in range(max(0, near - 10), min(len(lines), near + 10))}
    best = process.extractOne(text, around, scorer=fuzz.ratio, score_cutoff=70)
    return best[2] if best else max(0, min(near, len(lines) - 1))
