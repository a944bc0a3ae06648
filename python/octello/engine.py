"""Analysis, solving, play, labels and reviews."""

from __future__ import annotations

import os
import random
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal

from . import _octello
from ._octello import Game, Limits
from .records import Record
from .reports import Line, Report, Review, Verdict

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Engine:
    """The engine, for games of every variant.

    A search ends at the first limit reached: `depth` in turns, `nodes`, or `time` in seconds. It releases the GIL,
    and Ctrl-C raises KeyboardInterrupt. Each begins with empty tables, so with one thread and no time limit it
    always gives the same result. Threads may share an engine, and it can be pickled.

    `threads` and `hash_mb` are for each search that is running. `book` is True for the built-in books, False for
    none, or a file. `weights` is a file that replaces the built-in weights of its game. A `seed` makes `play`
    repeatable, and there makes a `variety` of 0 mean half a disc.
    """

    def __init__(
        self,
        threads: int = 1,
        hash_mb: int = 64,
        *,
        book: bool | str | os.PathLike[str] = True,
        weights: str | os.PathLike[str] | None = None,
        seed: int | None = None,
    ) -> None:
        if not isinstance(book, bool):
            book = os.path.abspath(book)
            os.stat(book)  # A missing file gets Python's usual exception.
        self._settings = (threads, hash_mb, book, None if weights is None else _content(weights))
        self._native = _octello.Engine(*self._settings)
        self._seeds = None if seed is None else random.Random(seed)

    def analyze(
        self,
        game: Game,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int | Literal["all"] = 1,
        moves: Sequence[str] = (),
        on_progress: Callable[[Report], object] | None = None,
    ) -> Report:
        """Scores the best `lines` (at most 256), at full strength and without the book. The default limit is 1 s.

        Depth 0 gives the static evaluation. If `moves` are given, only they are considered. `on_progress` gets a
        report at each new depth, and an exception from it ends the search.
        """
        limits = _limits_or_a_second(depth, nodes, time, lines)
        return Report._of(self._native.analyze(game, limits, moves, _taking_fields(on_progress)))

    def solve(
        self,
        game: Game,
        *,
        wld: bool = False,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        lines: int | Literal["all"] = 1,
        on_progress: Callable[[Report], object] | None = None,
    ) -> Report:
        """Proves the exact score in Reversi, or looks for a forced win within `depth` in Octi.

        There is no limit by default. If one ends the search first, `outcome` is None. `wld` proves only win, draw
        or loss, as a score of 1, 0 or -1.
        """
        limits = _limits(depth, nodes, time, lines)
        return Report._of(self._native.solve(game, limits, wld, _taking_fields(on_progress)))

    def play(
        self,
        game: Game,
        *,
        level: int = 10,
        variety: float = 0,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
    ) -> str:
        """Chooses a move, and leaves the game as it is. A finished game raises ValueError.

        `level` runs from 1, which a child can beat, to 10, which uses the book and by default thinks for 1 s.
        Moves that score within `variety` of the best may be chosen too.
        """
        seed = self._seeds.randrange(1, 1 << 64) if self._seeds else 0
        return self._native.play(game, _limits_or_a_second(depth, nodes, time), level, variety, seed)

    def label(
        self,
        games: Iterable[Game],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        jobs: int = 1,
    ) -> NDArray[np.float64]:
        """The score that `analyze` gives each game, searching `jobs` of them at once.

        A finished game gets its final score. After `stop`, the games that were not done get NaN.
        """
        import numpy as np

        return np.array(self._native.label(games, _limits_or_a_second(depth, nodes, time), jobs), np.float64)

    def review(
        self,
        game: Game | Record,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        game_time: float | None = None,
        first_move: int = 1,
        on_progress: Callable[[float], object] | None = None,
    ) -> Review:
        """Judges each move of a game. The limits are for each position; without them it takes `game_time`, or 7 s.

        `on_progress` gets the share of the work that is done.
        """
        record = (game if isinstance(game, Record) else Record(game))._edited()
        limits = _limits(depth, nodes, time)
        fields, svg, html, annotated = self._native.review(record, limits, game_time, first_move, on_progress)
        fields["moves"] = [Verdict(**verdict) for verdict in fields["moves"]]
        return Review(**fields, svg=svg, html=html, annotated=Record._of(annotated))

    def book_lines(self, game: Game) -> list[Line]:
        """The book's moves in this position, best first. Outside the book there are none."""
        return [Line(**line) for line in self._native.book_lines(game)]

    def stop(self) -> None:
        """Makes the running searches return what they have found. Call it from a callback or another thread."""
        self._native.stop()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_native": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _native=_octello.Engine(*state["_settings"]))


def _content(path: str | os.PathLike[str]) -> bytes:
    with open(os.fspath(path), "rb") as file:
        return file.read()


def _limits(depth: int | None, nodes: int | None, time: float | None, lines: int | Literal["all"] = 1) -> Limits:
    return Limits(depth, nodes, time, None if lines == "all" else lines)


def _limits_or_a_second(
    depth: int | None, nodes: int | None, time: float | None, lines: int | Literal["all"] = 1
) -> Limits:
    return _limits(depth, nodes, 1 if depth is nodes is time is None else time, lines)


def _taking_fields(callback: Callable[[Report], object] | None) -> Callable[[dict[str, Any]], object] | None:
    return None if callback is None else lambda fields: callback(Report._of(fields))
