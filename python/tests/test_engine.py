import dataclasses
import json
import math
import pickle
from pathlib import Path
from typing import Any

import pytest
from support import PROJECT, SOME_VARIANTS, WIPE_OUT, command, command_json, random_game

import octello
from octello import Engine, Game


def is_as_in_json(value: Any, fields: Any) -> bool:
    """Whether `value` has the JSON's fields, less those that vary or belong to the command's input."""
    if isinstance(value, list):
        return len(value) == len(fields) and all(map(is_as_in_json, value, fields))
    if not dataclasses.is_dataclass(value):
        return bool(value == fields)
    names = vars(value).keys() - {"seconds", "annotated", "svg", "html"}
    return all(is_as_in_json(getattr(value, name), fields.get(name)) for name in names)


@pytest.mark.parametrize("variant", SOME_VARIANTS)
def test_analysis_is_the_commands_whatever_came_before(engine: Engine, variant: str) -> None:
    game = random_game(variant, 10)
    assert is_as_in_json(engine.analyze(game, nodes=20_000), command_json("analyze", game, "--nodes", "20000"))
    report = engine.analyze(game, depth=3, lines=2)
    assert is_as_in_json(report, command_json("analyze", game, "--depth", "3", "--multipv", "2"))
    assert pickle.loads(pickle.dumps(report)) == report
    assert report.pv[0] == report.best


def test_lines_and_moves_choose_what_is_scored(engine: Engine) -> None:
    game = Game(moves=["f5", "d6"])
    assert {line.move for line in engine.analyze(game, depth=2, lines="all").lines} == set(game.legal_moves())
    assert {line.move for line in engine.analyze(game, depth=2, lines=9, moves=["C7", "c6"]).lines} == {"c6", "c7"}


def test_a_search_with_no_limit_ends(engine: Engine) -> None:
    assert engine.analyze(Game()).best in Game().legal_moves()


def test_a_finished_game_has_a_score_and_no_move(engine: Engine) -> None:
    report = engine.analyze(Game(moves=WIPE_OUT))
    assert (report.best, report.score, report.exact, report.outcome) == (None, -64, True, "loss")
    assert engine.solve(Game(moves=WIPE_OUT), wld=True).score == -1
    with pytest.raises(ValueError, match="the game is over"):
        engine.play(Game(moves=WIPE_OUT))


def test_solving(engine: Engine) -> None:
    game = random_game("othello", 48)
    report = engine.solve(game)
    assert report.exact and is_as_in_json(report, command_json("solve", game))
    assert is_as_in_json(engine.solve(game, wld=True), command_json("solve", game, "--wld"))
    assert engine.solve(Game(), nodes=1000).outcome is None
    octi = Game("octi-kids", moves=["b2+n", "b6+w", "b2-b3", "b6-a6", "b3-b4", "e6+n"])
    report = engine.solve(octi, depth=5)
    assert report.outcome == "win" and is_as_in_json(report, command_json("solve", octi, "--depth", "5"))


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("analyze", {"depth": -1}, "depth must be from 0 to 120, not -1"),
        ("analyze", {"depth": 121}, "depth must be"),
        ("analyze", {"nodes": 0}, "nodes must be"),
        ("analyze", {"time": 0}, "time must be more than 0"),
        ("analyze", {"time": math.nan}, "time must be"),
        ("analyze", {"lines": 0}, "lines must be from 1 to 256"),
        ("analyze", {"moves": ["f5"]}, "f5 is occupied"),
        ("solve", {"depth": 3}, "Reversi is solved to the end"),
        ("play", {"level": 11}, "level must be from 1 to 10"),
        ("play", {"variety": -1}, "variety must be"),
        ("review", {"first_move": 2}, "first_move must be from 1 to 1"),
        ("review", {"depth": 1, "game_time": 1}, "game_time cannot be used with"),
    ],
)
def test_bad_limits_are_refused(engine: Engine, method: str, arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        getattr(engine, method)(Game(moves=["f5"]), **arguments)


def test_bad_settings_are_refused() -> None:
    Path("junk").write_text("junk")
    bad: list[dict[str, Any]] = [{"threads": 0}, {"hash_mb": -1}, {"book": "junk"}, {"weights": "junk"}]
    for settings in bad:
        with pytest.raises(ValueError, match=next(iter(settings))):
            Engine(**settings)
    bad = [{"book": "missing"}, {"weights": "missing"}]
    for settings in bad:
        with pytest.raises(FileNotFoundError):
            Engine(**settings)


def play_out(engine: Engine, *levels: int) -> Game:
    game = Game("othello-6")
    while not game.result:
        game.play(engine.play(game, level=levels[game.seat - 1], depth=4))
    return game


def test_levels_differ_in_strength_and_a_seed_repeats() -> None:
    assert [play_out(Engine(seed=1), *levels).result for levels in [(1, 10), (10, 1)]] == ["p2win", "p1win"]
    first, again, other = (play_out(Engine(seed=seed), 1, 1).moves for seed in (0, 0, 1))
    assert first == again != other


def test_variety_varies_play(engine: Engine) -> None:
    game = Game(moves=["f5", "d6"])
    assert len({engine.play(game, depth=2) for _ in range(5)}) == 1
    varied = Engine(seed=1)
    assert len({varied.play(game, depth=2, variety=20) for _ in range(20)}) > 2


def test_books(engine: Engine) -> None:
    game = Game(moves=["f5"])
    expected = command_json("analyze", game, "--depth", "1")["book"]
    assert [(line.move, line.score) for line in engine.book_lines(game)] == [
        (it["move"], it["score"]) for it in expected
    ]
    assert Engine(book=False).book_lines(game) == engine.book_lines(Game("octi")) == []
    Path("mine.txt").write_text("octello-book 1 8x8\nf5 0\nf5d6 +5\nf5f4 0\nend")
    assert pickle.loads(pickle.dumps(Engine(book="mine.txt"))).play(game) == "f4"


def test_weights_for_another_game_are_warned_of(engine: Engine) -> None:
    own = Engine(weights=PROJECT / "src/reversi/evaluation/6x6.weights")
    assert own.analyze(Game("othello-6"), depth=2).lines == engine.analyze(Game("othello-6"), depth=2).lines
    with pytest.warns(UserWarning, match="the weights are not for othello,"):
        own.analyze(Game(), depth=1)


@pytest.mark.parametrize("variant", ["othello-6", "octi-kids"])
def test_a_review_is_the_commands(engine: Engine, variant: str) -> None:
    octello.write("game.pgn", octello.Record(random_game(variant, 40), {"Event": "<Open>"}))
    outputs = ["--svg", "game.svg", "--html", "game.html", "--annotate", "notes.pgn"]
    expected = json.loads(command("review", "game.pgn", "--nodes", "500", "--threads", "1", "--json", *outputs))
    shares: list[float] = []
    review = engine.review(next(octello.read("game.pgn")), nodes=500, on_progress=shares.append)
    assert shares and any(move.mark for move in review.moves) and is_as_in_json(review, expected)
    review = pickle.loads(pickle.dumps(review))
    assert [review.svg, review.html, str(review.annotated)] == [Path(it).read_text("utf-8") for it in outputs[1::2]]
