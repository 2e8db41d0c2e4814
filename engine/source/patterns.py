"""The patterns of one ignore file, for where git does not apply them."""

import re
import unicodedata
from collections.abc import Iterable

import gitmatch


class Patterns:
    """An ignore file's verdicts on the paths below its folder. Composed and decomposed letters are alike."""

    def __init__(self, text: str) -> None:
        lines = unicodedata.normalize("NFC", text).split("\n")
        self._last_first = gitmatch.compile(reversed(lines)).patterns
        # Most paths match no pattern, and one regex over just the name shows that several times faster.
        self._any_name = _any_of(p for p in self._last_first if "/" not in p.pattern.rstrip("/"))
        self._any_path = _any_of(p for p in self._last_first if "/" in p.pattern.rstrip("/"))

    def ignores(self, path: str) -> bool | None:
        """Tell whether `path` itself is ignored, or None if no pattern says. A folder's ends in a slash."""
        is_folder, path = path.endswith("/"), unicodedata.normalize("NFC", path.removesuffix("/"))
        if self._any_name.fullmatch(path.rpartition("/")[2]) or self._any_path.fullmatch(path):
            return next((not p.negative for p in self._last_first if p.match(path, is_folder)), None)
        return None


def _any_of(patterns: Iterable[gitmatch.Pattern[str]]) -> re.Pattern[str]:
    return re.compile("|".join(pattern.regex.pattern for pattern in patterns))
