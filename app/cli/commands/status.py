"""`codexlens status`: what is indexed here, and which other projects have an index."""

from argparse import Namespace
from pathlib import Path

from codexlens.app.cli.opening import open_lens
from codexlens.app.cli.output import from_here, print_json, say
from codexlens.app.envelope import status_json
from codexlens.app.text import counted
from codexlens.engine import Lens, indexed_roots
from codexlens.engine.api.status import Status


def run(args: Namespace) -> None:
    with open_lens(args) as lens:
        if args.json:
            print_status_json(lens)
            return
        for position, project in enumerate(lens.to_index):
            if position:
                say()
            say(f"Project:    {project.root}")
            if project.indexed:
                _print_details(project.status())
            else:
                say("Not indexed. Run 'codexlens init' first.")
        if others := _other_roots(lens):
            say()
            say("Other projects:")
            for root in others:
                say(f"  {root}")


def print_status_json(lens: Lens) -> None:
    projects = [
        status_json(project.status()) if project.indexed else {"root": str(project.root), "indexed": False}
        for project in lens.to_index
    ]
    print_json({"projects": projects, "other_projects": [str(root) for root in _other_roots(lens)]})


def _other_roots(lens: Lens) -> list[Path]:
    return sorted(set(indexed_roots(lens.config)) - {project.root for project in lens.to_index})


def _print_details(status: Status) -> None:
    days = status.freshness.age_days
    age = f"{counted(days, 'day')} ago" if days else "today"
    say(f"Files:      {status.files} in {counted(status.directories, 'directory', 'directories')}")
    say(f"Symbols:    {status.symbols}")
    say(f"Languages:  {', '.join(f'{name} {files}' for name, files in status.languages.items())}")
    if status.only_languages:
        say(f"Limited to: {', '.join(status.only_languages)} (to lift that: codexlens init -l '')")
    say(f"Model:      {status.model or 'none'}")
    say(f"Embeddings: {status.embeddings}")
    say(f"Size:       {status.size_bytes / 1e6:.1f} MB")
    say(f"Freshness:  {status.freshness.stale_warning or f'up to date, last changed {age}'}")
    folders = sum(skip.path.endswith("/") for skip in status.skipped)
    files = counted(len(status.skipped) - folders, "file")
    say(f"Skipped:    {counted(folders, 'folder')} and {files}" if folders else f"Skipped:    {files}")
    for skip in status.skipped:
        say(f"  {from_here(status.root, skip.path)}: {skip.reason}")
    if status.encodings:
        say(f"Not UTF-8:  {counted(len(status.encodings), 'file')}")
    for path, encoding in status.encodings.items():
        say(f"  {from_here(status.root, path)}: read as {encoding}")
