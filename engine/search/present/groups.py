"""What one repository's answer and a workspace's share: how ranks are fused, and the room of each group."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T")

RRF_K = 60


def first_of_each(items: Iterable[T], key: Callable[[T], Hashable]) -> list[T]:
    """The items in order, less those whose key an earlier one has."""
    firsts: dict[Hashable, T] = {}
    for item in items:
        firsts.setdefault(key(item), item)
    return list(firsts.values())


def symbol_room(limit: int, pages: int, *, symbols_first: bool) -> int:
    """Half of the limit when symbols lead, else a quarter, and whatever the pages leave unused."""
    return max((limit + 1) // 2 if symbols_first else limit // 4, limit - pages)
