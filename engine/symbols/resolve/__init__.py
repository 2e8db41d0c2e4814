"""One resolver for every language: from a name in a file to its definitions."""
