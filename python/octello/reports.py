"""What the engine finds. The fields are those of the command's JSON."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, Literal

from .records import Record


@dataclass(frozen=True, kw_only=True)
class _Score:
    score: float
    """For the side to move: discs in Reversi, about a prong in Octi. There a forced result is ±300, less 0.01 a turn."""
    exact: bool
    """Whether the score is proved."""
    depth: int
    """The depth searched, in turns."""
    mate: int | None = None
    """The turns to a forced win in Octi, or if negative to a loss."""
    outcome: Literal["win", "draw", "loss"] | None = None
    """The result, if that is proved."""
    bounds: list[float] | None = None
    """The least and the most that an unfinished proof leaves possible."""


@dataclass(frozen=True, kw_only=True)
class Line(_Score):
    """One move's `score`, and the best play `pv` that begins with it. In a finished game `move` is None."""

    move: str | None
    pv: list[str]


@dataclass(frozen=True, kw_only=True)
class Report(_Score):
    """A search's `lines`, best first, with the first one's move as `best` and its `score`, `exact` and `depth`."""

    best: str | None
    """None in a finished game."""
    lines: list[Line]
    nodes: int
    seconds: float

    @property
    def pv(self) -> list[str]:
        """The best play."""
        return self.lines[0].pv

    @classmethod
    def _of(cls, fields: dict[str, Any]) -> Report:
        return cls(**{**fields, "lines": [Line(**line) for line in fields["lines"]]})


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """The move `played` beside the `best`, and its `loss`. Scores are for the `player`."""

    number: int
    """From 1, not counting passes."""
    player: str
    position: str
    """Before the move."""
    played: str
    played_score: float
    best: str
    score: float
    loss: float
    mark: Literal["?!", "?", "??"] | None
    line: list[str]
    """The best play."""
    depth: int
    exact: bool
    book: bool
    played_chance: float | None = None
    """In Octi, this and the next two give the scores and the loss as percent chances of winning."""
    chance: float | None = None
    chance_loss: float | None = None


@dataclass(frozen=True, kw_only=True)
class Review:
    """A verdict on each of a game's `moves`, with a picture, a page and an `annotated` record."""

    variant: str
    result: str | None
    opening: str | None
    left_book: int | None
    """The number of the first move that the book does not have."""
    turning_point: int | None
    """The number of the move that decided the game."""
    players: list[dict[str, Any]]
    """Each has its `player`, `name`, total `loss` and the numbers of its `worst` moves."""
    moves: list[Verdict] = field(repr=False)
    annotated: Record = field(repr=False, compare=False)
    """The game with scores, marks and better lines, for `octello.write`."""
    svg: str = field(repr=False)
    html: str = field(repr=False)
    """A page on which to step through the game."""

    def _repr_svg_(self) -> str:
        return self.svg
