"""What only a real process shows: pipes, terminals, signals and imports."""

import json
import os
import re
import signal

import pytest

from codexlens.app.cli.main import main
from codexlens.engine.settings.config import load_config
from codexlens.engine.store.database import WriterLock
from codexlens.engine.store.registry import index_folder
from tests.cli.running import TIMEOUT, paths, run_on_terminal, run_process, started
from tests.systems import posix_only

HEAVY = {"textual", "mcp", "shtab", "tomlkit", "huggingface_hub", "tree_sitter", "numpy", "rich", "pygments"}


@pytest.mark.parametrize(
    ("argv", "allowed"),
    [
        (["--version"], set()),
        (["search", "-m", "symbol", "Order", "--json"], set()),
        (["search", "-m", "path", "orders", "--files-only"], set()),
        (["search", "-m", "symbol", "Order", "--format", "vimgrep"], set()),
        (["search", "-m", "symbol", "Order"], {"rich"}),
        (["search", "check the password", "--json"], {"numpy"}),
        (["tui", "--json", "-q", "Order", "-m", "symbol"], set()),
        (["symbol", "Order", "--json"], set()),
        (["symbol", "Order"], {"rich"}),
        (["refs", "Order", "--json"], {"numpy", "tree_sitter"}),
        (["page", "README.md", "--json"], set()),
        (["status"], set()),
        (["config", "show"], set()),
    ],
)
def test_a_command_imports_only_what_it_needs(shop, argv, allowed):
    for file in shop.rglob("*"):
        os.utime(file, (1e9, 1e9))  # A file written just now would be checked again.
    run_process("reindex")
    ran = run_process(*argv, PYTHONPROFILEIMPORTTIME="1")
    assert ran.status == 0
    assert set(re.findall(r"\| +(\w+)$", ran.err, re.MULTILINE)) & HEAVY <= allowed


def test_batch_answers_every_line_at_once_and_follows_edits(shop):
    with started("search", "--batch", "-m", "regex") as process:

        def answer(line):
            process.stdin.write(line)
            process.stdin.flush()
            return json.loads(process.stdout.readline())

        assert paths(answer(b"scrypt\r\n")) == ["src/shop/auth.py"]
        assert answer(b"foo(\n")["error"]
        assert answer(b"\n")["results"] == []
        (shop / "new.py").write_text("zebra = 1\n")
        assert paths(answer(b"zebra\n")) == ["new.py"]
        out, _ = process.communicate(b"Sleep", TIMEOUT)
    assert (process.returncode, paths(json.loads(out))) == (0, ["worker/queue.go"])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_batch_reads_what_powershell_pipes(shop, encoding):
    with started("search", "--batch", "-m", "regex") as process:
        out, _ = process.communicate("scrypt\r\ncafé\r\n".encode(encoding), TIMEOUT)
    assert [json.loads(line)["query"] for line in out.splitlines()] == ["scrypt", "café"]


def test_batch_refuses_lines_that_are_not_text(shop):
    with started("search", "--batch", "-m", "regex") as process:
        out, _ = process.communicate(b"\x89PNG\na\0b\0\nscrypt\n", TIMEOUT)
    *refused, last = out.splitlines()
    assert [b"not_text" in line for line in refused] == [True, True]
    assert (process.returncode, paths(json.loads(last))) == (2, ["src/shop/auth.py"])


@posix_only
def test_watch_follows_until_interrupted(here):
    with started("reindex", "--watch", "--json") as process:
        counts = (json.loads(line)["projects"][0]["files"] for line in process.stdout)
        assert next(counts) == 10
        (here / "new.py").write_text("zebra = 1\n")
        assert 11 in counts
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=TIMEOUT)
    assert process.returncode == 130
    assert b"Traceback" not in err


@pytest.mark.parametrize("argv", [["search", "Order"], ["search", "Order", "--json"], ["status"], ["--help"]])
def test_a_closed_pipe_is_no_failure(shop, argv):
    reader, writer = os.pipe()
    os.close(reader)
    with started(*argv, stdout=writer) as process:
        os.close(writer)
        assert (process.communicate(timeout=TIMEOUT)[1], process.returncode) == (b"", 0)


def test_an_output_encoding_that_lacks_a_character(shop):
    (shop / "源码.py").write_text("zebra = '配置'\n", encoding="utf-8")
    for flags in ([], ["--format", "vimgrep"], ["--json"]):
        ran = run_process("search", "zebra", *flags, PYTHONIOENCODING="ascii")
        assert (ran.status, ran.err) == (0, "")
        assert "zebra" in ran.out
    assert "源码.py" in paths(ran.json)


def test_a_table_fits_80_columns_and_honours_no_color(shop):
    colour = re.compile(r"\x1b\[[\d;]*3\dm")
    assert colour.search(run_on_terminal("search", "authenticate_user").out)
    drawn = run_on_terminal("search", "authenticate_user", NO_COLOR="1").out
    assert not colour.search(drawn)
    plain = re.sub(r"\x1b\[[\d;]*m", "", drawn)
    assert max(map(len, plain.splitlines())) <= 80
    assert all(
        text in plain for text in ("Qualified Name", "Snippet", "src/shop/orders.py:", "authenticate_user ")
    )


def test_a_slow_init_draws_progress_and_stops_at_an_interrupt(shop):
    ours, theirs = pytest.importorskip("pty").openpty()
    other_indexer = WriterLock(index_folder(load_config(), shop))
    assert other_indexer.acquire()
    with started("init", stderr=theirs, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(theirs)
        drawn = b""
        while b"Waiting for another indexer" not in drawn:
            drawn += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        assert (process.communicate(timeout=TIMEOUT)[0], process.returncode) == (b"", 130)
    other_indexer.release()
    os.close(ours)


def test_a_quick_init_draws_no_progress(here, monkeypatch, capsys):
    monkeypatch.setattr("codexlens.app.cli.indexing.QUIET_SECONDS", TIMEOUT)
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    assert main(["init"]) == 0
    assert capsys.readouterr().err == ""
