"""The manual covers the whole command line, and its examples run."""

import re
import shlex
from pathlib import Path

import pytest

from codexlens.app.cli.parser import build_parser
from codexlens.engine.api.vocabulary import MODE_ALIASES, MODES
from tests.cli.running import run

TOP = Path(__file__).parents[2]
PAGES = {page.name: page.read_text(encoding="utf-8") for page in (TOP / "README.md", *TOP.glob("docs/*.md"))}


def names_in(parser):
    for action in parser._actions:
        yield from action.option_strings
        if isinstance(action.choices, dict):
            for name, command in action.choices.items():
                yield name
                yield from names_in(command)


def examples_in(text):
    for block in re.findall(r"(?ms)^```console\n(.*?)^```", text):
        for line in re.findall(r"(?m)^(?:\$ )?codexlens (.*)", block):
            yield shlex.split(re.split(r" [|>] ", line)[0], comments=True)


def test_every_command_flag_and_mode_is_documented():
    spans = re.findall(r"```.*?```|`[^`\n]+`", "\n".join(PAGES.values()), re.DOTALL)
    documented = set(re.findall(r"[\w-]+", " ".join(spans)))
    assert {*names_in(build_parser()), *MODES, *MODE_ALIASES} - documented <= {"-h"}


@pytest.mark.parametrize("page", sorted(name for name, text in PAGES.items() if any(examples_in(text))))
def test_examples_run(shop, page, monkeypatch):
    monkeypatch.setattr("codexlens.app.cli.commands.explore.has_terminal", lambda: False)
    for argv in examples_in(PAGES[page]):
        ran = run(*argv)
        assert ran.status == 0, f"codexlens {shlex.join(argv)}: {ran.err}"
