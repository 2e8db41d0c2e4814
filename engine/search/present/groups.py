"""What one repository's answer and a workspace's share: how ranks are fused, and the room of each group."""

RRF_K = 60


def symbol_room(limit: int, pages: int, *, symbols_first: bool) -> int:
    """Half of the limit when symbols lead, else a quarter, and whatever the pages leave unused."""
    return max((limit + 1) // 2 if symbols_first else limit // 4, limit - pages)
