"""What an import can lead to."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Library:
    """An installed library, and the folder from which its files' paths start."""

    name: str
    root: Path


@dataclass(frozen=True, slots=True)
class SourcePath:
    """A file or folder of the project, or of a library if one is given."""

    path: str
    library: Library | None = None


@dataclass(frozen=True, slots=True)
class Module:
    """What an import names. With neither `source` nor `outside`, it leads nowhere that is known."""

    source: SourcePath | None = None
    is_folder: bool = False
    """The source is a package, whose files together make the module, as in Go and Java."""
    members: tuple[str, ...] = ()
    """The import's last names, which lie inside the source: `total` in `shop.cart.total`."""
    outside: str = ""
    """The name of the library that it belongs to, whether or not that is installed."""
