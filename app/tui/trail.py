"""The states that jumps have left behind, and those that going back has left ahead."""

from codexlens.app.tui.state import ExplorerState

MAX_JUMPS = 100


class Trail:
    def __init__(self) -> None:
        self.behind: list[ExplorerState] = []
        self.ahead: list[ExplorerState] = []

    def leave(self, here: ExplorerState) -> None:
        self.behind = [*self.behind[-MAX_JUMPS:], here]
        self.ahead = []

    def travel(self, here: ExplorerState, step: int) -> ExplorerState | None:
        """Go back (-1) or forward (1) from `here`, and return the state to show, if there is one."""
        towards, away = (self.behind, self.ahead) if step < 0 else (self.ahead, self.behind)
        if not towards:
            return None
        away.append(here)
        return towards.pop()
