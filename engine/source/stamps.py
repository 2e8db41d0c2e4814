"""Stamps: numbers that tell, without reading a file, whether it may have changed."""

import os
import sys
import time

UNSETTLED = 0
"""The stamp of a file that has to be looked at again. It equals no real stamp."""

_SECOND = 10**9
_FINE_TICK = _SECOND // 25
_COARSE_TICK = 2 * _SECOND


def stamp_of(status: os.stat_result) -> int:
    """Return a signed 64-bit number that changes whenever the file does."""
    return hash((status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))


def settled_stamp(status: os.stat_result) -> int:
    """Return the stamp to store: UNSETTLED while another write could still get the same timestamps."""
    tick = _FINE_TICK if status.st_ctime_ns % _SECOND else _COARSE_TICK
    now = time.time_ns()
    if abs(now - status.st_mtime_ns) < tick or abs(now - status.st_ctime_ns) < tick:
        return UNSETTLED
    return stamp_of(status)


def differing(root: str, paths: list[str], stamps: list[int]) -> list[str]:
    """Return the paths that are gone, or whose stamp is not the one given."""
    found = []
    prefix, lstat = os.path.join(root, ""), os.lstat
    for path, stamp in zip(paths, stamps, strict=True):
        try:
            if stamp_of(lstat(prefix + path)) != stamp:
                found.append(path)
        except OSError:
            found.append(path)
    return found


if __name__ == "__main__":  # As `stamp_check` runs it, in the root.
    stamps, _, paths = os.fsdecode(sys.stdin.buffer.read()).partition("\0")
    stale = differing("", paths.split("\0"), list(map(int, stamps.split(","))))
    sys.stdout.buffer.write(os.fsencode("\0".join(stale)))
