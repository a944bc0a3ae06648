"""The tests run against the installed package, and compare it with the program in $OCTELLO, if that is set."""

import signal
from pathlib import Path

import pytest

import octello

# A shell starts its background jobs with Ctrl-C ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def engine() -> octello.Engine:
    return octello.Engine()
