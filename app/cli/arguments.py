"""The arguments of each command. Help and shell completions both come from these definitions."""

import math
import os
from argparse import SUPPRESS, Action, ArgumentParser, ArgumentTypeError, BooleanOptionalAction
from pathlib import Path

from codexlens.engine.api.limits import DEFAULT_MAP_CHARS, MAX_RESULTS
from codexlens.engine.api.vocabulary import (
    MODE_ALIASES,
    MODE_NAMES,
    MODES,
    PAGE_TYPES,
    REFERENCE_KINDS,
    ROLES,
    SYMBOL_KINDS,
)

AGENT_CLIENTS = ("claude", "codex", "cursor", "vscode", "gemini")
CONFIG_KEYS = "index_dir, model_dir, embedding_model, rerank_model, editor, theme or keys.ACTION"


def common(parser: ArgumentParser) -> None:
    # No defaults here, or `workspace list` would undo the --json of `workspace --json list`.
    add = parser.add_argument
    add("--json", action="store_true", default=SUPPRESS, help="print JSON, failures included")
    _folders(add("-p", "--path", type=_path, default=SUPPRESS, help="look for the project from this folder"))


def tui(parser: ArgumentParser) -> None:
    _folder(parser, "the folder to explore")
    parser.add_argument("-q", "--query", help="start with this query")
    _mode(parser, (*MODES, *MODE_ALIASES))
    parser.add_argument("--pick", action="store_true", help="print the chosen path:line and exit")
    _no_workspace(parser)
    _yes(parser)


def init(parser: ArgumentParser) -> None:
    _folder(parser, "make this folder a project's root")
    _indexing(parser)
    add = parser.add_argument
    add("--index-only", "--no-prose", action="store_true", help="accepted; indexing does nothing more")
    add("--mode", choices=("fast",), dest="pace", help="accepted; there is no slower way")
    add("--prose", action="store_true", help="accepted; pages never use an LLM")


def reindex(parser: ArgumentParser) -> None:
    _folder(parser, "a folder of the project")
    _indexing(parser)
    parser.add_argument("--watch", action="store_true", help="keep following edits until interrupted")


