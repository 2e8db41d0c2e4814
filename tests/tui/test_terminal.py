"""The real command on a pseudo-terminal: pipes, stepping aside for an editor, and early imports."""

import os
import shlex
import signal
import subprocess
import sys

import pytest

pytest.importorskip("termios")

from benchmarks.explorer import EXPLORER
from benchmarks.pseudo_terminal import Terminal
from codexlens.engine.workspace.lens import Lens

COMMAND = shlex.join(EXPLORER)
SIZE = (130, 40)


@pytest.fixture
def shell(shop):
    """Runs a line of shell in the indexed shop, and keeps the terminal open afterwards."""
    with Lens.open() as lens:
        lens.project.index()
    return lambda line: Terminal(["sh", "-c", f"{line}; read _"], shop, SIZE)


@pytest.mark.parametrize(("keys", "outcome"), [("add_tax\r", "<shop/tax.py:6> 0"), ("\x03", "<> 130")])
def test_pick_draws_at_full_size_with_both_ends_piped(shell, keys, outcome):
    with shell(f'picked=$(echo ignored | {COMMAND} --pick); echo "<$picked> $?"') as terminal:
        terminal.wait_for("Enter Pick")
        assert terminal.lines[SIZE[1] - 1].endswith("F1 Help ")
        terminal.type(keys)
        terminal.wait_for(outcome)


def test_letters_typed_before_the_first_paint_reach_the_query(shell):
    with shell(COMMAND) as terminal:
        terminal.type("summarise")
        terminal.wait_for("def summarise")


def test_a_terminal_editor_gets_the_terminal_and_the_explorer_comes_back(shell, editor):
    calls = editor(body="print('EDITING', os.isatty(0), os.isatty(1)); input()")
    with shell(f"{COMMAND} -q add_tax | cat") as terminal:
        terminal.wait_for("def add_tax")
        terminal.type("\r")
        terminal.wait_for("EDITING True True")
        terminal.type("\r")
        terminal.watch(lambda screen: "EDITING" not in screen and "return amount" in screen)
        terminal.type("\x15Invoice")
        terminal.wait_for("class Invoice")
        assert len(calls()) == 1


def test_it_indexes_in_worker_processes_while_it_has_the_screen(make_repo):
    root = make_repo({f"m{number}.py": f"def name_{number}():\n    pass\n" * 40 for number in range(300)})
    with Terminal([*EXPLORER, "-q", "name_299"], root, SIZE) as terminal:
        terminal.watch(lambda screen: "Index up to date" in screen and "def name_299" in screen)


def test_nothing_heavy_is_imported_for_the_first_paint():
    code = "import sys, codexlens.app.tui.app; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    heavy = {"pygments", "numpy", "markdown_it", "tree_sitter", "usearch", "rapidfuzz", "re2", "watchfiles"}
    assert heavy.isdisjoint(loaded.split())
    assert {"codexlens.engine.api.history", "codexlens.engine.api.uses"}.isdisjoint(loaded.split())


def test_sigterm_restores_the_terminal(shell, shop):
    run = f"sh -c 'echo $$ > ../pid; exec \"$@\"' sh {COMMAND}"
    with shell(
        f'before=$(stty -g); {run}; s=$?; [ "$before" = "$(stty -g)" ] && echo "restored $s"'
    ) as terminal:
        terminal.wait_for("Index up to date")
        os.kill(int((shop.parent / "pid").read_text()), signal.SIGTERM)
        terminal.wait_for("restored 143")


def test_ctrl_z_stops_the_pipeline_until_fg(shell):
    with shell(f"set -m; {COMMAND} -q add_tax | cat; echo AT THE SHELL; read _; fg") as terminal:
        terminal.wait_for("def add_tax")
        terminal.type("\x1a")
        terminal.wait_for("AT THE SHELL")
        terminal.type("\r")
        terminal.watch(lambda screen: "AT THE SHELL" not in screen and "return amount" in screen)
        terminal.type("\x15Invoice")
        terminal.wait_for("class Invoice")


def test_a_closed_terminal_ends_it_though_no_sighup_comes(shell):
    master, slave = os.openpty()
    with subprocess.Popen(
        EXPLORER, stdin=slave, stdout=slave, stderr=slave, start_new_session=True
    ) as explorer:
        try:
            os.close(slave)
            shown = b""
            while b"Help" not in shown:
                shown += os.read(master, 1 << 16)
            os.close(master)
            assert explorer.wait(30) != 0
        finally:
            explorer.kill()
