import json
import os
import random
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from octello import Game

PROJECT = Path(__file__).resolve().parents[2]
SCRIPT = str(Path(sysconfig.get_path("scripts"), "octello"))
# The smallest Octi, the largest, and Reversi with either opening.
SOME_VARIANTS = ["othello", "reversi-6", "othello-10", "octi-kids", "octi-four+edgeless"]
WIPE_OUT = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"]
# Black must pass, and White then ends the game at c1.
MUST_PASS = "ox4/6/6/6/6/6 x"


def command(*arguments: str, stdin: str = "") -> str:
    program = os.environ.get("OCTELLO", SCRIPT)
    return subprocess.run([program, *arguments], input=stdin, capture_output=True, text=True, check=True).stdout


def command_json(subcommand: str, game: Game, *flags: str) -> Any:
    arguments = [subcommand, "--variant", game.variant, "--threads", "1", "--json", *flags]
    return json.loads(command(*arguments, "--", " ".join([game.start_position, *game.moves])))


def random_game(variant: str, plies: int, seed: int = 1) -> Game:
    game, choose = Game(variant), random.Random(seed).choice
    while game.ply < plies and not game.result:
        game.play(choose(game.legal_moves()))
    return game
