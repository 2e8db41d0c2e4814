"""Pages, definitions, uses and related code."""
