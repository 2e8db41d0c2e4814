"""An index's states, and the snapshot through which one call reads one of them."""
