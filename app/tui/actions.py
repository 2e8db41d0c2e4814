"""All that the explorer can do. The keys, the footer, help and the palette come from this table."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Focus = Literal["list", "tree", "preview"]
"""What the keys are for. In a list or a tree, the query bar takes those that no action does."""
Scope = Literal["anywhere", "lists", "tree", "preview"]
Handlers = dict[str, Callable[[], object]]
"""What a part of the explorer does for each of its actions, by the action's id."""


class Action(NamedTuple):
    """`id` is its name under `[keys]` in the config. A printable key works only in the preview."""

    id: str
    keys: str
    title: str
    help: str
    scope: Scope = "anywhere"
    waits: bool = True
    """It acts on the results, so it waits for those of what has been typed."""


# fmt: off
GROUPS: dict[str, tuple[Action, ...]] = {
    "Move": (
        Action("down", "down,j", "Down", "Next result, or next line of the preview"),
        Action("up", "up,k", "Up", "Previous result, or previous line"),
        Action("page_down", "pagedown", "Page down", "A screenful down"),
        Action("page_up", "pageup", "Page up", "A screenful up"),
        Action("preview", "tab", "Preview", "Into the preview, or out of it"),
        Action("other_list", "shift+tab", "Other list", "From Pages to Symbols, or back"),
        Action("next_pane", "alt+down", "Next pane", "Next pane: Pages, Symbols, the preview"),
        Action("previous_pane", "alt+up", "Previous pane", "The panes in the other order"),
        Action("expand", "right", "Expand", "In a tree, open the row", "tree"),
        Action("collapse", "left", "Collapse", "Close it, or go to its parent", "tree"),
        Action("scroll_down", "shift+down", "Scroll down", "Scroll the preview down"),
        Action("scroll_up", "shift+up", "Scroll up", "Scroll the preview up"),
    ),
    "Search": (
        Action("new_search", "ctrl+n", "New search", "Start a new search, keeping the way back"),
        Action("next_mode", "ctrl+t", "Mode", "Next search mode, or next subset of a list", waits=False),
        Action("history", "ctrl+r", "History", "Searches that led somewhere", waits=False),
        Action("repo", "ctrl+g", "Repo", "Switch to another repo of the workspace, or to all", waits=False),
        Action("reindex", "f5", "Reindex", "Bring the index up to date", waits=False),
    ),
    "Jump": (
        Action("definition", "enter", "Definition", "Go to the name's definition, or follow the link",
               "preview"),
        Action("peek", "K", "Peek", "Show the name's signature and doc", "preview"),
        Action("outline", "ctrl+o,o", "Outline", "Outline of the selected file"),
        Action("uses", "ctrl+f,u", "Uses", "Uses of the selected symbol or name"),
        Action("callers", "f9,c", "Callers", "The tree of what calls it"),
        Action("callees", "C", "Callees", "The tree of what it calls"),
        Action("implementations", "I", "Implementations", "Its subtypes, or the methods that override it"),
        Action("bases", "B", "Bases", "Its base types, or the methods that it overrides"),
        Action("related", "ctrl+l,r", "Related", "Code like this, elsewhere"),
        Action("page", "f2,p", "Page", "Switch the preview between source and page"),
        Action("back", "alt+left", "Back", "Back to before the last jump"),
        Action("forward", "alt+right", "Forward", "Forward again"),
    ),
    "Read": (
        Action("next_name", "right,l", "Next name", "Move the cursor to the next name or link", "preview"),
        Action("previous_name", "left,h", "Previous name", "Move it to the one before", "preview"),
        Action("line_start", "0,circumflex_accent", "Line start", "The line's first name", "preview"),
        Action("line_end", "dollar_sign", "Line end", "The line's last name", "preview"),
        Action("half_down", "ctrl+d", "Half page down", "Half a screenful down", "preview"),
        Action("half_up", "ctrl+u", "Half page up", "Half a screenful up", "preview"),
        Action("next_definition", "right_square_bracket", "Next definition",
               "Next definition or heading in this file", "preview"),
        Action("previous_definition", "left_square_bracket", "Previous definition", "The one before",
               "preview"),
        Action("top", "home,g", "Top", "First line", "preview"),
        Action("bottom", "end,G", "Bottom", "Last line", "preview"),
        Action("go_to_line", "colon", "Line", "Go to a line", "preview"),
        Action("find", "slash", "Find", "Find in this file", "preview"),
        Action("find_name", "asterisk", "Find name", "Find the name at the cursor in this file", "preview"),
        Action("next_match", "n", "Next match", "Go to the next match in this file", "preview"),
        Action("previous_match", "N", "Previous match", "Go to the match before", "preview"),
        Action("query", "i", "Query", "Back to the query bar", "preview"),
    ),
    "History": (
        Action("blame", "b", "Blame", "Show or hide each line's commit", "preview"),
        Action("commit", "d", "Commit", "The message and diff of the line's commit", "preview"),
        Action("blame_before", "comma", "Before", "Blame as it was before that commit", "preview"),
        Action("log", "L", "Log", "The commits that changed the definition around the cursor"),
        Action("file_log", "F", "File log", "The commits that changed the file"),
        Action("review", "ctrl+b,R", "Review", "The branch's changes, with their callers and tests"),
        Action("review_base", "", "Review since", "The same since a branch or commit that you name"),
    ),
    "Take away": (
        Action("open", "enter", "Open", "Open in the editor, or print under --pick", "lists"),
        Action("edit", "e", "Edit", "Edit here, or print this line under --pick", "preview"),
        Action("copy_location", "ctrl+y,y", "Copy", "Copy path:line"),
        Action("copy_snippet", "f3,Y", "Copy code", "Copy the definition or the lines around"),
        Action("mark", "ctrl+s,m", "Mark", "Mark or unmark the hit"),
        Action("export", "f4", "Export", "Write the marked hits, or else all, as a quickfix list"),
        Action("clear_marks", "f8", "Unmark all", "Unmark all hits"),
    ),
    "Explorer": (
        Action("zoom", "f6,z", "Zoom", "Show only the lists, or only the preview, or both again",
               waits=False),
        Action("theme", "f7", "Theme", "Choose a theme", waits=False),
        Action("palette", "ctrl+p", "Commands", "Command palette"),
        Action("help", "f1,question_mark", "Help", "Keys and query syntax", waits=False),
        Action("escape", "escape", "Escape", "Close an overlay, else go back, else return to the query",
               waits=False),
        Action("escape_or_quit", "", "Escape or quit", "The same, and then quit, as under --pick",
               waits=False),
        Action("suspend", "ctrl+z", "Suspend", "Go to the shell, until `fg`", waits=False),
        Action("quit", "ctrl+c,ctrl+q", "Quit", "Leave the explorer", waits=False),
    ),
}
LIST_HINTS = ("open", "preview", "next_mode", "outline", "uses", "quit", "repo", "page", "callers", "review",
              "mark", "history", "related")
NARROWED_HINTS = ("open", "preview", "next_mode", "escape", "new_search", "mark", "export", "uses")
TREE_HINTS = ("expand", "collapse", *NARROWED_HINTS)
SOURCE_HINTS = ("definition", "uses", "find", "escape", "edit", "callers", "peek", "blame", "log",
                "outline", "implementations", "page", "zoom")
BLAME_HINTS = ("commit", "blame_before", "log", "blame", "escape", "find")
DIFF_HINTS = ("definition", "next_definition", "blame_before", "escape", "find", "edit", "zoom")
"""What the footer offers, most useful first."""
# fmt: on
ACTIONS = {action.id: action for group in GROUPS.values() for action in group}
