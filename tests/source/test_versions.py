"""A version folder is legacy code only once something has replaced it."""

import pytest

from codexlens.engine.source.versions import superseded_folders
from tests.source.trees import write


@pytest.mark.parametrize(
    ("paths", "superseded"),
    [
        ("api/v1/users.py api/v1/__init__.py api/__init__.py db/v2/a.py", ()),
        ("api/v1/users/a.py api/v2/users/a.py", ("api/v1/",)),
        ("v9/a.go v10/a.go", ("v9/",)),
        ("api_v1/a.py api_v2/a.py env1/a.py env2/a.py", ("api_v1/",)),
        ("lib/v1/a.py lib/v1/b.py lib/v1/c.py lib/v1/d.py lib/a.py lib/b.py lib/c.py", ("lib/v1/",)),
        ("v2/a.go v2/b.go v2/c.go a.go b.go c.go", ()),
    ],
)
def test_superseded_folders(paths, superseded):
    assert superseded_folders(paths.split()) == superseded


def test_the_only_version_ranks_as_the_projects_own_code_until_a_newer_one_comes(indexed):
    source = "def charge():\n    pass\n"
    project = indexed({"api/v1/billing.py": source, "a/examples/billing.py": source})

    def paths():
        return [symbol.path for symbol in project.definitions("charge")]

    assert paths()[0] == "api/v1/billing.py"
    write(project.root, files={"api/v2/billing.py": source})
    assert paths()[0] == "api/v2/billing.py"
    (project.root / "api/v2/billing.py").unlink()
    assert paths()[0] == "api/v1/billing.py"
