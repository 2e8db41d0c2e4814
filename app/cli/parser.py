"""The parser that is built from the catalogue of commands."""

import re
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise, takewhile
from typing import Any, NoReturn

from codexlens import __version__
from codexlens.app.cli import arguments
from codexlens.app.cli.catalogue import COMMANDS, Command
from codexlens.engine.api.errors import UsageError

_EXAMPLES = ("", "init", "search 'where are tokens refreshed'", "refs url_for", "search --help")


class _Parser(ArgumentParser):
    """Raises wrong usage rather than exiting, so that it can be reported as JSON too."""

    def __init__(self, **settings: Any) -> None:
        # With a fixed width argparse does not import shutil to measure the terminal.
        formatter = partial(RawDescriptionHelpFormatter, width=80)
        super().__init__(**settings, formatter_class=formatter, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        error = UsageError("usage", message)
        error.add_note(f"See '{self.prog} --help'.")
        raise error


def build_parser() -> ArgumentParser:
    """The parser of all the commands."""
    about = "A terminal code explorer: live hybrid search, symbol jumping, a JSON CLI and an MCP server."
    parser = _Parser(prog="codexlens", description=about, epilog=_epilog(_EXAMPLES))
    parser.add_argument("--version", action="version", version=f"codexlens {__version__}")
    _add_commands(parser, COMMANDS)
    return parser


def parse_arguments(argv: Sequence[str]) -> Namespace:
    """Parse a command line. Only its own command's parser is built, as each costs start-up time."""
    position = _command_position(argv)
    name = argv[position] if position < len(argv) else "tui"
    command = next((command for command in COMMANDS if command.name == name), None)
    if command:
        argv = [*argv[:position], *argv[position + 1 :]]
    elif name.startswith("-") and name not in ("-h", "--help", "--version"):
        command = COMMANDS[0]
    else:
        return build_parser().parse_args(argv[position:])

    parser = _Parser(prog=f"codexlens {command.name}")
    _describe(parser, command)
    args = Namespace(json=wants_json(argv), path=None)
    return _parse_search(parser, argv, args) if command.name == "search" else parser.parse_args(argv, args)


def wants_json(argv: Sequence[str]) -> bool:
    """Whether JSON was asked for. It has to be known even when the arguments do not parse."""
    flags = _before_separator(argv)
    return "--json" in flags or "--format=json" in flags or ("--format", "json") in pairwise(flags)


def _parse_search(parser: ArgumentParser, argv: Sequence[str], args: Namespace) -> Namespace:
    """A query's words may lie between flags, and a negated filter such as -file:test is no flag."""
    negated = [word for word in _before_separator(argv) if re.match(r'-([a-z]{4}:|")', word)]
    args, extra = parser.parse_known_args([word for word in argv if word not in negated], args)
    stray = _before_separator(extra)
    if unknown := [word for word in stray if word.startswith("-")]:
        parser.error(
            f"unrecognized arguments: {' '.join(unknown)} (put -- before a query that starts with -)"
        )
    args.words += [*stray, *extra[len(stray) + 1 :], *negated]
    return args


def _before_separator(argv: Sequence[str]) -> list[str]:
    return list(takewhile(lambda word: word != "--", argv))


def _command_position(argv: Sequence[str]) -> int:
    """The flags that all commands share may come before the command's name."""
    position = 0
    while position < len(argv) and argv[position].split("=")[0] in ("--json", "-p", "--path"):
        position += 2 if argv[position] in ("-p", "--path") else 1
    return position


def _add_commands(parser: ArgumentParser, commands: Sequence[Command]) -> None:
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in commands:
        _describe(subparsers.add_parser(command.name, help=command.about), command)


def _describe(parser: ArgumentParser, command: Command) -> None:
    parser.description = f"{command.about[0].upper()}{command.about[1:]}."
    parser.epilog = _epilog(command.examples)
    parser.set_defaults(run=command.run)
    if command.add_arguments:
        command.add_arguments(parser)
    arguments.common(parser)
    if command.actions:
        _add_commands(parser, command.actions)


def _epilog(examples: Sequence[str]) -> str:
    return "\n".join(["examples:", *(f"  codexlens {example}".rstrip() for example in examples)])
