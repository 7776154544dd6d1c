"""Take seats in a game that `sgs serve` runs."""

import contextlib
import importlib.metadata
import json
import os
import subprocess
from collections.abc import Callable, Sequence
from typing import cast

from .messages import Answer, Card, LogLine, Player, Question, Result, State, View, Wish

__all__ = [
    "Agent",
    "Answer",
    "Card",
    "Client",
    "LogLine",
    "Player",
    "Question",
    "Refused",
    "Result",
    "State",
    "View",
    "Wish",
]

PROTOCOL = 1

Path = str | os.PathLike[str]
Agent = Callable[[Question, View], int]
"""Gives a position in the question's answers."""


class Refused(Exception):
    """The server refused a request. Its game is as it was."""

    def __init__(self, code: str, message: str, repair: str) -> None:
        super().__init__(f"{code}: {message}\n{repair}")
        self.code = code


def _default_program() -> str:
    """The one that SGS names, or that came in this package's wheel, or else `sgs` on PATH."""
    if named := os.environ.get("SGS"):
        return named
    with contextlib.suppress(importlib.metadata.PackageNotFoundError):
        # pip records where it put the program, which is often not on PATH.
        for file in importlib.metadata.files("sgs-client") or []:
            if file.name in ("sgs", "sgs.exe") and os.path.isfile(place := str(file.locate())):
                return place
    return "sgs"


class Client:
    """One `sgs serve` process, which plays one game at a time. `packs` is its PATH."""

    def __init__(self, packs: Path | None = None, *, program: Path | None = None, lang: str | None = None) -> None:
        command = [program or _default_program(), "serve"]
        command += ["--lang", lang] if lang else []
        command += ["--", packs] if packs else []
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        try:
            self.request("hello", protocol=PROTOCOL)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """The end of its input stops the server."""
        with contextlib.suppress(OSError):
            self._server.__exit__(None, None, None)

    def new(
        self,
        mode: str = "identity",
        *,
        seats: Sequence[Wish] | None = None,
        players: int | None = None,
        packs: Sequence[str] = (),
        options: Sequence[str] = (),
        bots: Sequence[str] = (),
        seed: int | None = None,
    ) -> State:
        """Starts a game, and runs it to the first question for one of `seats`."""
        table = {"mode": mode, "players": players, "packs": packs, "options": options}
        return cast(State, self.request("new", seats=seats, bots=bots, seed=seed, **table))

    def state(self) -> State:
        return cast(State, self.request("state"))

    def answer(self, position: int) -> State:
        # int() lets a NumPy integer through.
        return cast(State, self.request("answer", answer=int(position)))

    def undo(self, answers: int = 1) -> State:
        return cast(State, self.request("undo", answers=answers))

    def hint(self) -> int:
        """What the bot for the seat that is asked would answer."""
        return cast(int, self.request("hint")["answer"])

    def view(self, seat: int) -> View:
        return cast(View, self.request("view", seat=seat))

    def log(self, seat: int, start: int = 0) -> list[LogLine]:
        return cast(list[LogLine], self.request("log", seat=seat, start=start)["lines"])

    def save(self, file: Path) -> None:
        self.request("save", file=os.path.abspath(file))

    def load(self, file: Path, *, seats: Sequence[int] | None = None, bots: Sequence[str] = ()) -> State:
        return cast(State, self.request("load", file=os.path.abspath(file), seats=seats, bots=bots))

    def play_out(self, agent: Agent) -> Result:
        """Lets `agent` answer for all the client's seats until the game is over."""
        state = self.state()
        while state["question"] and state["view"]:
            state = self.answer(agent(state["question"], state["view"]))
        return cast(Result, state["result"])

    def request(self, op: str, **fields: object) -> dict[str, object]:
        """Sends any request. Raises `Refused` for an error, and `ConnectionError` if the server has stopped."""
        requests, replies = self._server.stdin, self._server.stdout
        assert requests and replies
        with contextlib.suppress(OSError):
            requests.write(json.dumps({"op": op, **fields}).encode() + b"\n")
            requests.flush()
        line = replies.readline()
        if not line:
            raise ConnectionError(f"sgs serve stopped with status {self._server.wait()}; see its standard error")
        reply = json.loads(line)
        if reply["type"] == "error":
            raise Refused(reply["code"], reply["message"], reply["help"])
        return cast(dict[str, object], reply)
