"""Many positions at once, for machine learning. NumPy is imported late, so that the command starts quickly."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, islice
from typing import TYPE_CHECKING

from . import _octello
from ._octello import Game

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

_HOLES = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]
_HAND = ["reserve", "captured", "prongs", "superprongs"]


def boards(games: Iterable[Game]) -> NDArray[np.int8]:
    """The positions, with the shape (games, planes, rows, columns) and the rows from the top.

    Reversi has two planes: the mover's discs, and the opponent's.

    Octi has 21 for each seat, in playing order from the mover. They count its pods on each square, its prongs in
    each of 8 holes clockwise from north, and its superprongs likewise. Its reserve, captured pods, prongs and
    superprongs in hand then fill a plane each.
    """
    import numpy as np

    rest = iter(games)
    first = list(islice(rest, 1))
    if first and isinstance(first[0], Game) and first[0].variant.startswith("octi"):
        return np.stack([_octi_planes(game) for game in chain(first, rest)])
    flat, width = _octello.boards(chain(first, rest))
    return np.frombuffer(flat, np.int8).reshape(-1, 2, width, width)


def legal_masks(games: Iterable[Game]) -> NDArray[np.bool_]:
    """For each game of Reversi, which of `move_names` are legal. A finished game has none.

    Octi has no fixed list of turns: use `Game.steps`.
    """
    import numpy as np

    flat, width = _octello.legal_masks(games)
    return np.frombuffer(flat, np.bool_).reshape(-1, width * width + 1)


def move_names(variant: str = "othello") -> list[str]:
    """The moves of a variant of Reversi, by number: the squares row by row from a1, and then "pass"."""
    state = Game(variant).state()
    if "discs" not in state:
        raise ValueError(f"moves are numbered in Reversi, not in {variant}")
    return [*chain.from_iterable(state["board"]), "pass"]


def _octi_planes(game: Game) -> NDArray[np.int8]:
    import numpy as np

    state = Game.state(game)
    if "hands" not in state:
        raise ValueError("the games of one array must all be Reversi or all be Octi")
    planes = np.zeros((len(state["hands"]), 21, state["rows"] * state["columns"]), np.int8)
    squares = list(chain.from_iterable(state["board"]))
    for pod in state["pieces"]:
        counts = [True, *(hole in pod[kind] for kind in ("prongs", "superprongs") for hole in _HOLES)]
        planes[pod["seat"] - 1, :17, squares.index(pod["square"])] += counts
    for hand in state["hands"]:
        planes[hand["seat"] - 1, 17:] = [[hand[name]] for name in _HAND]
    return np.roll(planes, 1 - state["seat"], axis=0).reshape(-1, state["rows"], state["columns"])
