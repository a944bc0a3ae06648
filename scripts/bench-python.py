#!/usr/bin/env python3
"""Times the installed Python package beside its rivals, and beside the command.

Usage: scripts/bench-python.py OCTELLO [JOBS]

Random games are compared with whichever of rust-reversi and creversi are installed. The contenders take turns, and
each figure is the best of its rounds, since other work on the machine can only add to it.
"""

import importlib.util
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import octello

Choose = Callable[[list[Any]], Any]


def octello_game(module: Any, choose: Choose) -> Any:
    game = module.Game("othello")
    while moves := game.legal_moves():
        game.play(choose(moves))
    return game


def rust_reversi_game(module: Any, choose: Choose) -> None:
    board = module.Board()
    while True:
        while moves := board.get_legal_moves_vec():
            board.do_move(choose(moves))
        if board.is_game_over():
            return
        board.do_pass()


def creversi_game(module: Any, choose: Choose) -> None:
    board = module.Board()
    while not board.is_game_over():
        board.move(choose(list(board.legal_moves)))


def best_times(
    contenders: dict[str, Callable[[], object]], rounds: int, clock: Callable[[], float]
) -> dict[str, float]:
    times: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(rounds):
        for name, run in contenders.items():
            start = clock()
            run()
            times[name].append(clock() - start)
    return {name: min(rounds) for name, rounds in times.items()}


def random_games(count: int = 1000) -> None:
    def play(game: Callable[[Any, Choose], object], module: Any) -> None:
        choose = random.Random(1).choice
        for _ in range(count):
            game(module, choose)

    players = {"octello": octello_game, "rust_reversi": rust_reversi_game, "creversi": creversi_game}
    installed = [name for name in players if importlib.util.find_spec(name)]
    times = best_times(
        {it: partial(play, players[it], importlib.import_module(it)) for it in installed}, 20, time.process_time
    )
    for name, seconds in times.items():
        print(
            f"{name}: {count / seconds:,.0f} random games a second, {seconds / times['octello']:.2f} of octello's time"
        )


def labels(program: str, jobs: int, depth: int, count: int) -> None:
    """Both read the same file, and begin with a new engine."""
    choose = random.Random(1).choice
    games = [octello.Game(moves=octello_game(octello, choose).moves[: 4 + number % 48]) for number in range(count)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "positions.txt")
        path.write_text("".join(f"{game.position}\n" for game in games))
        command = [program, "analyze", str(path), "--depth", str(depth), "--jobs", str(jobs), "--json"]
        contenders: dict[str, Callable[[], object]] = {
            "label": lambda: octello.Engine().label((it.game for it in octello.read(path)), depth=depth, jobs=jobs),
            "analyze": lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        }
        label, analyze = best_times(contenders, 5, time.perf_counter).values()
    print(f"{count:,} labels at depth {depth}: {label:.2f} s, {label / analyze:.2f} of analyze's {analyze:.2f} s")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    random_games()
    for depth, count in [(0, 50_000), (8, 2_000)]:
        labels(sys.argv[1], int(sys.argv[2]) if sys.argv[2:] else 2, depth, count)
