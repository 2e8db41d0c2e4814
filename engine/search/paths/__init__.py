"""Finding files by a fuzzy path."""
