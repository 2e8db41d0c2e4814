"""Which file or folder an import names, in the project or in an installed library."""
