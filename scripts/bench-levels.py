#!/usr/bin/env python3
"""Measures how the levels err in othello, beside the people in some tournament games.

Usage: scripts/bench-levels.py GAMES [--every N] [--levels 3 4] [--scores FILE] [--octello OCTELLO]

Every move is judged by a search of all moves at depth 8. Each level moves in the people's positions, and then plays
itself. A mistake loses 4 discs or more. "Same mistake" counts the positions where the person made one, had at least
three to choose from, and the level makes one too. An X-square is a mistake beside an empty corner by move 24.
"""

import argparse
import json
import subprocess
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

MISTAKE = 4
EARLY_MOVES = 24
# The index in a board string of each X-square's corner.
CORNERS = {"b2": 0, "g2": 7, "b7": 56, "g7": 63}
# People are grouped by their mean loss in a game.
BRACKETS = [(0.0, 1.0), (1.0, 2.0), (2.0, 3.0), (3.0, 64.0)]


@dataclass
class Choice:
    """A move that was played, and what each legal move loses there."""

    game: int
    ply: int
    position: str
    played: str
    losses: dict[str, float]

    @property
    def loss(self) -> float:
        return self.losses[self.played]

    def is_x_square(self) -> bool:
        is_beside_empty_corner = self.played in CORNERS and self.position[CORNERS[self.played]] == "-"
        return is_beside_empty_corner and self.ply < EARLY_MOVES and self.loss >= MISTAKE


def output(command: list[str], text: str = "") -> str:
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def judge(octello: str, games: list[str], plies: str = "all") -> list[Choice]:
    """The moves of these transcripts."""
    flags = f"analyze - --ply {plies} --depth 8 --multipv all --book none --jobs 1 --hash 4 --json"
    choices = []
    for row in map(json.loads, output([octello, *flags.split()], "\n".join(games)).splitlines()):
        game, ply = row["game"], row["ply"]
        losses = {line["move"]: row["score"] - line["score"] for line in row["lines"]}
        played = games[game - 1][2 * ply : 2 * ply + 2]
        if played in losses:
            choices.append(Choice(game, ply, row["position"], played, losses))
    return choices


class Level:
    """An engine at one level, over UGI."""

    def __init__(self, octello: str, level: int) -> None:
        command = [octello, "--level", str(level), "--seed", "1", "--threads", "1", "--hash", "4"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def move(self, position: str) -> str:
        assert self.process.stdin
        assert self.process.stdout
        self.process.stdin.write(f"position {position}\ngo nodes 1000000\n")
        self.process.stdin.flush()
        return next(line.split()[1] for line in self.process.stdout if line.startswith("bestmove"))

    def game(self, length: int) -> str:
        """A transcript of at most so many moves."""
        moves: list[str] = []
        passes = 0
        while len(moves) < length and passes < 2:
            move = self.move("startpos moves " + " ".join(moves + ["0000"] * passes))
            passes = 0 if move[0] in "abcdefgh" else passes + 1
            moves += [] if passes else [move]
        return "".join(moves)


def report_people(choices: list[Choice]) -> None:
    players = defaultdict(list)
    for choice in choices:
        players[choice.game, choice.position[-1]].append(choice)
    print(f"people lose {fmean(it.loss for it in choices):.2f} discs a move")
    for least, most in BRACKETS:
        group = [moves for moves in players.values() if least <= fmean(it.loss for it in moves) < most]
        x_squares = sum(choice.is_x_square() for moves in group for choice in moves)
        print(f"people who lose {least:.0f} to {most:.0f} a move: {x_squares} X-squares in {len(group)} sides")


def report_level(args: argparse.Namespace, number: int, choices: list[Choice]) -> None:
    level = Level(args.octello, number)
    asked = [it for it in choices if it.loss >= MISTAKE and sum(loss >= MISTAKE for loss in it.losses.values()) >= 3]
    answers = [(it, level.move(f"fen {it.position}")) for it in asked]
    same = [move == it.played for it, move in answers if it.losses[move] >= MISTAKE]
    own_loss = fmean(it.loss for it in judge(args.octello, [level.game(60) for _ in range(args.games)]))

    x_squares = 0
    for game in [level.game(EARLY_MOVES) for _ in range(args.openings)]:
        plies = ",".join(str(ply) for ply in range(len(game) // 2) if game[2 * ply : 2 * ply + 2] in CORNERS)
        x_squares += sum(it.is_x_square() for it in judge(args.octello, [game], plies)) if plies else 0
    level.process.communicate("quit\n")
    print(
        f"level {number}: loses {own_loss:.2f} a move; same mistake in {sum(same) / max(len(same), 1):.1%} of "
        f"{len(same)}; {x_squares} X-squares in {2 * args.openings} sides",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", help="people's games, in any format")
    parser.add_argument("--every", type=int, default=15, help="take one game in so many")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, 10))
    parser.add_argument("--games", type=int, default=20, help="whole games of each level, for its loss")
    parser.add_argument("--openings", type=int, default=200, help="openings of each level, for its X-squares")
    parser.add_argument("--scores", type=Path, help="keep the scores of the people's games here, and use them again")
    parser.add_argument("--octello", default="target/release/octello")
    args = parser.parse_args()

    if args.scores and args.scores.exists():
        choices = [Choice(**row) for row in json.loads(args.scores.read_text())]
    else:
        games = output([args.octello, "convert", args.file, "--to", "transcript"]).splitlines()
        choices = judge(args.octello, games[:: args.every])
        if args.scores:
            args.scores.write_text(json.dumps([vars(choice) for choice in choices]))
    report_people(choices)
    for number in args.levels:
        report_level(args, number, choices)


if __name__ == "__main__":
    main()
