"""`codexlens clean`: removes indexes, and nothing that codexlens did not write."""

import os
from argparse import Namespace
from pathlib import Path

from codexlens.app.cli.opening import open_lens
from codexlens.app.cli.output import print_json, say
from codexlens.engine import indexed_roots, load_config, remove_indexes


def run(args: Namespace) -> None:
    config = load_config()
    removed = remove_indexes(config, None if args.all else _chosen(args, indexed_roots(config)))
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
