"""Plays whole games in Fairy-Stockfish's notation, with its own rules as the referee.

Usage: python3 scripts/check-fairy.py PATH_TO_OCTELLO [GAMES]
It needs `pip install pyffish`.
"""

import random
import subprocess
import sys
from collections import Counter
from collections.abc import Callable

import pyffish


def play(ask: Callable[[str, str], str], variant: str, chance: random.Random) -> list[str]:
    start = pyffish.start_fen(variant)
    moves: list[str] = []
    while True:
        legal, fen = pyffish.legal_moves(variant, start, moves), pyffish.get_fen(variant, start, moves)
        whole_game = f"position startpos moves {' '.join(moves)}"
        ours = ask(f"{whole_game}\nquery fen", "response")
        assert (ours.split("[")[0], ours.split()[1]) == (fen.split("[")[0], fen.split()[1]), moves
        best = ask("go depth 2", "bestmove")
        if not legal:
            assert best == "(none)", (moves, best)
            return moves
        assert best in legal, (moves, best, legal)
        assert ask(f"position fen {fen}\ngo depth 1", "bestmove") in legal, fen
        if "@" in best:
            assert sorted(ask("query moves", "response").split()) == sorted(legal), fen
        # A side that plays well against one that does not leads to passes and early ends.
        moves.append(best if len(moves) % 2 == 0 else chance.choice(legal))


def main(path: str, games: str = "20") -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([path], stdin=pipe, stdout=pipe, text=True) as process:

        def ask(commands: str, last: str) -> str:
            assert process.stdout
            print(commands, file=process.stdin, flush=True)
            while not (line := process.stdout.readline()).startswith(last):
                assert line and "error" not in line, (commands, line)
            return str(line).removeprefix(last).strip()

        chance = random.Random(1)
        for variant in ("flipello", "flipello10", "flipersi"):
            ask(f"uci\nsetoption name UCI_Variant value {variant}\nisready", "readyok")
            tally: Counter[str] = Counter()
            for _ in range(int(games)):
                moves = play(ask, variant, chance)
                tally["moves"] += len(moves)
                tally["passes"] += sum("@" not in move for move in moves)
                tally["games that end in passes"] += "@" not in moves[-1]
            print(f"{variant}: {games} games agree, {dict(tally)}")


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    main(*sys.argv[1:])
