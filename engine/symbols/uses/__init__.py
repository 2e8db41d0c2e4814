"""From a definition to its uses, callers, callees and implementations."""
