"""Helpers that give a repository a history."""

from codexlens.engine import IndexOptions
from tests.conftest import run_git, write_files

NO_MODEL = IndexOptions(model="none")
BILLING = """\
RATE = 0.2


def tax(amount):
    return amount * RATE


class Invoice:
    currency = "EUR"

    def total(self):
        return self.net + tax(self.net)

    def send(self):
        return mail(self)
"""


def save(root, message, files=None):
    """Write some files, and commit everything."""
    write_files(root, files or {})
    run_git(root, "add", "--all")
    run_git(root, "commit", "--allow-empty", "--message", message)


def edit(root, path, old, new):
    text = (root / path).read_text()
    assert old in text
    write_files(root, {path: text.replace(old, new)})


def subjects(log):
    return [entry.commit.subject for entry in log.entries]


def changed_lines(file):
    return [line.sign + line.text for hunk in file.hunks for line in hunk.lines if line.sign != " "]
