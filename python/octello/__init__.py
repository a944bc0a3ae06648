"""A Reversi (Othello) and Octi engine.

>>> import octello
>>> game = octello.Game("othello")
>>> game.play("f5")
>>> octello.Engine().analyze(game, depth=12).best in game.legal_moves()
True
"""

from ._octello import VERSION, Game, variants
from .arrays import boards, legal_masks, move_names
from .engine import Engine
from .records import Record, parse, read, write
from .reports import Line, Report, Review, Verdict

__version__ = VERSION
__all__ = [
    "Engine",
    "Game",
    "Line",
    "Record",
    "Report",
    "Review",
    "Verdict",
    "boards",
    "legal_masks",
    "move_names",
    "parse",
    "read",
    "variants",
    "write",
]
