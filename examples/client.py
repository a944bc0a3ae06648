"""Plays one game against Octello, at random, and labels each position with its score and best move.

Usage: python3 examples/client.py PATH_TO_OCTELLO [VARIANT]
It prints one JSON object for each position. It knows no rules, so it plays any variant.
"""

import json
import random
import subprocess
import sys
from typing import IO, Any


class Engine:
    """The other end of a UGI engine's pipes."""

    def __init__(self, commands: IO[str], replies: IO[str]) -> None:
        self.commands, self.replies = commands, replies

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def ask(self, command: str, last: str) -> list[str]:
        """The replies up to and including the first that starts with `last`."""
        self.send(command)
        lines = []
        for line in self.replies:
            if line.startswith("info string error: "):
                raise RuntimeError(line.removeprefix("info string error: ").strip())
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise RuntimeError("the engine has exited")

    def query(self, question: str) -> Any:
        return json.loads(self.ask(f"query {question}", "response")[-1].removeprefix("response"))

    def search(self, depth: int) -> tuple[str, str]:
        """The best move, and its score for the mover, such as `cp 250` or `mate -3`."""
        *_, info, best = (line.split() for line in self.ask(f"go depth {depth}", "bestmove"))
        score = info.index("score")
        return best[1], " ".join(info[score + 1 : score + 3])

    def random_turn(self) -> str:
        """Takes one step at a time, since an Octi position can have millions of turns."""
        steps: list[str] = []
        while (answer := self.query(f"steps {' '.join(steps)}"))["turn"] is None:
            steps.append(random.choice(answer["steps"])["step"])
        return str(answer["turn"])


def play(engine: Engine, variant: str) -> None:
    engine.send(f"setoption name Variant value {variant}")
    while (state := engine.query("state"))["result"] == "none":
        best, score = engine.search(depth=4)
        print(json.dumps({"position": state["position"], "score": score, "best": best}))
        engine.send(f"move {best if state['seat'] % 2 == 0 else engine.random_turn()}")
    print(json.dumps({name: state[name] for name in ("position", "result", "reason")}))


def main(path: str, variant: str = "othello") -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        play(Engine(process.stdin, process.stdout), variant)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
