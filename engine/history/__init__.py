"""Git's history: blame, logs, a branch's changes, and search over commit messages."""
