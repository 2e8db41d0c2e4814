"""The trees of a symbol's callers, callees, implementations and bases."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from threading import Event

from codexlens.app.relatives import remarks_on
from codexlens.app.text import counted
from codexlens.app.tui.lists.tree import TreeNode, TreeRequest
from codexlens.app.tui.outline import member_name
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRow, ListSection, Relation
from codexlens.engine import Repository
from codexlens.engine.api.highlights import NameHighlight
from codexlens.engine.api.limits import MAX_RESULTS
from codexlens.engine.api.results import Location
from codexlens.engine.api.uses import Relative, Relatives, UseOptions


@dataclass(frozen=True, kw_only=True)
class RelativesRequest(TreeRequest):
    relation: Relation
    name: str
    origin: Location

    @property
    def label(self) -> str:
        return f"{self.relation} of {self.name}"

    def find_roots(self, projects: ProjectLookup, cancel: Event) -> tuple[ListContent, Sequence[TreeNode]]:
        project = projects.project(self.origin)
        found = _ask(project, self.relation, self.origin, cancel)
        nodes = _nodes(project, self.relation, self.name, found)
        content = ListContent(
            ListSection(
                f"{self.relation.capitalize()} of {self.name}", empty_message=f"No {self.label} were found."
            ),
            summary=" · ".join([counted(found.total, self.relation.removesuffix("s")), *found.notes]),
        )
        return content, nodes


def callers_and_tests(project: Repository, symbol_id: str, name: str, cancel: Event) -> list[TreeNode]:
    """The callers of a symbol outside the tests, and then the tests that reach it, even indirectly."""
    callers = _nodes(project, "callers", name, _ask(project, "callers", symbol_id, cancel))
    reaching = project.callers(symbol_id, None, cancel, limit=MAX_RESULTS, options=UseOptions(role="test"))
    tests = [node._replace(find_children=None) for node in _nodes(project, "callers", name, reaching)]
    listed = {node.key for node in tests}
    return [*(node for node in callers if node.key not in listed), *tests]


def _ask(project: Repository, relation: Relation, target: str | Location, cancel: Event) -> Relatives:
    if relation == "callers":
        return project.callers(target, 1, cancel, limit=MAX_RESULTS)
    if relation == "callees":
        return project.callees(target, 1, cancel, limit=MAX_RESULTS)
    return project.implementations(target, cancel, bases=relation == "bases", limit=MAX_RESULTS)


def _nodes(project: Repository, relation: Relation, name: str, found: Relatives) -> list[TreeNode]:
    def children(symbol_id: str, name: str, cancel: Event) -> list[TreeNode]:
        return _nodes(project, relation, name, _ask(project, relation, symbol_id, cancel))

    nodes = []
    for relative in found.results:
        symbol = relative.symbol
        key = symbol.symbol_id if symbol else f"{relative.path}:{relative.name}"
        find_children = partial(children, symbol.symbol_id, symbol.name) if symbol else None
        nodes.append(TreeNode(key, _row(project, relative, relation, name), find_children))
    return nodes


def _row(project: Repository, relative: Relative, relation: Relation, parent_name: str) -> ListRow:
    """A caller is shown at its call, as is a callee that has no source here. Others are at their names."""
    call = relative.calls[0] if relative.calls else None
    is_caller = relation == "callers"
    if call and (is_caller or relative.path is None):
        location = Location(project.root, call.path, call.line, call.column)
    else:
        location = Location(project.root, relative.path or "", relative.line)
    is_test = is_caller and call is not None and call.in_test
    applies = {
        "library": relative.resolution == "external",
        "not found": relative.resolution == "unknown",
        "indirect": relative.via is not None and relative.resolution != "external",
        "test": is_test,
        "a guess": relative.resolution == "likely",
    }
    tags = [tag for tag in applies if applies[tag]]
    return ListRow(
        location,
        title=member_name(relative.symbol) if relative.symbol else relative.name,
        detail=f"{location.path}:{location.line}" if relative.path else "",
        tag=", ".join(tags[-2:]),
        shows="source" if location.path else "nothing",
        symbol=relative.symbol,
        highlights=(NameHighlight(parent_name if is_caller else relative.name.rpartition(".")[2]),),
        kinds=tuple(tag.removeprefix("a ") for tag in tags),
        note=", ".join(remarks_on(relative)),
        dimmed=relative.path is None,
    )
