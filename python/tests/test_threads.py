"""Long calls leave Python's other threads running, and end at Ctrl-C."""

import _thread
import multiprocessing
import signal
import threading
import time
from collections.abc import Callable
from pathlib import Path

import pgnlike
import pytest
from conftest import OPERA, SAMPLES


def assert_is_stopped(work: Callable[[], object], has_begun: Callable[[], bool] = lambda: True) -> None:
    """Ctrl-C comes from another thread, which can run only if the work has let go of the GIL."""

    def press() -> None:
        while not has_begun():
            time.sleep(0.01)
        _thread.interrupt_main()

    # A shell's background job starts with SIGINT ignored, and Python then sets no handler.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, press).start()
    with pytest.raises(KeyboardInterrupt):
        work()


def test_an_analysis_of_hours_stops() -> None:
    games = pgnlike.analyze([SAMPLES / "classics.pgn"] * 100)
    started = time.monotonic()
    assert_is_stopped(lambda: games.to_pandas("moves"))
    assert time.monotonic() - started < 30


def test_adding_stops_and_leaves_the_index_usable(tmp_path: Path) -> None:
    file = tmp_path / "many.pgn"
    file.write_text("".join(OPERA.replace("1858", str(1000 + number % 1000)) + "\n" for number in range(200_000)))
    index = pgnlike.Index.create(tmp_path / "index")
    assert_is_stopped(lambda: index.add(file), (tmp_path / "index" / "files.json").exists)
    assert len(index) == 0
    assert index.add(OPERA).indexed == len(index) == 1


def count(index: pgnlike.Index) -> int:
    return index.count(min_moves=3)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="the system cannot fork")
def test_a_forked_child_can_search(club: pgnlike.Index) -> None:
    assert count(club) == 1
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(count, [club]).get(timeout=60) == 1
