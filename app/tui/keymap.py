"""Which keys run each action once the user's `[keys]` are applied, and how keys are spelt for people."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual.binding import Binding
from textual.keys import Keys, format_key

from codexlens.app.tui.actions import ACTIONS, DIFF_HINTS, Action, Focus, Scope

SPELLINGS = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
NAMED_KEYS = {key.value for key in Keys}
FOCUSES: dict[Scope, tuple[Focus, ...]] = {
    "anywhere": ("list", "tree", "preview"),
    "lists": ("list", "tree"),
    "tree": ("tree",),
    "preview": ("preview",),
}
MODIFIERS = {"ctrl", "alt", "shift", "super", "meta"}


class KeyHint(NamedTuple):
    key: str
    title: str
    action: str


class Keymap:
    """`remapped` holds the usable entries of the config, and `problems` says what is wrong with the rest."""

    def __init__(self, configured: Mapping[str, str]) -> None:
        self.problems: list[str] = []
        chosen: dict[str, list[str]] = {}
        for name, setting in configured.items():
            if name not in ACTIONS:
                self.problems.append(f"Unknown action in [keys]: {name}. Valid ones: {', '.join(ACTIONS)}.")
            elif not all(_is_key(key.strip()) for key in setting.split(",")):
                self.problems.append(f"Cannot read keys.{name}: {setting}. Write keys like ctrl+j,f9.")
            else:
                chosen[name] = _split(setting)
        self.remapped = {name: ",".join(keys) for name, keys in chosen.items()}
        defaults = {name: _split(action.keys) for name, action in ACTIONS.items() if name not in chosen}
        self._actions: dict[tuple[str, Focus], str] = {}
        for name, keys in (defaults | chosen).items():  # The user's keys come last, and so they win.
            self._actions |= {(key, focus): name for key in keys for focus in FOCUSES[ACTIONS[name].scope]}
        working = {(name, key) for (key, _), name in self._actions.items()}
        self.keys = {
            name: [key for key in keys if (name, key) in working]
            for name, keys in (defaults | chosen).items()
        }

    def action(self, key: str, focus: Focus) -> Action | None:
        """What a key does. Outside the preview, one that types a character does nothing else."""
        name = self._actions.get((key, focus)) if focus == "preview" or not is_printable(key) else None
        return ACTIONS[name] if name else None

    def spelt(self, action: str) -> str:
        """All of an action's keys."""
        return ", ".join(map(spell, self.keys[action]))

    def hints(self, names: Sequence[str], reading: bool, pick: bool, has_repos: bool) -> list[KeyHint]:
        """What the footer offers."""
        titles = {"escape": "Back"} | ({"open": "Pick", "edit": "Pick"} if pick else {})
        if names == DIFF_HINTS:
            titles |= {"definition": "Go to line", "next_definition": "Next change"}
        return [
            KeyHint(key, titles.get(name, ACTIONS[name].title), name)
            for name in (*names, "help")
            if (key := self._handiest(name, reading)) and (name != "repo" or has_repos)
        ]

    def _handiest(self, action: str, reading: bool) -> str:
        """An action's handiest key, for the footer. A letter is one only in the preview."""
        letters = [key for key in self.keys[action] if is_printable(key)]
        others = [key for key in self.keys[action] if not is_printable(key)]
        usable = letters + others if reading else others
        return spell(usable[0]).replace("Ctrl+", "^") if usable else ""


def is_printable(key: str) -> bool:
    return key == "space" or (key not in NAMED_KEYS and len(format_key(key)) == 1)


def spell(key: str) -> str:
    if is_printable(key) and key != "space":
        return format_key(key)
    return "+".join(SPELLINGS.get(part, part.capitalize()) for part in key.split("+"))


def _split(keys: str) -> list[str]:
    """Textual's names for some keys. Case matters only in a lone letter."""
    names = ",".join(key if len(key) == 1 else key.lower() for key in map(str.strip, keys.split(",")))
    return [binding.key for binding in Binding.make_bindings([Binding(names, "")])] if names else []


def _is_key(key: str) -> bool:
    *modifiers, name = key.lower().split("+")
    return (name in NAMED_KEYS or is_printable(name)) and set(modifiers) <= MODIFIERS
