"""Calls and characters that a scripted agent spends to reach a bug fix, with MCP and with ripgrep.

    python -m benchmarks.agents LABELS CHECKOUTS CLONES

A task is the subject of a fix that changed one function. Both agents know that function when they see it, and
are done once they have read a line that the fix wrote.
"""

import argparse
import asyncio
import os
import random
import re
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mcp import Client, StdioServerParameters

from benchmarks.labelled import Repo, load_repos
from benchmarks.running import CODEXLENS, DEFAULT_WORK, Failed, isolate, run
from benchmarks.tables import print_table
from codexlens.engine import Project, Symbol, load_config
from codexlens.engine.api.vocabulary import CALLABLE_KINDS
from codexlens.engine.languages.words import STOP_WORDS
from codexlens.engine.source.roles import role_of

TASKS_PER_REPO = 5
MOST_SEARCHES = 3
GREP_LINES = 100
PAGES = ((0, 5), (5, 15), (20, 40))
"""The offset and the limit of each search."""


@dataclass(frozen=True)
class Fix:
    subject: str
    function: Symbol
    line: int
    """A line that the fix wrote."""


@dataclass
class Spent:
    calls: int = 0
    characters: int = 0
    reached: bool = False

    def read(self, output: str) -> str:
        self.calls += 1
        self.characters += len(output)
        return output


def fixes(repo: Repo, clone: Path, project: Project) -> Iterator[Fix]:
    """Fixes of one source file whose lines are still there, all in one function. The order is seeded."""
    git = ["git", "-C", clone]
    log = run(
        [*git, "log", "-n600", "--no-merges", "--name-only", "--format=%x00%H %s", repo.revision]
    ).output
    entries = [list(filter(None, entry.splitlines())) for entry in log.split("\0")[1:]]
    random.Random(0).shuffle(entries)
    for heading, *paths in entries:
        commit, _, subject = heading.partition(" ")
        subject = re.sub(r"\(?#\d+\)?", "", subject).strip()
        sources = [path for path in paths if role_of(path) == "implementation"]
        is_bug_fix = re.search(r"(?i)\bfix", subject) and not re.search(
            r"(?i)typo|doc|lint|warning|comment", subject
        )
        if (
            not is_bug_fix
            or len(subject.split()) < 5
            or len(sources) != 1
            or not (repo.top / sources[0]).is_file()
        ):
            continue
        blame = run([*git, "blame", "--porcelain", repo.revision, "--", sources[0]]).output
        lines = [int(line) for line in re.findall(rf"(?m)^{commit} \d+ (\d+)", blame)]
        document = project.document(sources[0])
        functions = {
            next(
                (symbol for symbol in document.enclosing(line)[::-1] if symbol.kind in CALLABLE_KINDS), None
            ): line
            for line in lines
        }
        functions.pop(None, None)
        if len(functions) == 1:
            yield Fix(subject, *functions.popitem())


async def with_tools(client: Client, fix: Fix) -> Spent:
    """Search with the subject, asking for more each time, and read the function once it is listed."""
    spent = Spent()

    async def call(tool: str, **arguments: object) -> str:
        result = await client.call_tool(tool, arguments)
        if result.is_error:
            raise Failed(f"{tool} failed: {result.content}")
        return spent.read(result.content[0].text)

    symbol_id = re.escape(fix.function.symbol_id)
    for offset, limit in PAGES:
        found = await call("search_codebase", query=fix.subject, offset=offset, limit=limit)
        if re.search(rf"(?m)^{symbol_id}\s", found):
            if not re.search(rf"(?m)^{symbol_id}\n(?:\d.*\n)*{fix.line}:", found):
                await call("get_symbol", symbol_id=fix.function.symbol_id)
            spent.reached = True
            break
    return spent


def with_ripgrep(repo: Repo, fix: Fix) -> Spent:
    """Grep the subject's words, the rarest in this repository first, and print the function with sed."""
    spent, function = Spent(), fix.function

    def grep(word: str) -> list[str]:
        command = [
            "rg",
            "--line-number",
            "--ignore-case",
            "--fixed-strings",
            "--sort=path",
            "--max-columns=300",
        ]
        done = subprocess.run(
            [*command, "--", word], cwd=repo.top, stdin=subprocess.DEVNULL, capture_output=True
        )
        return done.stdout.decode(errors="replace").splitlines(keepends=True)

    words = set(re.findall(r"\w{4,}", fix.subject.lower())) - STOP_WORDS - {"fixes", "fixed"}
    for lines in sorted(filter(None, map(grep, sorted(words))), key=len)[:MOST_SEARCHES]:
        found = spent.read("".join(lines[:GREP_LINES]))
        numbers = map(int, re.findall(rf"(?m)^{re.escape(function.path)}:(\d+):", found))
        if any(function.start_line <= number <= function.end_line for number in numbers):
            spent.read(
                run(
                    ["sed", "-n", f"{function.start_line},{function.end_line}p", repo.top / function.path]
                ).output
            )
            spent.reached = True
            break
    return spent


async def measure(repo: Repo, clone: Path) -> list[tuple[Spent, Spent]]:
    project = Project(repo.top, load_config())
    project.index()
    tasks = [fix for fix, _ in zip(fixes(repo, clone, project), range(TASKS_PER_REPO), strict=False)]
    project.close()
    server = StdioServerParameters(
        command=str(CODEXLENS), args=["mcp", "-p", str(repo.top)], env=dict(os.environ)
    )
    async with Client(server) as client:
        return [(await with_tools(client, fix), with_ripgrep(repo, fix)) for fix in tasks]


def _row(title: str, pairs: list[tuple[Spent, Spent]]) -> list[str]:
    sides = [[pair[side] for pair in pairs] for side in (0, 1)]
    totals = [sum((Counter(vars(spent)) for spent in side), Counter()) for side in sides]
    cells = [
        f"{totals[0][measure]:,} / {totals[1][measure]:,}" for measure in ("reached", "calls", "characters")
    ]
    return [
        title,
        str(len(pairs)),
        *cells,
        f"{totals[0]['characters'] / max(totals[1]['characters'], 1):.2f}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("labels", "checkouts", "clones"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--work", type=Path, default=DEFAULT_WORK, help="keeps the indexes")
    parser.add_argument("--only", nargs="+", metavar="REPO", help="only these repositories")
    args = parser.parse_args()
    isolate(args.work)
    repos = [
        repo for repo in load_repos(args.labels, args.checkouts) if repo.name in (args.only or [repo.name])
    ]
    pairs = [pair for repo in repos for pair in asyncio.run(measure(repo, args.clones / repo.name))]
    both = [(ours, theirs) for ours, theirs in pairs if ours.reached and theirs.reached]
    header = ("Tasks", "Count", "Reached", "Calls", "Characters", "Ratio of characters")
    print_table("Bug fixes: codexlens / ripgrep", header, [_row("All", pairs), _row("Reached by both", both)])


if __name__ == "__main__":
    main()
