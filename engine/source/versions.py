"""Finds the folders, such as `api/v1/`, that hold a version which the project has since replaced."""

import re
from collections import defaultdict
from collections.abc import Collection

_VERSION_FOLDER = r"(?P<stem>(?:.*[/._-])?)[vV](?P<number>\d{1,4})/"
_MIN_NAMESAKES = 3


def superseded_folders(paths: Collection[str]) -> tuple[str, ...]:
    """Return the version folders that have a higher version beside them, or a newer copy around them."""
    listing = "\0".join(paths)  # One scan of all paths is quicker than one of each.
    ends = (found.end() for letter in "vV" for found in re.finditer(rf"{letter}\d+/", listing))
    versions: dict[str, dict[str, int]] = defaultdict(dict)
    for folder in {listing[listing.rfind("\0", 0, end) + 1 : end] for end in ends}:
        if version := re.fullmatch(_VERSION_FOLDER, folder):
            versions[version["stem"]][folder] = int(version["number"])
    return tuple(
        folder
        for numbers in versions.values()
        for folder, number in numbers.items()
        if number < max(numbers.values()) or (number == 1 and _is_copied_in_parent(folder, paths))
    )


def _is_copied_in_parent(folder: str, paths: Collection[str]) -> bool:
    """Tell whether most of a folder's files have namesakes one level up, where the current code then is."""
    parent = folder[: folder.rfind("/", 0, -1) + 1]
    inside = {parent + path.removeprefix(folder) for path in paths if path.startswith(folder)}
    namesakes = len(inside.intersection(paths))
    return namesakes >= _MIN_NAMESAKES and namesakes > len(inside) / 2
