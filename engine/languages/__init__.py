"""Languages, definitions, chunks and words."""
