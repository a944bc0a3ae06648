"""The engine as a guest in the interpreter: threads, signals, other processes and the command."""

import math
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest
from support import SCRIPT, random_game

import octello
from octello import Engine, Game, Report

needs_unix = pytest.mark.skipif(os.name != "posix", reason="it sends signals or forks")

# None of these ends by itself.
ENDLESS: dict[str, Callable[[Engine], object]] = {
    "analyze": lambda engine: engine.analyze(Game(), time=math.inf),
    "solve": lambda engine: engine.solve(Game()),
    "play": lambda engine: engine.play(Game("octi"), depth=120),
    "label": lambda engine: engine.label([Game()] * 5, depth=60, jobs=2),
    "review": lambda engine: engine.review(random_game("othello-10", 6), depth=100),
}


def test_progress_comes_in_order_on_the_callers_thread() -> None:
    seen: list[tuple[int, int]] = []
    Engine(threads=2).analyze(Game(), depth=5, on_progress=lambda it: seen.append((it.depth, threading.get_ident())))
    assert seen == sorted(seen) and seen[-1][0] == 5
    assert {thread for _, thread in seen} == {threading.get_ident()}


def test_a_callback_may_raise_stop_or_search(engine: Engine) -> None:
    with pytest.raises(ZeroDivisionError):
        engine.solve(Game(), on_progress=lambda _: 1 / 0)

    def search_and_stop(report: Report) -> None:
        assert engine.analyze(Game("octi"), depth=1).best
        if report.depth >= 3:
            engine.stop()

    assert engine.solve(Game(), on_progress=search_and_stop).depth >= 3
    assert engine.analyze(Game(), depth=6).depth == 6


@pytest.mark.parametrize("name", ENDLESS)
def test_python_runs_beside_a_search_and_can_stop_it(engine: Engine, name: str) -> None:
    with ThreadPoolExecutor() as pool:
        search = pool.submit(ENDLESS[name], engine)
        while not search.done():
            threading.Event().wait(0.1)
            engine.stop()
    assert search.result() is not None
    assert name != "label" or np.isnan(np.asarray(search.result())).all()


@needs_unix
@pytest.mark.parametrize("name", ENDLESS)
def test_ctrl_c_interrupts_a_search(engine: Engine, name: str) -> None:
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        ENDLESS[name](engine)
    assert engine.analyze(Game(), depth=3).depth == 3


def test_threads_share_an_engine(engine: Engine) -> None:
    games = [random_game("othello", plies) for plies in range(12)]
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(partial(engine.analyze, depth=5), games)
    assert [report.score for report in reports] == list(engine.label(games, depth=5))


def test_the_interpreter_ends_cleanly_beside_a_search() -> None:
    script = """
import octello, threading
begun = threading.Event()
solve = lambda: octello.Engine().solve(octello.Game(), on_progress=lambda _: begun.set())
threading.Thread(target=solve, daemon=True).start()
begun.wait()"""
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_multiprocessing(engine: Engine, method: str) -> None:
    games = [random_game(variant, 6) for variant in ["othello", "octi-kids"]]
    expected = list(engine.label(games, depth=3, jobs=2))
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert [report.score for report in pool.map(partial(engine.analyze, depth=3), games)] == expected


@needs_unix
def test_forked_engines_search_and_choose_for_themselves() -> None:
    engine, context = Engine(threads=2), multiprocessing.get_context("fork")
    engine.play(Game(), level=1)
    choices = context.SimpleQueue()
    for _ in range(2):
        child = context.Process(target=lambda: choices.put([engine.play(Game("octi"), level=1) for _ in range(12)]))
        child.start()
        child.join()
        assert child.exitcode == 0
    assert choices.get() != choices.get()


def test_the_command_is_installed() -> None:
    def run(*arguments: str) -> tuple[int, str]:
        ended = subprocess.run(arguments, input="go depth 2\n", capture_output=True, text=True, check=False)
        return ended.returncode, ended.stdout

    assert run(SCRIPT, "--version") == (0, f"octello {octello.__version__}\n")
    assert "bestmove" in run(sys.executable, "-m", "octello")[1]
    assert [run(SCRIPT, "analyze", "f5f5")[0], run(SCRIPT, "--nonsense")[0]] == [1, 2]


@needs_unix
@pytest.mark.parametrize(("arguments", "status"), [([], -signal.SIGINT), (["analyze", "f5", "--depth", "60"], 130)])
def test_ctrl_c_ends_the_command(arguments: list[str], status: int) -> None:
    with subprocess.Popen([SCRIPT, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as it:
        assert it.stdin and it.stdout
        it.stdin.write(b"isready\n")
        assert it.stdout.readline()
        it.send_signal(signal.SIGINT)
        assert it.wait() == status
