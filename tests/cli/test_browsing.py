"""`symbol`, `refs`, `related` and `page`."""

import pytest

from tests.cli.running import ask, paths, run
from tests.systems import posix_only


def test_symbol_gives_a_files_outline(shop):
    names = [row["name"] for row in ask("symbol", "src/shop/orders.py")["results"]]
    assert names == ["Order", "__init__", "total_price", "save", "checkout"]
    assert "  def total_price(self, discount=0)" in run("symbol", "src/shop/orders.py").out


@pytest.mark.parametrize("target", ["Order.save", "src/shop/orders.py::Order::save", "orders.py::save"])
def test_symbol_gives_a_definitions_source(shop, target):
    (row,) = ask("symbol", target)["results"]
    assert row["source"] == '    def save(self, db):\n        db.insert("orders", self.items)'
    assert (row["start_line"], row["end_line"]) == (16, 17)
    assert "16      def save(self, db):" in run("symbol", target).out


def test_symbol_lists_the_other_definitions(shop):
    assert len(ask("symbol", "save")["results"]) == 2
    assert "Also defined as" in run("symbol", "save").out


def test_an_unknown_name_is_an_empty_answer(shop):
    assert ask("symbol", "zqxwvk")["results"] == ask("refs", "zqxwvk")["results"] == []
    assert run("symbol", "zqxwvk").out == "No symbols matching 'zqxwvk'\n"


def test_refs(shop):
    rows = ask("refs", "authenticate_user")["results"]
    found = {(row["kind"], row["path"], row["line"]): row["enclosing"] for row in rows}
    assert ("definition", "src/shop/auth.py", 15) in found
    assert found["import", "src/shop/orders.py", 3] is None
    assert found["call", "src/shop/orders.py", 22] == "shop.orders.checkout"
    assert "src/shop/orders.py:22:15:" in run("refs", "authenticate_user", "--format", "vimgrep").out
    assert "checkout" in run("refs", "authenticate_user").out
    assert ask("refs", "authenticate_user", "-n", "1")["truncated"] is True


def test_related(shop):
    near_copy = (shop / "src/shop/auth.py").read_text().replace("authenticate_user", "sign_in")
    (shop / "legacy.py").write_text(near_copy)
    assert "legacy.py" in paths(ask("related", "src/shop/auth.py:17", "-n", "3"))


def test_the_page_of_a_file_and_of_a_folder(shop):
    page = ask("page", "src/shop/auth.py")
    assert (page["page_type"], page["summary"]) == (
        "file_page",
        "Signing users in and checking their passwords.",
    )
    assert "hash_password" in [row["name"] for row in page["outline"]]
    assert "src/shop/session.py" in [link["path"] for link in page["imports"]]
    assert "src/shop/orders.py" in [link["path"] for link in page["importers"]]
    assert "Imported by\n" in run("page", "src/shop/auth.py").out
    assert ask("page", "src/shop")["page_type"] == ask("page", ".")["page_type"] == "module_page"
    assert "src/shop/auth.py" in run("page", "src/shop").out


def test_paths_start_at_the_current_folder_or_at_the_root(shop, monkeypatch):
    monkeypatch.chdir(shop / "src/shop")
    for path in ("auth.py", "../shop/auth.py", "src/shop/auth.py", shop / "src/shop/auth.py"):
        assert ask("page", path)["path"] == "src/shop/auth.py"
        assert paths(ask("symbol", path))[0] == "src/shop/auth.py"
        assert paths(ask("symbol", f"{path}::hash_password")) == ["src/shop/auth.py"]
        assert run("related", f"{path}:12").status == 0


@pytest.mark.parametrize(
    ("argv", "code"),
    [
        (["page", "missing.py"], "not_found"),
        (["symbol", "src/missing.py"], "not_found"),
        (["related", "missing.py:1"], "not_found"),
        (["page", "../beside.py"], "outside_root"),
        (["symbol", "link.py"], "outside_root"),
        (["page", ".env"], "not_indexed"),
    ],
)
@posix_only
def test_paths_that_cannot_be_shown(shop, argv, code):
    (shop.parent / "beside.py").write_text("x = 1\n")
    (shop / "link.py").symlink_to(shop.parent / "beside.py")
    (shop / ".env").write_text("TOKEN=1\n")
    ran = run(*argv, "--json")
    assert (ran.status, ran.json["error"]["code"]) == (1, code)
