"""Telling a folder from a later one at the same path."""

import os
import sys
from pathlib import Path

_AT_FDCWD = -100
_STATX_BTIME = 0x800
_STATX_FORMAT = "I76xqI164x"  # Of `struct statx`: the mask, and btime's seconds and nanoseconds.


def birth_of(path: Path) -> str | None:
    """When a file or folder was made, as text to compare. None if it is not there.

    Where the file system does not say, the inode's number stands in. It is no more than a second best,
    since a new folder often gets the number of one that was just deleted.
    """
    try:
        status = os.stat(path)
    except OSError:
        return None
    if sys.platform == "linux":  # Python's `stat` has no time of birth here.
        import ctypes
        import struct

        statx = getattr(ctypes.CDLL(None), "statx", None)
        buffer = ctypes.create_string_buffer(struct.calcsize(_STATX_FORMAT))
        if statx and statx(_AT_FDCWD, os.fsencode(path), 0, _STATX_BTIME, buffer) == 0:
            mask, seconds, nanoseconds = struct.unpack(_STATX_FORMAT, buffer.raw)
            if mask & _STATX_BTIME and seconds:
                return f"{seconds}.{nanoseconds:09}"
    return str(getattr(status, "st_birthtime", status.st_ino))
