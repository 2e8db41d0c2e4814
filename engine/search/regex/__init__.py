"""Regular expressions and quoted text, narrowed by the index and checked by RE2."""
