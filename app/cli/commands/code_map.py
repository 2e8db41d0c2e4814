"""`codexlens map`: the files and symbols that most of the code depends on."""

from argparse import Namespace

from codexlens.app.cli.opening import open_lens
from codexlens.app.cli.output import print_json, say, warn_if_stale
from codexlens.app.map_json import map_json


def run(args: Namespace) -> None:
    with open_lens(args) as lens:
        code_map = lens.member(args.repo).map(focus=args.focus, max_chars=args.max_chars)
    warn_if_stale(code_map)
    if args.json:
        print_json(map_json(code_map))
        return
    for line in code_map.text.split("\n"):
        say(line)
