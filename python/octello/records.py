"""Games in files."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from typing import IO, Any

from . import _octello
from ._octello import Game

_FORMATS = {".pgn": "pgn", ".ggf": "ggf", ".sgf": "sgf", ".txt": "transcript"}


class Record:
    """A `game` and its `tags`, by their names in PGN: "Black", "White", "Event" and so on.

    Both may be changed, and a tag "Result" sets the result. A file's comments and variations are written back,
    as far as the moves are still the file's.
    """

    def __init__(self, game: Game, tags: Mapping[str, str] | None = None) -> None:
        self._source = _octello.Record(game)
        self.game: Game = game
        self.tags: dict[str, str] = dict(tags or {})

    @property
    def moves(self) -> list[str]:
        """The game's moves, passes included."""
        return self.game.moves

    @property
    def result(self) -> str | None:
        """As in PGN, with Black first: "37-27", "1-0", "0-1" or "1/2-1/2". None if there is none."""
        return self._edited().result()

    def text(self, format: str = "pgn") -> str:
        """The record as "pgn", "ggf", "sgf" or "transcript". It warns if that cannot hold its comments."""
        return _text([self], format)

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"Record({self.game!r}, {self.tags!r})"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_source": self._source.write("pgn", None)[0]}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _source=_octello.Reader.of_text(state["_source"], None).next(skip_bad=False))

    def _edited(self) -> _octello.Record:
        return self._source.edited(self.game, [(name, str(value)) for name, value in self.tags.items()])

    @classmethod
    def _of(cls, source: _octello.Record) -> Record:
        record = cls.__new__(cls)
        record._source, record.game, record.tags = source, source.game(), dict(source.tags())
        return record


def read(
    source: str | os.PathLike[str] | IO[str] | IO[bytes], variant: str | None = None, *, skip_bad: bool = False
) -> Iterator[Record]:
    """The games and positions in a file of any format that the command reads, or in a match's folder.

    `source` is a path or an open file, and `variant` is for games whose file does not show theirs.
    A bad game raises ValueError, or with `skip_bad` a warning.
    """
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # A missing file gets Python's usual exception.
        reader = _octello.Reader.open(source, variant)
    elif isinstance(content := source.read(), str):
        reader = _octello.Reader.of_text(content, variant)
    else:
        reader = _octello.Reader.of_bytes(content, str(getattr(source, "name", "stream")), variant)
    return _records(reader, skip_bad)


def parse(text: str, variant: str | None = None) -> Record:
    """The one game or position in a text of any format, such as "f5d6c3"."""
    records = list(_records(_octello.Reader.of_text(text, variant), skip_bad=False))
    if len(records) != 1:
        raise ValueError(f"the text has {len(records)} games: use read(io.StringIO(text))")
    return records[0]


def write(
    path: str | os.PathLike[str],
    games: Game | Record | Iterable[Game | Record],
    format: str | None = None,
    *,
    force: bool = False,
) -> None:
    """Writes a file, whole or not at all, as "pgn", "ggf", "sgf" or "transcript".

    By default the extension chooses, and .txt is a transcript. Without `force`, a file is replaced only by one
    that repeats or extends it, and otherwise FileExistsError is raised.
    """
    format = format or _FORMATS.get(os.path.splitext(path)[1].lower())
    if format is None:
        raise ValueError(f"give a format, or end the name in one of {', '.join(_FORMATS)}")
    games = [games] if isinstance(games, Game | Record) else games
    records = (game if isinstance(game, Record) else Record(game) for game in games)
    _octello.write_text(path, _text(records, format), force)


def _text(records: Iterable[Record], format: str) -> str:
    texts, previous = [], None
    for record in records:
        edited = record._edited()
        text, omitted = edited.write(format, previous)
        if omitted:
            warnings.warn(f"{format} cannot hold {omitted}, which are left out (pgn and sgf keep them)", stacklevel=3)
        texts.append(text)
        previous = edited
    return "".join(texts)


def _records(reader: _octello.Reader, skip_bad: bool) -> Iterator[Record]:
    while source := reader.next(skip_bad):
        yield Record._of(source)
