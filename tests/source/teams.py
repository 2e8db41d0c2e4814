"""Ways to watch a call's team of workers, and to get in its way."""

import os
import threading

from codexlens.engine.source.worker_team import WorkerTeam


def record_replies(monkeypatch):
    """Returns a list that fills with the reply to each task. One that was left to the caller has None."""
    replies, ask = [], WorkerTeam._ask

    def recorded(team, task):
        replies.append(reply := ask(team, task))
        return reply

    monkeypatch.setattr(WorkerTeam, "_ask", recorded)
    return replies


def before_workers_start(monkeypatch, act):
    """`act` runs once, as the first team starts."""
    start, pending = WorkerTeam.__init__, [act]

    def act_and_start(team, module):
        while pending:
            pending.pop()()
        start(team, module)

    monkeypatch.setattr(WorkerTeam, "__init__", act_and_start)


def cancel_with_stuck_workers(monkeypatch, caller, folder):
    """The workers of the module `caller` never answer. Returns an event that is set once one is asked."""
    (folder / "stuck.py").write_text("import time; time.sleep(600)")
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    monkeypatch.setattr(caller, "_WORKER_MODULE", "stuck")
    cancel, ask = threading.Event(), WorkerTeam._ask
    monkeypatch.setattr(WorkerTeam, "_ask", lambda *arguments: cancel.set() or ask(*arguments))
    return cancel
