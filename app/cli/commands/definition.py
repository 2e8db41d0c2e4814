"""`codexlens definition`: from a place to the definition of the name there."""

import os
from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from codexlens.app.cli.opening import open_lens, where_to_look
from codexlens.app.cli.output import from_here, notice, print_json, print_places, say, warn_if_stale
from codexlens.app.cli.stdin import input_lines
from codexlens.app.envelope import Json, failure_json, listing_json
from codexlens.engine import Lens, holder
from codexlens.engine.api.errors import CodexlensError
from codexlens.engine.api.jumps import Jump, JumpTarget, parse_place


def run(args: Namespace) -> None:
    with open_lens(args) as lens:
        if args.batch:
            _answer_each_line(lens, args)
            return
        jump = _jump(args.query, lens, args)
    warn_if_stale(jump)
    if args.json or args.format == "json":
        print_json(_jump_json(args.query, jump))
        return
    between = ":" if args.format == "vimgrep" else ": "
    print_places(
        (_shown_path(target), f":{target.line}:{target.column}{between}{target.signature or target.name}")
        for target in jump.results
    )
    if remark := _remark(jump):
        (notice if jump.results or args.format == "vimgrep" else say)(remark)


def _answer_each_line(lens: Lens, args: Namespace) -> None:
    """A bad place gets its error on its own line, so that answers stay in step with places."""
    for count, line in enumerate(input_lines("surrogateescape")):  # A file's name may be any bytes.
        if count == 1:
            # Watching spares each later answer a check of every file.
            lens.follow(None)
        place = line.strip()
        try:
            print_json(_jump_json(place, _jump(place, lens, args)), one_line=True)
        except CodexlensError as error:
            print_json(failure_json(error, place), one_line=True)


def _jump(place: str, lens: Lens, args: Namespace) -> Jump:
    location = parse_place(place, Path())
    projects, here = where_to_look(lens, args)
    starts = [*here, *(project.root for project in projects)]
    files = [file for start in starts if os.path.isfile(file := Path(os.path.abspath(start / location.path)))]
    if not files:
        raise CodexlensError("not_found", f"No such file: {location.path}")
    held = ((project, file) for file in files if (project := holder(file.resolve(), projects)))
    # A file in no project may be a library's, which the default project can tell.
    project, file = next(held, (projects[0], files[0]))
    return project.definition(replace(location, repo=project.root, path=str(file)))


def _jump_json(place: str, jump: Jump) -> Json:
    answer: Json = {"name": jump.name, "resolution": jump.resolution}
    if jump.library:
        answer["library"] = jump.library
    return answer | listing_json(place, list(map(_target_json, jump.results)), jump.freshness)


def _target_json(target: JumpTarget) -> Json:
    fields = ("path", "line", "column", "name", "kind", "signature", "doc", "symbol_id")
    row = {field: value for field in fields if (value := getattr(target, field))}
    return row | {"external": True, "root": str(target.root)} if target.external else row


def _shown_path(target: JumpTarget) -> str:
    return str(target.root / target.path) if target.external else from_here(target.root, target.path)


def _remark(jump: Jump) -> str:
    if jump.resolution == "likely":
        return f"This is a guess: these are the definitions named '{jump.name}', the likeliest first."
    if jump.resolution == "external" and not jump.results:
        return f"'{jump.name}' belongs to {jump.library or 'a library'}, and its source was not found."
    if jump.resolution == "unknown":
        return (
            f"No definition of '{jump.name}' was found." if jump.name else "There is no name at that place."
        )
    return ""
