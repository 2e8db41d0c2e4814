"""A repository with a short history: three commits on main, the last of which renames a file."""

import pytest

from tests.history.repos import BILLING, save


@pytest.fixture
def root(make_repo):
    root = make_repo({"src/pay.py": BILLING, "README.md": "# Shop\n"}, git=True)
    save(
        root,
        "Round the tax\n\nHalf cents upset the auditors.",
        {"src/pay.py": BILLING.replace("* RATE", "* RATE // 1")},
    )
    (root / "src/pay.py").rename(root / "src/billing.py")
    save(root, "Rename pay to billing")
    return root


@pytest.fixture
def shop(root, open_project):
    return open_project(root)
