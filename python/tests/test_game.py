import copy
import json
import pickle
from collections.abc import Callable
from typing import Any
from xml.etree import ElementTree

import pytest
from support import MUST_PASS, SOME_VARIANTS, WIPE_OUT, command, random_game

import octello
from octello import Game


def leaves(game: Game, depth: int) -> int:
    if depth == 0:
        return 1
    count = 0
    for move in game.legal_moves():
        game.play(move)
        count += leaves(game, depth - 1)
        assert game.undo() == move
    return count


@pytest.mark.parametrize("variant", SOME_VARIANTS)
def test_moves_are_those_that_perft_counts(variant: str) -> None:
    depth = 2 if "octi" in variant else 6
    assert leaves(Game(variant), depth) == int(command("perft", str(depth), "--variant", variant).split()[-1])


def test_a_game_from_start_to_result() -> None:
    game = Game(moves=WIPE_OUT[:-1])
    assert (game.ply, game.seat, game.player) == (8, 1, "Black")
    assert [game.result, game.winner, game.margin] == [None] * 3
    game.play("C5")
    assert (game.result, game.winner, game.margin, game.legal_moves()) == ("p1win", "Black", 64, [])
    assert (game.moves, game.start_position) == (WIPE_OUT, Game().position)
    assert Game(moves=["f5", "d6", "c3", "d3", "c4"]).opening == "Tiger"


def test_a_forced_pass_is_listed_and_may_be_skipped() -> None:
    game = Game("othello-6", MUST_PASS)
    assert game.legal_moves() == ["pass"]
    game.play("c1")
    assert (game.moves, game.result, game.winner, game.margin) == (["pass", "c1"], "p2win", "White", -36)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda game: game.play("d4"), ValueError, "d4 is occupied"),
        (lambda game: game.play("\0" * 10**6), ValueError, "not a move"),
        (lambda game: game.play("\ud800"), ValueError, "surrogates"),
        (lambda game: game.play(19), TypeError, "str"),
        (lambda game: game.undo(), IndexError, "no move to undo"),
        (lambda game: game.steps("a1"), ValueError, "step 1 .* is not open"),
        (lambda _: Game(moves="f5d6"), TypeError, "moves must be a list"),
        (lambda _: Game("chess"), ValueError, "unknown variant"),
        (lambda _: Game("othello", MUST_PASS), ValueError, "6x6"),
        (lambda _: Game(moves=["f5", "f5"]), ValueError, "move 2: f5 is occupied"),
        (lambda _: Game(moves=[*WIPE_OUT, "a1"]), ValueError, "the game is over"),
    ],
)
def test_bad_input_raises_and_changes_nothing(call: Callable[[Any], Any], error: type[Exception], message: str) -> None:
    game = Game()
    with pytest.raises(error, match=message):
        call(game)
    assert game.moves == []


@pytest.mark.parametrize("variant", octello.variants())
def test_copies_are_equal_and_independent(variant: str) -> None:
    game = random_game(variant, 12)
    copies = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), eval(repr(game))]
    for other in copies:
        assert (other, hash(other), other.moves) == (game, hash(game), game.moves)
        other.undo()
        assert other != game and game.ply == 12
    assert {Game(variant, game.position), game} == {game}


def test_equality_is_of_positions_and_results() -> None:
    assert Game("octi", moves=["c3+n", "c7+s", "e3+n"]) == Game("octi", moves=["e3+n", "c7+s", "c3+n"])
    assert Game() not in [Game("reversi", Game().position), Game().position]


@pytest.mark.parametrize("house_draws", [True, False])
def test_house_draws_survive_pickling(house_draws: bool) -> None:
    game = Game("octi-kids", moves=["b2+n", "b6+s", "b2+s", "b6+n"], house_draws=house_draws)
    game = pickle.loads(pickle.dumps(game))
    for move in ["b2-b3", "b6-b5", "b3-b2", "b5-b6"] * 2:
        game.play(move)
    assert game.result == ("draw" if house_draws else None)
    assert (game == Game("octi-kids", game.position, house_draws=house_draws)) != house_draws


@pytest.mark.parametrize("variant", SOME_VARIANTS)
def test_state_and_steps_are_the_protocols(variant: str) -> None:
    game = random_game(variant, 10)
    step = game.steps()["steps"][-1]["step"]
    queries = f"position startpos moves {' '.join(game.moves)}\nquery state\nquery steps {step}\n"
    replies = command("--variant", variant, stdin=queries).splitlines()
    assert [json.loads(reply.removeprefix("response ")) for reply in replies] == [game.state(), game.steps(step)]


def test_a_chain_of_jumps_is_built_step_by_step() -> None:
    game = Game("octi-kids", "b2:1n,b3:2,b5:2,e6:2 0/3/11/0,0/1/12/0 1")
    assert game.steps("b2-b4xb3")["turn"] is None
    assert [it["step"] for it in game.steps("b2-b4xb3")["steps"]] == ["stop", "b4-b6", "b4-b6xb5"]
    game.play(game.steps("b2-b4xb3", "b4-b6xb5")["turn"])
    assert (game.moves, game.winner) == (["b2-b4x-b6x"], "Seat 1")


@pytest.mark.parametrize("variant", ["othello", "octi"])
def test_a_game_is_shown_as_text_and_in_a_notebook(variant: str) -> None:
    game = random_game(variant, 4)
    assert f"{game.player} to play move 5" in "".join(ElementTree.fromstring(game._repr_svg_()).itertext())
    assert str(game).strip() in command(
        "--variant", variant, stdin=f"position startpos moves {' '.join(game.moves)}\nboard\n"
    )
