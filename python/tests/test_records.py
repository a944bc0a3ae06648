import io
import pickle
from pathlib import Path

import pytest
from support import PROJECT, WIPE_OUT, command, random_game

import octello
from octello import Game, Record

COMMENTED = '[Black "Zoë"]\n[Result "0-1"]\n\n1. f5 d6 {usual} (1... f6 2. e6) 2. c3 0-1\n'


def test_every_sample_file_reads_as_the_command_reads_it(recwarn: pytest.WarningsRecorder) -> None:
    inputs = PROJECT / "tests/record/inputs"
    names = [
        "commented.pgn",
        "csv-names.csv",
        "declared-encoding.sgf",
        "fairyground.pgn",
        "octi-fast.txt",
        "quest.json",
    ]
    for path in [*(inputs / name for name in names), PROJECT / "tests/arena/format-1"]:
        expected = command("convert", str(path), "--to", "pgn")
        records = list(octello.read(path))
        assert "".join(map(str, records)) == "".join(map(str, pickle.loads(pickle.dumps(records)))) == expected


def test_wthor_from_a_path_or_an_open_file() -> None:
    moves = bytes(10 * int(move[1]) + ord(move[0]) - ord("a") + 1 for move in WIPE_OUT)
    header = bytes([20, 24, 1, 1, 1, 0, 0, 0, 0, 0, 232, 7, 8, 0, 22, 0])
    Path("games.wtb").write_bytes(header + bytes([0] * 6 + [64, 64]) + moves.ljust(60, b"\0"))
    with open("games.wtb", "rb") as file:
        for [record] in [octello.read("games.wtb"), octello.read(file)]:
            assert (record.moves, record.result, record.game.result) == (WIPE_OUT, "64-0", "p1win")


@pytest.mark.parametrize("name", ["games.pgn", "games.ggf", "games.SGF", "games.txt"])
def test_every_format_reads_back(name: str) -> None:
    games = [random_game(variant, 200) for variant in ["othello", "othello-10"]]
    octello.write(name, [Record(games[0], {"Black": 'Zoë "Z" (B)'}), games[1]])
    records = list(octello.read(name))
    assert [record.moves for record in records] == [game.moves for game in games]
    assert records[0].tags.get("Black") == (None if name == "games.txt" else 'Zoë "Z" (B)')


def test_a_game_under_a_bare_position_stays_a_game_of_its_own() -> None:
    games = [Game("othello", Game(moves=["f5", "f6"]).position), Game(moves=["e6"])]
    octello.write("games.txt", games)
    assert [record.game for record in octello.read("games.txt")] == games


def test_changes_to_a_record_are_written_with_its_comments() -> None:
    record = octello.parse(COMMENTED)
    assert (record.tags, record.result) == ({"Black": "Zoë"}, "0-1")
    record.tags = {"White": "Ann"}
    record.game.undo()
    again = octello.parse(record.text("sgf"))
    assert (again.tags, again.moves, again.result) == ({"White": "Ann"}, ["f5", "d6"], None)
    assert "{usual} (1... f6 2. e6)" in str(again)
    record.tags["Result"] = "1-0"
    assert record.result == "1-0"
    with pytest.warns(UserWarning, match="transcript cannot hold comments and variations"):
        assert record.text("transcript") == "f5d6\n"


def test_a_bad_game_raises_or_is_skipped() -> None:
    text = "f5d6\nf5f5\nc4e3\n"
    with pytest.raises(ValueError, match="f5 is occupied"):
        list(octello.read(io.StringIO(text)))
    with pytest.warns(UserWarning, match="f5 is occupied"):
        assert [it.moves[0] for it in octello.read(io.StringIO(text), skip_bad=True)] == ["f5", "c4"]
    with pytest.raises(ValueError, match="no game"):
        list(octello.read(io.BytesIO(b""), skip_bad=True))
    with pytest.raises(FileNotFoundError):
        octello.read("missing.pgn")
    with pytest.warns(UserWarning), pytest.raises(ValueError, match="2 games"):
        octello.parse("f5f6\ne6f4")


def test_writing_loses_nothing_unless_forced() -> None:
    first, second, path = Game(moves=["f5"]), Game(moves=["c4"]), Path("games.txt")
    octello.write(path, first)
    octello.write(path, [first, second])
    with pytest.raises(FileExistsError, match="force=True"):
        octello.write(path, second)
    with pytest.raises(ValueError, match="Octi games cannot be written as GGF"):
        octello.write(path, [first, Game("octi")], "ggf", force=True)
    assert path.read_text() == "f5\nc4\n"
    octello.write(path, list(octello.read(path))[1:], force=True)
    assert path.read_text() == "c4\n" and list(Path().iterdir()) == [path]


def test_bad_outputs_are_refused() -> None:
    with pytest.raises(ValueError, match="give a format"):
        octello.write("games.doc", Game())
    with pytest.raises(ValueError, match="unknown format"):
        octello.write("games.pgn", Game(), "doc")
    with pytest.raises(ValueError, match="not a name for a tag"):
        octello.write("games.pgn", Record(Game(), {"a b": "c"}))
    with pytest.raises(FileNotFoundError, match="missing"):
        octello.write("missing/games.pgn", Game())
    assert not list(Path().iterdir())
