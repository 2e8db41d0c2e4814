"""One local repository."""