def search(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("words", nargs="*", metavar="QUERY", help="what to find, or - for stdin; put -- before a leading -")
    _mode(parser, MODE_NAMES)
    _limit(parser, 10)
    add("--weights", type=_weights, metavar="E,F,V", help="of the exact, fuzzy and vector legs (0.4,0.3,0.3)")
    add("--deep", action=BooleanOptionalAction, default=False, help="rerank with a transformer; slower")
    add("-f", "--files-only", action="store_true", help="print only the paths")
    _languages(parser, "--lang")
    _choice(parser, "--kind", choices=ROLES, about="only files with this role")
    _choice(parser, "--symbol-kind", choices=SYMBOL_KINDS, about="only symbols of this kind")
    _choice(parser, "--page-type", choices=PAGE_TYPES, about="only pages of this type")
    repos = parser.add_mutually_exclusive_group()
    repos.add_argument("--repo", metavar="ALIAS", help="search this repo of the workspace")
    repos.add_argument("--all", action="store_const", const="all", dest="repo", help="search all its repos")
    _no_workspace(parser)
    _format(parser)
    add("--full", action="store_true", help="explain the scores")
    add("--batch", action="store_true", help="answer each line of stdin with a line of JSON")


def symbol(parser: ArgumentParser) -> None:
    _files(parser.add_argument("query", metavar="TARGET", help="a file, a name or a symbol_id"))
    _limit(parser, 10)
    _repo(parser)


def definition(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    _files(add("query", nargs="?", metavar="PLACE", help="PATH:LINE:COLUMN, counted from 1"))
    add("--batch", action="store_true", help="read a place a line, and write a JSON answer a line")
    _format(parser)
    _repo(parser)


def refs(parser: ArgumentParser) -> None:
    _symbol_target(parser)
    about = f"only these kinds of use; may be repeated: {', '.join(REFERENCE_KINDS)}"
    parser.add_argument("--ref-kind", dest="ref_kinds", type=_names, action="extend", metavar="K", help=about)
    parser.add_argument("-f", "--files-only", action="store_true", help="print only the paths")


def call_tree(parser: ArgumentParser) -> None:
    _symbol_target(parser)
    parser.add_argument("--depth", type=int, metavar="N", help="this many levels (1; for the tests, 4)")


def implementations(parser: ArgumentParser) -> None:
    _symbol_target(parser)
    parser.add_argument("--bases", action="store_true", help="go up to bases and interfaces instead")


def related(parser: ArgumentParser) -> None:
    _files(parser.add_argument("query", metavar="PATH:LINE", help="the code to start from"))
    _limit(parser, 10)
    _format(parser)
    _repo(parser)


def page(parser: ArgumentParser) -> None:
    _files(parser.add_argument("query", metavar="PATH", help="a file or folder"))
    _repo(parser)


def blame(parser: ArgumentParser) -> None:
    _files(parser.add_argument("query", metavar="PATH[:LINE[-LINE]]", help="a file, or some of its lines"))
    _revision(parser)
    _repo(parser)


def log(parser: ArgumentParser) -> None:
    about = "a file, a folder, PATH:FIRST-LAST, a name, a symbol_id, or PATH:LINE for the definition there"
    _files(parser.add_argument("query", metavar="TARGET", help=about))
    _patch(parser)
    _limit(parser, 20)
    _revision(parser)
    _repo(parser)


def changes(parser: ArgumentParser) -> None:
    about = "a branch, tag or commit (default: the default branch)"
    parser.add_argument("query", nargs="?", metavar="BASE", help=about)
    _patch(parser)
    parser.add_argument("--no-callers", action="store_true", help="leave out callers and tests")
    _limit(parser, 500)
    _repo(parser)


def code_map(parser: ArgumentParser) -> None:
    _folder(parser, "only this folder or file")
    parser.add_argument("--focus", metavar="QUERY", help="centre the map on a file, a name or a topic")
    about = f"at most this many characters ({DEFAULT_MAP_CHARS})"
    parser.add_argument("--max-chars", type=int, default=DEFAULT_MAP_CHARS, metavar="N", help=about)
    _repo(parser)


def status(parser: ArgumentParser) -> None:
    _folder(parser, "a folder of the project")
    _no_workspace(parser)


def config_set(parser: ArgumentParser) -> None:
    parser.add_argument("key", metavar="KEY", help=CONFIG_KEYS)
    parser.add_argument("value", metavar="VALUE", help="its new value")


def config_migrate(parser: ArgumentParser) -> None:
    _folders(parser.add_argument("target", type=_path, metavar="DIR", help="the new home of the indexes"))


def clean(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    _folders(which.add_argument("folder", nargs="?", type=_path, metavar="PATH", help="the project's folder"))
    which.add_argument("--all", action="store_true", help="remove the index of every project")
    _no_workspace(parser)


def workspace_add(parser: ArgumentParser) -> None:
    _folders(parser.add_argument("repo", type=_path, metavar="PATH", help="the repo's root"))
    parser.add_argument("--alias", help="its name in --repo and repo: (default: the folder's name)")


def workspace_member(parser: ArgumentParser) -> None:
    parser.add_argument("repo", metavar="ALIAS", help="the repo's alias or path")


def mcp(parser: ArgumentParser) -> None:
    about = "serve this folder too; may be repeated"
    _folders(
        parser.add_argument("--root", type=_path, action="append", default=[], metavar="DIR", help=about)
    )
    _no_workspace(parser)


def setup(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("client", type=_client, choices=AGENT_CLIENTS, metavar="CLIENT", help=", ".join(AGENT_CLIENTS))
    add("--print", action="store_true", help="only show the change")
    add("--project", action="store_true", help="edit the project's config, and not your own")
    _no_workspace(parser)


def completions(parser: ArgumentParser) -> None:
    parser.add_argument("shell", choices=("bash", "zsh", "fish"), help="the shell to write the script for")


def _symbol_target(parser: ArgumentParser) -> None:
    about = "PATH:LINE:COLUMN, a symbol_id, a qualified name or a name"
    _files(parser.add_argument("query", metavar="TARGET", help=about))
    _choice(parser, "--kind", choices=ROLES, about="only in files with this role")
    _limit(parser, 200)
    _format(parser)
    _repo(parser)


def _indexing(parser: ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    about = "code, fast, balanced, multilingual, minilm, a Hugging Face id or a folder"
    add("--embedding-model", "--embedder", dest="model", metavar="MODEL", help=about)
    add("--no-embeddings", action="store_const", const="none", dest="model", help="index without vectors")
    _languages(parser, "-l", "--language")
    parser.add_argument("-f", "--force", action="store_true", help="rebuild from scratch")
    _no_workspace(parser)
    _yes(parser)


def _folder(parser: ArgumentParser, about: str) -> None:
    _folders(parser.add_argument("folder", nargs="?", type=_path, metavar="PATH", help=about))


def _mode(parser: ArgumentParser, names: tuple[str, ...]) -> None:
    _choice(parser, "-m", "--mode", choices=names, about="how to search", default="auto")


def _format(parser: ArgumentParser) -> None:
    _choice(parser, "--format", choices=("table", "json", "vimgrep"), about="how to print", default="table")


def _choice(
    parser: ArgumentParser, *flags: str, choices: tuple[str, ...], about: str, default: str | None = None
) -> None:
    metavar = flags[-1].split("-")[-1].upper()
    about = f"{about}: {', '.join(choices)}"
    parser.add_argument(*flags, type=str.lower, choices=choices, default=default, metavar=metavar, help=about)


def _limit(parser: ArgumentParser, default: int) -> None:
    about = f"at most this many results ({default})"
    parser.add_argument("-n", "--limit", type=_result_count, default=default, metavar="N", help=about)


def _languages(parser: ArgumentParser, *flags: str) -> None:
    about = "only these languages, such as python,go"
    parser.add_argument(*flags, dest="languages", type=_names, action="extend", metavar="LANG", help=about)


def _revision(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--revision", metavar="REV", help="start from this commit, not from the files on disk"
    )


def _patch(parser: ArgumentParser) -> None:
    parser.add_argument("--patch", action="store_true", help="add the diffs")


def _repo(parser: ArgumentParser) -> None:
    parser.add_argument("--repo", metavar="ALIAS", help="look in this repo of the workspace")
    _no_workspace(parser)


def _no_workspace(parser: ArgumentParser) -> None:
    parser.add_argument("--no-workspace", action="store_true", help="ignore the workspace file")


def _yes(parser: ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help="index a home folder or / without asking")


def _folders(argument: Action) -> None:
    vars(argument)["completes"] = "folders"


def _files(argument: Action) -> None:
    vars(argument)["completes"] = "files"


def _path(text: str) -> Path:
    return Path(os.path.expanduser(text))


def _client(text: str) -> str:
    """People also type a client's full name, such as claude-code or gemini-cli."""
    typed = text.lower().replace("-", "").replace(" ", "")
    return next((client for client in AGENT_CLIENTS if typed in (f"{client}code", f"{client}cli")), typed)


def _names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _result_count(text: str) -> int:
    if not (text.isdecimal() and 1 <= int(text) <= MAX_RESULTS):
        raise ArgumentTypeError(f"expected a number from 1 to {MAX_RESULTS}, not '{text}'")
    return int(text)


def _weights(text: str) -> tuple[float, float, float]:
    refusal = ArgumentTypeError("expected three numbers such as 0.4,0.3,0.3, none below 0 and not all 0")
    try:
        exact, fuzzy, vector = map(float, text.split(","))
    except ValueError:
        raise refusal from None
    if min(exact, fuzzy, vector) < 0 or not 0 < exact + fuzzy + vector < math.inf:
        raise refusal
    return exact, fuzzy, vector
