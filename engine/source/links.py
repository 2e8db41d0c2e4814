"""Tells links from files and folders, on every system."""

import os
import stat

_NAME_SURROGATE = 0x2000_0000
"""The bit of a Windows reparse tag that says that the entry stands for another, as a junction does."""


def is_link(status: os.stat_result) -> bool:
    """Tell whether an `lstat` result is that of a symbolic link or of a Windows junction."""
    return stat.S_ISLNK(status.st_mode) or bool(getattr(status, "st_reparse_tag", 0) & _NAME_SURROGATE)


def is_real_folder(status: os.stat_result) -> bool:
    """Tell whether an `lstat` result is that of a folder. Windows calls a junction one too."""
    return stat.S_ISDIR(status.st_mode) and not is_link(status)
