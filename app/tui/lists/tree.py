"""Lists that are trees, whose rows open level by level."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from threading import Event
from typing import ClassVar, NamedTuple, Self

from codexlens.app.tui.lists.narrowing import NarrowableRequest
from codexlens.app.tui.projects import ProjectLookup
from codexlens.app.tui.state import ListContent, ListRow, ShowPartial, TreePlace

NodePath = tuple[str, ...]
"""The keys of a node's ancestors and then its own."""


class TreeNode(NamedTuple):
    key: str
    row: ListRow
    find_children: Callable[[Event], Sequence["TreeNode"]] | None = None


class LoadedTree(NamedTuple):
    """A list's content without its rows, and the children found so far. The roots are those of `()`."""

    content: ListContent
    children: dict[NodePath, Sequence[TreeNode]]


@dataclass(frozen=True, kw_only=True)
class TreeRequest(NarrowableRequest):
    """The first OPEN_LEVELS start open and the rest closed, except for the nodes that were `toggled`."""

    OPEN_LEVELS: ClassVar[int] = 0
    SUBSETS: ClassVar[dict[str, str]] = {"all": "", "no-tests": "-kind:test"}

    toggled: frozenset[NodePath] = frozenset()
    loaded: list[LoadedTree] = field(default_factory=list, compare=False)
    """The tree, once it is loaded. Toggling shares it, so that opening one node asks for nothing else."""

    def find_roots(self, projects: ProjectLookup, cancel: Event) -> tuple[ListContent, Sequence[TreeNode]]:
        raise NotImplementedError

    def toggle(self, path: NodePath) -> Self:
        return replace(self, toggled=self.toggled ^ {path})

    def renewed(self) -> Self:
        return replace(self, loaded=[])

    def load(self, projects: ProjectLookup, cancel: Event, show_partial: ShowPartial) -> ListContent:
        if not self.loaded:
            content, roots = self.find_roots(projects, cancel)
            self.loaded.append(LoadedTree(content, {(): roots}))
        tree = self.loaded[0]
        pages = tree.content.pages._replace(rows=tuple(self._rows(tree, (), cancel)), titled=True)
        return tree.content._replace(pages=pages, only="pages")

    def _rows(self, tree: LoadedTree, parent: NodePath, cancel: Event) -> Iterator[ListRow]:
        for node in tree.children[parent]:
            path = (*parent, node.key)
            is_open = (len(parent) < self.OPEN_LEVELS) != (path in self.toggled)
            if is_open and node.find_children and path not in tree.children:
                tree.children[path] = node.find_children(cancel)
            is_leaf = node.find_children is None or (path in tree.children and not tree.children[path])
            yield node.row._replace(
                tree=TreePlace(path, "leaf" if is_leaf else "open" if is_open else "closed")
            )
            if is_open and not is_leaf:
                yield from self._rows(tree, path, cancel)
