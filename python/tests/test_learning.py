import json
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import MUST_PASS, WIPE_OUT, command, random_game

import octello
from octello import Engine, Game, reversi_v0


@pytest.mark.parametrize("variant", ["othello", "reversi-6", "othello-10"])
def test_boards_and_masks_agree_with_the_game(variant: str) -> None:
    games = [random_game(variant, plies, seed=plies) for plies in range(0, 120, 7)]
    names = np.array(octello.move_names(variant))
    for game, (own, other), mask in zip(games, octello.boards(games), octello.legal_masks(games), strict=True):
        mover = game.position[-1]
        cells = np.array(["-", mover, "XO".replace(mover, "")])[own + 2 * other]
        assert f"{''.join(cells.flat)} {mover}" == game.position
        assert list(names[mask]) == game.legal_moves()
    assert list(np.flatnonzero(octello.legal_masks([Game("othello-6", MUST_PASS)]))) == [36]


def test_octi_boards_begin_with_the_movers_planes() -> None:
    [planes] = octello.boards([Game("octi-kids", moves=["b2+ne"])])
    assert planes.shape == (42, 7, 6)
    assert [list(row) for row in (planes[0, 1], planes[21, 5])] == [[0, 1, 1, 1, 1, 0]] * 2
    assert np.argwhere(planes[22:38]).tolist() == [[1, 5, 1]] and not planes[1:17].any()
    assert (planes[19] == 12).all() and (planes[40] == 11).all()


def test_arrays_take_each_position_as_it_comes(engine: Engine) -> None:
    def positions() -> Iterator[Game]:
        game = Game()
        for move in WIPE_OUT:
            game.play(move)
            yield game

    copies = [game.copy() for game in positions()]
    functions: list[Any] = [octello.boards, octello.legal_masks, partial(engine.label, depth=0)]
    for function in functions:
        assert np.array_equal(function(positions()), function(copies))
        assert len(function([])) == 0 and function(copies).flags.writeable


def test_arrays_refuse_what_has_no_one_shape(engine: Engine) -> None:
    for variants in [("othello", "othello-6"), ("othello", "octi"), ("octi", "othello"), ("octi", "octi-kids")]:
        with pytest.raises(ValueError):
            octello.boards(map(Game, variants))
    with pytest.raises(ValueError, match="for Reversi"):
        octello.legal_masks([Game("octi")])
    with pytest.raises(ValueError, match="jobs must be"):
        engine.label([Game()], jobs=0)
    not_games: Any = ["f5"]
    with pytest.raises(TypeError):
        engine.label(not_games)


@pytest.mark.parametrize(("depth", "jobs"), [(0, 1), (3, 1), (3, 3)])
def test_labels_are_the_commands(engine: Engine, depth: int, jobs: int) -> None:
    games = [random_game(variant, plies) for variant in ["othello", "octi-kids"] for plies in range(1, 70, 9)]
    octello.write("games.pgn", [*games, Game(moves=WIPE_OUT)])
    rows = command("analyze", "games.pgn", "--depth", str(depth), "--jobs", "2", "--json").splitlines()
    scores = engine.label([*games, Game(moves=WIPE_OUT)], depth=depth, jobs=jobs)
    assert list(scores) == [json.loads(row)["score"] for row in rows] and scores[-1] == -64


# The test expects a bare array, though PettingZoo's own board games have a mask beside it. A board may be empty.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent|numpy array is all zeros)")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
@pytest.mark.parametrize(
    "settings", [{}, {"variant": "reversi-6"}, {"opponent": 1}, {"variant": "othello-10", "opponent": 2, "seat": 2}]
)
def test_pettingzoos_own_tests(settings: dict[str, Any]) -> None:
    api_test(reversi_v0.env(**settings), num_cycles=200)
    seed_test(partial(reversi_v0.env, **settings))


def test_the_environment_shows_each_side_its_own_discs_and_rewards_the_winner() -> None:
    env = reversi_v0.env(render_mode="ansi")
    env.reset()
    for move in WIPE_OUT:
        env.step(octello.move_names().index(move))
    assert env.rewards == {"player_0": 1, "player_1": -1} and env.render() == str(Game(moves=WIPE_OUT))
    assert [list(env.observe(agent)["observation"].sum(axis=(0, 1))) for agent in env.agents] == [[13, 0], [0, 13]]


@pytest.mark.parametrize("seat", [1, 2])
def test_a_strong_opponent_beats_the_first_legal_move(seat: int) -> None:
    env = reversi_v0.env("othello-6", opponent=6, seat=seat)
    env.reset(seed=1)
    while not (last := env.last())[2]:
        env.step(int(last[0]["action_mask"].argmax()))
    assert last[1] == -1 and env.unwrapped.game.result == f"p{3 - seat}win"


def test_an_illegal_action_is_refused_or_loses() -> None:
    raw, wrapped = reversi_v0.raw_env("othello-6"), reversi_v0.env()
    raw.reset()
    raw.game = Game("othello-6", MUST_PASS)
    for action in [2, -1, 37]:
        with pytest.raises(ValueError, match="action"):
            raw.step(action)
    wrapped.reset()
    wrapped.step(0)
    assert wrapped.last()[1:3] == (-1, True)
