"""`codexlens clean`: removes indexes, and nothing that codexlens did not write."""

import os
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from codexlens.app.cli.opening import open_lens
from codexlens.app.cli.output import print_json, say
from codexlens.engine.settings.config import load_config
from codexlens.engine.settings.subfolders import subfolder_config
from codexlens.engine.store.registry import indexed_roots, remove_index


def run(args: Namespace) -> None:
    config = load_config()
    roots = indexed_roots(config)
    chosen = roots if args.all else _chosen(args, roots)
    removed = [root for root in chosen if remove_index(config, root)]

    apart = subfolder_config(config)
    for root in indexed_roots(apart):
        if (args.all or any(map(root.is_relative_to, chosen))) and remove_index(apart, root):
            removed.append(root)
            with suppress(OSError):  # It stays while it holds anything.
                apart.index_dir.rmdir()

    if args.json:
        print_json({"removed": [str(root) for root in removed]})
        return
    for root in removed:
        say(f"Removed the index of {root}")
    if not removed:
        say("No index to remove")


def _chosen(args: Namespace, indexed: list[Path]) -> list[Path]:
    named = args.folder or args.path
    # A project that has been deleted cannot be opened, but its index is still there.
    if named and not os.path.exists(named) and (root := Path(os.path.realpath(named))) in indexed:
        return [root]
    with open_lens(args) as lens:
        return [project.root for project in lens.to_index]
